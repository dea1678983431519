//! The files in `conformance/structure/`, whose expected JSON also says how the fields nest and where children are.

use std::fs;

use kineo::{Field, Frame, Kind, Replay, Result, Role, Sample, Space, Track};
use serde_json::{Value as Json, json};

use crate::structure_cases::cases;
use crate::{blocks, contents, expectation, path, played, write_if_asked};

const FOLDER: &str = "structure";
/// Composing poses uses the platform's sines and cosines.
const RELATIVE_ERROR: f64 = 1e-12;
const LARGEST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

const ROLES: [(&str, Role); 9] = [
    ("position", Role::Position),
    ("rotation", Role::Rotation),
    ("yaw", Role::Yaw),
    ("pitch", Role::Pitch),
    ("parent", Role::Parent),
    ("scale", Role::Scale),
    ("health", Role::Health),
    ("team", Role::Team),
    ("other", Role::Other),
];

fn place_json(field: &Field) -> Json {
    json!([field.path().collect::<Json>(), field.element(), field.rig().map(kineo::Rig::name)])
}

fn rigs_json(replay: &Replay) -> Json {
    let bone = |bone: &kineo::Bone| json!([bone.name, bone.parent, bone.offset]);
    let rigs = replay.schema().tracks().iter().flat_map(Track::fields).filter_map(Field::rig);
    rigs.map(|rig| (rig.name(), rig.bones().iter().map(bone).collect::<Json>())).collect()
}

/// Turns the whole numbers that an `f64` cannot hold into strings.
fn quote_large(value: &mut Json) {
    let magnitude = value.as_u64().or(value.as_i64().map(i64::unsigned_abs));
    match value {
        Json::Array(items) => items.iter_mut().for_each(quote_large),
        Json::Object(members) => members.values_mut().for_each(quote_large),
        _ if magnitude >= Some(LARGEST_EXACT) => *value = value.to_string().into(),
        _ => {}
    }
}

fn nested_json(frame: Frame) -> Result<Json> {
    let nested = |sample: Sample<'_>| {
        let mut value = sample.deserialize()?;
        quote_large(&mut value);
        Ok(value)
    };
    frame.samples().map(nested).collect()
}

fn structured_contents(replay: &Replay) -> Result<Json> {
    let mut json = contents(replay)?;
    let chapter = |chapter: kineo::Chapter| json!([chapter.name, chapter.start.micros(), chapter.end.micros()]);
    json["chapters"] = replay.chapters().into_iter().map(chapter).collect();
    json["rigs"] = rigs_json(replay);

    for (index, track) in replay.schema().tracks().iter().enumerate() {
        let described = &mut json["tracks"][index];
        let role = |(name, role)| Some((name, track.fields()[track.field_with_role(role)?].name()));
        described["global"] = track.is_global().into();
        described["places"] = track.fields().iter().map(place_json).collect();
        described["roles"] = ROLES.into_iter().filter_map(role).collect();
        if track.field_with_role(Role::Parent).is_some() {
            described["world"] = played(replay, track.name(), Space::World)?;
        }
        // Plain JSON cannot show all that an `any` field holds.
        let is_nested = |field: &Field| field.path().count() != 1 || field.element().is_some();
        if track.fields().iter().any(is_nested) && track.fields().iter().all(|field| field.kind() != Kind::Any) {
            let frames = replay.frames(track.name())?;
            described["nested"] = frames.map(|frame| nested_json(frame?)).collect::<Result<_>>()?;
        }
    }
    Ok(json)
}

fn is_close(found: &Json, expected: &Json) -> bool {
    match (found, expected) {
        (Json::Array(found), Json::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(one, other)| is_close(one, other))
        }
        (Json::Object(found), Json::Object(expected)) => {
            let is_expected = |(key, one)| expected.get(key).is_some_and(|other| is_close(one, other));
            found.len() == expected.len() && found.iter().all(is_expected)
        }
        _ => match found.as_f64().zip(expected.as_f64()) {
            Some((found, expected)) => (found - expected).abs() <= RELATIVE_ERROR * expected.abs().max(1.0),
            None => found == expected,
        },
    }
}

#[test]
fn the_files_with_structure_read_as_expected_and_are_written_the_same() -> Result<()> {
    let cases = cases()?;
    for (name, bytes) in &cases {
        let name = format!("{FOLDER}/{name}");
        write_if_asked(&name, bytes, structured_contents)?;

        let frozen = fs::read(path(&format!("{name}.kineo")))?;
        let expected: Json = serde_json::from_slice(&fs::read(expectation(&name))?).unwrap();
        assert!(blocks(&frozen) == blocks(bytes), "{name} is written otherwise");
        assert!(is_close(&structured_contents(&Replay::from_bytes(frozen)?)?, &expected), "{name} reads otherwise");
        assert!(is_close(&structured_contents(&Replay::from_bytes(&bytes[..])?)?, &expected), "{name} says otherwise");
    }

    let files = fs::read_dir(path(FOLDER))?.map(|entry| entry.unwrap().path());
    let replays = files.filter(|file| file.extension().is_some_and(|extension| extension == "kineo"));
    assert_eq!(replays.count(), cases.len(), "a file has no case");
    Ok(())
}

/// A file without such records would read as expected too, and cover nothing.
#[test]
fn the_files_have_the_records_that_they_are_for() -> Result<()> {
    const LATENESS: u8 = 0x0C;
    const ALL_CHAPTERS: u8 = 0x0D;
    const CHAPTER_CHANGES: u8 = 0x0E;
    let cases = cases()?;
    for (name, kind) in [("late", LATENESS), ("chapters", CHAPTER_CHANGES), ("filtered", ALL_CHAPTERS)] {
        let (_, file) = cases.iter().find(|(case, _)| *case == name).unwrap();
        let entries = kineo_wire::list(file, &Default::default()).unwrap().entries;
        assert!(entries.iter().any(|entry| entry.kind == kind), "{name}");
    }
    Ok(())
}
