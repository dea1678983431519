//! A real file whose records are edited and then sealed again, so that the edits get past the checksums. Whatever
//! opens must play, and what is written from it must verify.
#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;
use std::time::Duration;

use kineo::{Limits, Player, Recorder, Replay, Value, WriteOptions};
use kineo_table::Format;
use kineo_wire::{Compression, Record, Writer};

const CONFIG: &str = r#"
    [tracks.a.fields]
    position = { kind = "vec2", tolerance = 0.1 }
    yaw = { kind = "angle", tolerance = 1, range = [0, 360] }
    q = { kind = "rotation", tolerance = 1 }
    name = { kind = "text" }
    weapon = { kind = "text", personal = false }
    [tracks.b]
    sparse = true
    fields.x = { kind = "float" }
    [events.e.fields]
    n = { kind = "int" }
    [recording]
    block_seconds = 0.4
"#;

fn records(codec: &str) -> kineo::Result<Vec<Record>> {
    let mut recorder = Recorder::new(Vec::new(), &format!("{CONFIG}codec = '{codec}'").parse()?)?;
    recorder.label(1, "Ada", Some("123456"));
    recorder.attach("level.json", "Ada")?;
    for tick in 0..10_u8 {
        let x = f64::from(tick * tick);
        recorder.tick(f64::from(tick) / 10.0)?;
        let row = [
            Value::Vec2([x, 1.0]),
            Value::Float(9.0 * x),
            Value::Rotation([x, 0.0, 9.0, 20.0]),
            Value::Text("Ada"),
            Value::Text("ada"),
        ];
        if tick % 4 == 3 {
            recorder.label(1, "Bo", Some(&format!("an account with a long name, {tick}")));
            recorder.metadata_mut().set("score", tick);
        }
        recorder.record_values("a", [(1, row), (2 + u64::from(tick / 3), row)])?;
        recorder.record_values("b", [(u64::from(tick % 2), [Value::Float(x)])])?;
        recorder.event_values(f64::from(tick) / 10.0, "e", (Some(1), &[2, 3]), &[Value::Int(tick.into())])?;
    }
    let (file, limits) = (recorder.finish()?, Default::default());
    let entries = kineo_wire::list(&file, &limits).unwrap().entries;
    Ok(entries.iter().map(|entry| kineo_wire::read(&file, entry.place, &limits).unwrap()).collect())
}

static FILES: LazyLock<[Vec<Record>; 2]> =
    LazyLock::new(|| ["plain", "predictive"].map(|codec| records(codec).unwrap()));

#[derive(Debug, arbitrary::Arbitrary)]
struct Edit {
    record: u8,
    in_head: bool,
    at: u8,
    remove: u8,
    insert: Vec<u8>,
}

fn exercise(file: Vec<u8>, moments: [i8; 3]) -> kineo::Result<()> {
    let mut limits = Limits::default();
    (limits.entities, limits.block_cells, limits.blob_bytes) = (100, 20_000, 10_000);
    let replay = Replay::from_reader(Cursor::new(file), &limits)?;
    replay.verify()?;
    replay.usage()?;
    _ = kineo_viewer::plot(replay.clone(), &[], &"".parse().unwrap());
    _ = kineo_table::write_events(&replay, Format::CSV, std::io::sink());
    let mut player = Player::new(replay.clone());
    for moment in moments.map(f64::from) {
        player.set_looping(moment % 2.0 == 0.0);
        player.set_speed(moment);
        player.advance(Duration::from_millis(9))?;
        for track in replay.schema().tracks() {
            player.frame(track.name())?.samples().for_each(|sample| sample.values().for_each(drop));
            replay.cuts(track.name())?;
            _ = kineo_table::write_recorded(&replay, track, Format::JsonLines, 1, std::io::sink());
        }
    }
    for source in [replay.clip(f64::from(moments[0]) / 99.0, f64::from(moments[1]) / 99.0), replay] {
        let written = source.write(Vec::new(), &WriteOptions::default().anonymise(moments[2] > 0))?;
        assert_eq!(Replay::from_bytes(written).unwrap().verify().unwrap(), []);
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: (bool, [i8; 3], Vec<Edit>)| {
    let (predictive, moments, edits) = input;
    let mut records = FILES[usize::from(predictive)].clone();
    for Edit { record, in_head, at, remove, insert } in edits.into_iter().take(4) {
        let index = usize::from(record) % records.len();
        let bytes = if in_head { &mut records[index].head } else { &mut records[index].body };
        let at = usize::from(at) % (bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + usize::from(remove % 16)), insert);
    }
    // A recording that has crashed has its notes in records of changes.
    records.truncate(records.len() - usize::from(moments[1].unsigned_abs() % 4));
    let mut writer = Writer::new(Vec::new());
    records.iter().for_each(|record| _ = writer.push(record.kind, &record.head, &record.body, Compression::None));
    _ = exercise(writer.finish().unwrap(), moments);
});
