//! Any text is safe to read as a `kineo.toml`. One that is accepted can be recorded with, and its schema comes back.
#![no_main]

use kineo::{Config, Player, Recorder, Replay, Value};

fn record(config: &Config) -> kineo::Result<Vec<u8>> {
    let mut recorder = Recorder::new(Vec::new(), config)?;
    for time in [-1.0, 0.0, 0.1, 4e9] {
        recorder.tick(time)?;
        for track in config.schema().tracks() {
            recorder.record_values(track.name(), [(0, vec![Value::Unknown; track.fields().len()])])?;
        }
        _ = (recorder.should_roll_over(), recorder.last(std::time::Duration::MAX));
    }
    recorder.finish()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = (text.parse::<kineo_store::Settings>(), text.parse::<kineo_viewer::Settings>());
    let Ok(config) = text.parse::<Config>() else { return };
    let Ok(file) = record(&config) else { return };
    let replay = Replay::from_bytes(file).unwrap();
    assert_eq!(replay.verify().unwrap(), []);
    for (ours, theirs) in config.schema().tracks().iter().zip(replay.schema().tracks()) {
        assert_eq!((ours.name(), ours.max_gap()), (theirs.name(), theirs.max_gap()));
        assert_eq!((ours.fields(), ours.is_global()), (theirs.fields(), theirs.is_global()));
        Player::new(replay.clone()).frame(ours.name()).unwrap();
    }
});
