//! Whatever a writer accepts opens under the same limits, and a refusal does not end the recording.

use std::io::Cursor;

use kineo::{Codec, Compression, Error, Limits, Recorder, Replay, WriteOptions};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

const SCHEMA: &str = r#"
    [tracks.dense.fields]
    position = { kind = "vec2", tolerance = 0.005 }
    input = { kind = "bytes" }
    [tracks.sparse]
    sparse = true
    fields.position = { kind = "vec2" }
    [events.chat.fields]
    line = { kind = "text" }
"#;
/// Records start with these bytes, so a body that holds them grows as it is stored.
const SYNC_MARKER: [u8; 2] = [0xF5, 0x4B];

fn with_limits(toml: &str, limits: &[(&str, u64)]) -> (kineo::Config, Limits) {
    let (mut toml, mut parsed) = (format!("{toml}\n[limits]\n"), Limits::default());
    for (name, value) in limits {
        toml += &format!("{name} = {value}\n");
        parsed.set(name, *value).unwrap();
    }
    (config(&toml), parsed)
}

#[track_caller]
fn verified(file: Vec<u8>, limits: &Limits) -> Replay {
    let replay = Replay::from_reader(Cursor::new(file), limits).unwrap();
    assert_eq!(replay.verify().unwrap(), []);
    replay
}

#[track_caller]
fn refused_by<T: std::fmt::Debug>(outcome: kineo::Result<T>) -> &'static str {
    match outcome {
        Err(Error::Limit { name, .. }) => name,
        other => panic!("no limit refused it: {other:?}"),
    }
}

/// Whether it was accepted. Only a limit may refuse.
#[track_caller]
fn accepted<T>(outcome: kineo::Result<T>) -> Option<T> {
    match outcome {
        Ok(value) => Some(value),
        Err(Error::Limit { .. }) => None,
        Err(other) => panic!("{other}"),
    }
}

fn crowd(count: u64) -> impl Iterator<Item = (u64, serde_json::Value)> {
    (0..count).map(|id| (id, at(0.0)))
}

#[derive(Debug, Clone)]
struct Step {
    rows: u64,
    is_still: bool,
    blob: usize,
    action: u8,
    size: usize,
}

fn any_step() -> impl Strategy<Value = Step> {
    let rows = prop_oneof![4 => 0..12_u64, 1 => 0..150_u64];
    let size = || prop_oneof![6 => 0..12_usize, 1 => 0..900_usize];
    (rows, any::<bool>(), size(), 0..12_u8, size()).prop_map(|(rows, is_still, blob, action, size)| Step {
        rows,
        is_still,
        blob,
        action,
        size,
    })
}

fn any_limits() -> impl Strategy<Value = Vec<(&'static str, u64)>> {
    let ranges = [
        ("entities", 1..100_u64),
        ("frame_cells", 1..500),
        ("blob_bytes", 1..1000),
        ("block_cells", 1..1500),
        ("record_bytes", 100..3000),
        ("records", 1..70),
        ("note_bytes", 1..1500),
        ("expansion", 1..3),
    ];
    let limits = ranges.map(|(name, range)| prop::option::weighted(0.4, range.prop_map(move |value| (name, value))));
    limits.prop_map(|limits| limits.into_iter().flatten().collect())
}

fn any_coding() -> impl Strategy<Value = (Codec, Compression)> {
    let mut compressions = vec![Compression::None, Compression::Gzip, Compression::Zstd];
    compressions.retain(|compression| compression.is_writable());
    (prop::sample::select(Codec::ALL), prop::sample::select(compressions))
}

/// What a recorder said that it took.
#[derive(Default)]
struct Taken {
    rows: Vec<(i64, usize)>,
    events: usize,
}

fn take_step(recorder: &mut Recorder<Vec<u8>>, tick: u64, step: &Step, taken: &mut Taken) {
    let text = "x".repeat(step.size);
    let awkward = |size: usize| -> Vec<u8> { SYNC_MARKER.into_iter().cycle().take(size).collect() };
    let row = |id: u64| {
        let phase = if step.is_still { 0 } else { tick };
        let input = awkward(if id < 3 { step.blob } else { 0 });
        (id << (phase % 3 * 20), json!({ "position": [(id + 1) * phase * 7919 % 1000, id], "input": input }))
    };
    if accepted(recorder.record("dense", (0..step.rows).map(row))).is_some() {
        taken.rows.push((tick as i64 * 100_000, step.rows as usize));
    }
    match step.action {
        0 | 1 => recorder.label(tick % 5, &format!("{text}{tick}"), Some(&format!("account {tick}"))),
        2 => recorder.remove_label(tick % 5),
        3 | 4 => _ = recorder.metadata_mut().set(format!("key {}", tick % 4), text),
        5 => _ = recorder.metadata_mut().add_tag(text).remove_participant(&format!("account {}", tick / 2)),
        6 => _ = accepted(recorder.attach(&format!("file {}", tick % 2), awkward(step.size))),
        7 => taken.events += accepted(recorder.event("chat", &[tick], &json!({ "line": text }))).iter().count(),
        8 => _ = accepted(recorder.record("sparse", crowd(step.size as u64 / 8))),
        9 => _ = accepted(recorder.flush()),
        10 => (0..step.rows).for_each(|id| recorder.cut(id)),
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(400))]

    #[test]
    fn whatever_a_writer_accepts_opens_and_verifies_under_the_same_limits(
        limits in any_limits(),
        (codec, compression) in any_coding(),
        (other_codec, other_compression) in any_coding(),
        steps in prop::collection::vec(any_step(), 1..50),
    ) {
        let settings = format!("[recording]\nblock_seconds = 1\ncodec = '{codec:?}'\ncompression = '{compression:?}'");
        let (config, limits) = with_limits(&format!("{SCHEMA}{}", settings.to_lowercase()), &limits);
        let Some(mut recorder) = accepted(Recorder::new(Vec::new(), &config)) else { return Ok(()) };
        let mut taken = Taken::default();
        for (tick, step) in (0..).zip(&steps) {
            accepted(recorder.tick(tick as f64 / 10.0));
            take_step(&mut recorder, tick, step, &mut taken);
        }
        let window = recorder.last(seconds(30.0))?;
        let file = recorder.finish()?;

        let replay = verified(file.clone(), &limits);
        let rows = replay.frames("dense")?.flatten().map(|frame| (frame.time().micros(), frame.samples().len()));
        prop_assert_eq!(rows.collect::<Vec<_>>(), taken.rows);
        prop_assert_eq!(replay.events().flatten().count(), taken.events);

        for entry in kineo_wire::list(&file, &Default::default())?.entries {
            let crashed = file[..(entry.place.offset + entry.place.size) as usize].to_vec();
            Replay::from_reader(Cursor::new(crashed), &limits)?;
        }

        let options = WriteOptions::default().codec(other_codec).compression(other_compression);
        for source in [&replay, &window] {
            if let Some(rewritten) = accepted(source.write(Vec::new(), &options)) {
                prop_assert_eq!(contents(&verified(rewritten, &limits)), contents(source));
            }
            if let Some(anonymised) = accepted(source.write(Vec::new(), &options.clone().anonymise(true))) {
                verified(anonymised, &limits);
            }
        }
    }
}

#[test]
fn a_label_or_a_key_that_does_not_fit_is_reported_once_and_the_rest_is_kept() {
    let (config, limits) = with_limits(LINE, &[("note_bytes", 2000)]);
    let mut recorder = Recorder::new(Vec::new(), &config).unwrap();
    recorder.metadata_mut().set("map", "pit").set("essay", "x".repeat(3000));
    assert_eq!(refused_by(recorder.tick(0.0)), "note_bytes");
    (0..100).for_each(|id| recorder.label(id, &format!("entity {id}"), None));
    assert_eq!(refused_by(recorder.tick(1.0)), "note_bytes");
    recorder.record("t", crowd(1)).unwrap();
    recorder.tick(2.0).unwrap();

    let replay = verified(recorder.finish().unwrap(), &limits);
    assert_eq!(replay.metadata().iter().collect::<Vec<_>>(), [("map", "pit")]);
    assert!((30..100).contains(&replay.labels().len()));
    assert_eq!(times(&replay, "t"), [1_000_000]);
}

#[test]
fn a_still_world_is_compressed_less_rather_than_refused_for_its_expansion() {
    let (config, limits) = with_limits(LINE, &[("expansion", 3)]);
    let mut recorder = Recorder::new(Vec::new(), &config).unwrap();
    for tick in 0..60 {
        recorder.tick(f64::from(tick)).unwrap();
        recorder.record("t", crowd(500)).unwrap();
    }
    let replay = verified(recorder.finish().unwrap(), &limits);
    let options = WriteOptions::default().codec(Codec::Plain).compression(Compression::Gzip);
    let repacked = verified(replay.write(Vec::new(), &options).unwrap(), &limits);
    assert_eq!(repacked.usage().unwrap()[0].samples, 60 * 500);
}

#[test]
fn a_frame_that_no_block_could_hold_is_refused_and_recording_goes_on() {
    for (name, value) in [("block_cells", 1000), ("record_bytes", 2000)] {
        let (config, limits) = with_limits(LINE, &[(name, value)]);
        let mut recorder = Recorder::new(Vec::new(), &config).unwrap();
        recorder.tick(0.0).unwrap();
        assert_eq!(refused_by(recorder.record("t", crowd(3000))), name);
        for tick in 1..100 {
            recorder.tick(f64::from(tick) / 100.0).unwrap();
            recorder.record("t", crowd(20)).unwrap();
        }
        assert_eq!(times(&verified(recorder.finish().unwrap(), &limits), "t").len(), 99);
    }
}

#[test]
fn a_config_that_is_refused_leaves_the_existing_file_alone() {
    let existing = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&existing, "yesterday's replay").unwrap();
    let mut refused = vec![with_limits(LINE, &[("record_bytes", 5)]).0];
    // Only a build without the feature refuses it.
    if !Compression::Zstd.is_writable() {
        refused.push(config("recording.compression = 'zstd'"));
    }
    for config in refused {
        assert!(Recorder::create(&existing, &config).is_err());
        assert_eq!(std::fs::read_to_string(&existing).unwrap(), "yesterday's replay");
    }
}
