//! Any bytes are safe to pack, as a track's table, the events' or the labels'. What packs is true to its table, and what is
//! unpacked from it packs to the same again.
#![no_main]

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use kineo::{Config, Recorder, Replay};
use kineo_table::{Dialect, Format, Import, Labels, Result, Table};

static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());

fn saved(bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join("t.csv");
    _ = std::fs::remove_file(&path);
    std::fs::write(&path, bytes).unwrap();
    path
}

fn table(bytes: &[u8]) -> Result<Table> {
    Table::open(&saved(bytes), &Dialect::default(), Arc::new(drop))
}

fn pack(bytes: &[u8], is_events: bool, config: Option<Config>) -> Result<(Replay, Config)> {
    let (tracks, events) = if is_events { (Vec::new(), Some(table(bytes)?)) } else { (vec![table(bytes)?], None) };
    let import = Import::survey(tracks, events, config)?;
    let mut recorder = Recorder::new(Vec::new(), &import.config)?;
    import.record(&mut recorder)?;
    Ok((Replay::from_bytes(recorder.finish()?).unwrap(), import.config))
}

fn unpack(replay: &Replay, format: Format) -> String {
    let mut text = Vec::new();
    match replay.schema().tracks() {
        [track] => kineo_table::write_recorded(replay, track, format, 1, &mut text).unwrap(),
        _ => kineo_table::write_events(replay, format, &mut text).unwrap(),
    }
    String::from_utf8(text).unwrap()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(labels) = Labels::read(&saved(bytes), &Dialect::default()) {
        let (mut replay, _) = pack(b"time,entity,x\n0,1,5\n0,ball,6\n", false, None).unwrap();
        let unlabelled = unpack(&replay, Format::CSV);
        labels.apply(&mut replay).unwrap();
        assert_eq!(unpack(&replay, Format::CSV), unlabelled);
    }
    for is_events in [false, true] {
        let Ok((replay, config)) = pack(bytes, is_events, None) else { continue };
        if !is_events {
            assert!(kineo_table::compare(&replay, table(bytes).unwrap()).unwrap().holds());
        }
        let exported = unpack(&replay, Format::CSV);
        let again =
            pack(exported.as_bytes(), is_events, Some(config)).unwrap_or_else(|error| panic!("{error}\n{exported}"));
        assert_eq!(unpack(&again.0, Format::CSV), exported);
        unpack(&replay, Format::JsonLines);
    }
});
