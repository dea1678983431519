//! Paths, lists and the kinds that group flat fields, under configs that are written by hand.

use std::fmt::Debug;

use glam::{Quat, Vec3, Vec4};
use kineo::{Interpolation, Origin, Player, Recorder, Replay, Value, WriteOptions};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::support::*;

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Holder<T> {
    f: T,
}

/// Entity 1 of track `t`, with one of these values in each second.
fn recorded<T: Serialize>(fields: &str, values: &[T]) -> Replay {
    let toml = format!("[tracks.t]\nmax_gap = 2\n[tracks.t.fields]\n{fields}");
    replay(&toml, 1.0, values.len() as u32, |recorder, tick| recorder.record("t", [(1, &values[tick as usize])]))
}

fn read<T: DeserializeOwned>(replay: &Replay, time: f64) -> T {
    shown(replay, Interpolation::Linear, time).sample(1).unwrap().deserialize().unwrap()
}

#[track_caller]
fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(fields: &str, values: Vec<T>) {
    let holders: Vec<_> = values.into_iter().map(|f| Holder { f }).collect();
    let replay = recorded(fields, &holders);
    for (tick, holder) in holders.iter().enumerate() {
        assert_eq!(&read::<Holder<T>>(&replay, tick as f64), holder);
    }
}

fn refusal(fields: &str, value: &impl Serialize) -> String {
    let mut recorder = Recorder::window(&config(&format!("[tracks.t.fields]\n{fields}")));
    recorder.tick(0.0).unwrap();
    recorder.record("t", [(1, value)]).unwrap_err().to_string()
}

#[test]
fn a_list_may_be_shorter_than_its_count_or_missing_or_have_holes() {
    let ints = "f = { kind = 'int', count = 3 }";
    assert_comes_back(ints, vec![vec![1, 2, 3], vec![], vec![4]]);
    assert_comes_back(ints, vec![None, Some(vec![]), Some(vec![5, 6])]);
    assert_comes_back(ints, vec![vec![None, Some(1)], vec![Some(2), None], vec![None]]);
    assert_comes_back("f = { kind = 'vec3', count = 2 }", vec![[Vec3::X, Vec3::NEG_Z], [Vec3::ONE, Vec3::ZERO]]);
    assert_comes_back("f = { kind = 'entity', count = 2 }", vec![vec![u64::MAX], vec![0, 1 << 63]]);
}

#[test]
fn a_list_that_is_too_long_is_refused_with_the_count_that_would_do() {
    let message = refusal("f = { kind = 'int', count = 2 }", &Holder { f: vec![1, 2, 3] });
    assert!(message.contains(r#"`f = { kind = "int", count = 3 }`"#), "{message}");
}

#[test]
fn a_missing_struct_differs_from_one_whose_members_are_missing() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Gun {
        ammo: Option<u8>,
        sight: Option<Holder<Option<bool>>>,
    }
    let guns = vec![
        None,
        Some(Gun { ammo: None, sight: None }),
        Some(Gun { ammo: None, sight: Some(Holder { f: None }) }),
        Some(Gun { ammo: Some(3), sight: Some(Holder { f: Some(true) }) }),
    ];
    assert_comes_back("'f.ammo' = { kind = 'int' }\n'f.sight.f' = { kind = 'bool' }", guns);
}

#[test]
fn entities_keep_all_64_bits_through_newtypes_and_options() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Id(u64);
    let ids = vec![Some(Id(u64::MAX)), None, Some(Id(0)), Some(Id(1 << 63)), Some(Id((1 << 53) + 1))];
    assert_comes_back("f = { kind = 'entity' }", ids);
    assert!(refusal("f = { kind = 'entity' }", &Holder { f: -1 }).contains("field `f`"));
}

#[test]
fn colours_have_three_or_four_channels_of_floats_or_bytes() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Rgb {
        r: u8,
        g: u8,
        b: u8,
    }
    let colour = "f = { kind = 'colour', tolerance = 0.001 }";
    assert_comes_back(colour, (0..=255).map(|r| Rgb { r, g: 255 - r, b: 7 }).collect());
    assert_comes_back("f = { kind = 'colour' }", vec![[0.25_f32, 4.0, 0.0, 0.5]]);

    let red = recorded("f = { kind = 'colour' }", &[Holder { f: Rgb { r: 255, g: 0, b: 0 } }]);
    assert_eq!(read::<Holder<[f32; 4]>>(&red, 0.0).f, [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn numbers_blend_bones_turn_and_the_rest_is_held() {
    #[derive(Serialize, Deserialize)]
    struct All {
        plane: Vec4,
        bones: [Quat; 2],
        target: u64,
        state: serde_json::Value,
    }
    let fields = "plane = { kind = 'vec4' }\nbones = { kind = 'rotation', count = 2 }\n\
                  target = { kind = 'entity' }\nstate = { kind = 'any' }";
    let turn = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
    let replay = recorded(
        fields,
        &[
            All { plane: Vec4::ZERO, bones: [turn(0.0), turn(170.0)], target: 2, state: json!({ "Dead": 1.0 }) },
            All {
                plane: Vec4::splat(2.0),
                bones: [turn(90.0), turn(-170.0)],
                target: 4,
                state: json!({ "Dead": 3.0 }),
            },
        ],
    );
    let half: All = read(&replay, 0.5);
    assert_eq!((half.plane, half.target, half.state), (Vec4::ONE, 2, json!({ "Dead": 1.0 })));
    assert!(half.bones[0].angle_between(turn(45.0)) < 1e-3 && half.bones[1].angle_between(turn(180.0)) < 1e-3);

    let frame = shown(&replay, Interpolation::Linear, 0.5);
    let origins = ["plane", "state"].map(|field| frame.sample(1).unwrap().origin_of(field).unwrap());
    assert_eq!(origins, [Origin::Interpolated, Origin::Held]);
}

#[test]
fn a_dot_is_part_of_a_name_where_a_member_has_that_very_name() {
    let fields = "'a.b' = { kind = 'int' }";
    let both = json!({ "a": { "b": 1 }, "a.b": 2 });
    for (value, expected) in [
        (json!({ "a.b": 2 }), json!({ "a.b": 2 })),
        (both, json!({ "a.b": 2 })),
        (json!({ "a": { "b": 1 } }), json!({ "a": { "b": 1 } })),
    ] {
        assert_eq!(read::<serde_json::Value>(&recorded(fields, &[value]), 0.0), expected);
    }

    // Such a file has nothing that the first release would not have written.
    const STRUCTURE: u8 = 0x0B;
    let flat = file("tracks.t.fields.'a.b' = { kind = 'int' }", 1.0, 2, |recorder, _| {
        recorder.record("t", [(1, json!({ "a.b": 2 }))])
    });
    assert!(records(&flat).iter().all(|record| record.kind != STRUCTURE));
}

#[test]
fn the_line_of_config_that_an_error_offers_accepts_the_value() {
    #[derive(Serialize)]
    enum State {
        Dead { left: f32 },
    }
    #[derive(Serialize)]
    struct Transform {
        translation: Vec3,
    }
    #[derive(Serialize)]
    struct Soldier {
        transform: Transform,
        state: State,
        bones: [Quat; 5],
        target: u64,
    }
    let soldier = Soldier {
        transform: Transform { translation: Vec3::ONE },
        state: State::Dead { left: 1.0 },
        bones: [Quat::IDENTITY; 5],
        target: u64::MAX,
    };
    let any_state = r#"state = { kind = "any" }"#;
    let translation = r#""transform.translation" = { kind = "vec3", tolerance = 0.01 }"#;
    for (wrong, path, found, right) in [
        ("state = { kind = 'text' }", "`state`", "an enum with data", any_state),
        ("transform = { kind = 'vec3' }", "`transform`", "a struct { translation }", translation),
        ("'transform.translaton' = { kind = 'vec3' }", "`transform.translaton`", "`translation`", translation),
        ("'transform.translation' = { kind = 'float' }", "`transform.translation`", "3 values", translation),
        (
            "bones = { kind = 'rotation' }",
            "`bones`",
            "5 values",
            r#"bones = { kind = "rotation", count = 5, tolerance = 0.5 }"#,
        ),
    ] {
        let message = refusal(wrong, &soldier);
        assert!([path, found, right].iter().all(|part| message.contains(part)), "{message}");
        assert_eq!(times(&recorded(right, &[&soldier]), "t").len(), 1);
    }
}

#[test]
fn the_manual_quotes_a_real_error() {
    let value = json!({ "transform": { "translation": [0.5, 1.5, 2.5] } });
    let message = refusal("'transform.translation' = { kind = 'float' }", &value);
    let manual = include_str!("../../../../docs/types.md").replace('\n', " ");
    assert!(manual.contains(&message), "{message}");
}

#[test]
fn reading_a_member_that_was_not_recorded_says_how_to_record_it() {
    #[derive(Deserialize, Debug)]
    #[expect(dead_code)]
    struct Health {
        current: f32,
        max: f32,
    }
    let replay = recorded("'f.current' = { kind = 'float' }", &[json!({ "f": { "current": 1 } })]);
    let message = Player::new(replay).entities::<Holder<Health>>("t").unwrap_err().to_string();
    assert!(message.contains(r#"`"f.max" = { kind = "float", tolerance = 0.01 }`"#), "{message}");
}

#[test]
fn state_that_does_not_change_costs_next_to_nothing() {
    let size = |more_fields: &str| {
        let state = |tick| json!({ "position": [tick, 0], "bag": [{ "kind": "rope", "uses": 3 }], "tint": [1, 0, 0], "boss": 9 });
        file(&format!("{LINE}{more_fields}"), 60.0, 1800, |recorder, tick| recorder.record("t", [(1, state(tick))]))
            .len()
    };
    let still =
        "tracks.t.fields.bag.kind = 'any'\ntracks.t.fields.tint.kind = 'colour'\ntracks.t.fields.boss.kind = 'entity'";
    let extra = size(still) - size("");
    assert!(extra < 1800 / 2, "{extra} bytes for 1,800 samples");
}

#[test]
fn a_global_track_has_one_value_and_no_entity() {
    let toml = format!("{LINE}[tracks.clock]\nglobal = true\nfields.f = {{ kind = 'float' }}");
    let replay = replay(&toml, 1.0, 4, |recorder, tick| {
        recorder.record("t", [(0, at(0.0))])?;
        // Entity 0 is not the global row.
        recorder.cut(0);
        if tick > 0 { recorder.record_global("clock", &Holder { f: tick }) } else { Ok(()) }
    });
    let mut player = Player::new(replay);
    player.set_interpolation(Interpolation::Linear);
    assert_eq!(player.global::<Holder<f32>>("clock").unwrap(), None);
    let step = player.advance(seconds(1.5)).unwrap();
    assert_eq!(player.global("clock").unwrap(), Some(Holder { f: 1.5 }));
    assert_eq!(step.spawns.len(), 1);
    assert!(player.global::<Holder<f32>>("t").unwrap_err().to_string().contains("global"));

    let mut recorder = Recorder::window(&config(&toml));
    recorder.tick(0.0).unwrap();
    assert!(recorder.record("clock", [(3, Holder { f: 1 })]).unwrap_err().to_string().contains("global"));
    assert!(recorder.record_global("t", &at(0.0)).unwrap_err().to_string().contains("global = true"));
}

#[test]
fn a_rig_and_the_paths_survive_rewriting() {
    let fields = "'f.bones' = { kind = 'rotation', count = 2, rig = 'arm' }\n\
                  [rigs.arm]\nparents = [-1, 0]\noffsets = [[0, 0, 0], [0, 0.5, 0]]\nnames = ['upper', 'lower']";
    let original = recorded(fields, &[json!({ "f": { "bones": [[0, 0, 0, 1], [1, 0, 0, 0]] } })]);
    let copy = Replay::from_bytes(original.write(Vec::new(), &WriteOptions::default()).unwrap()).unwrap();
    assert_eq!(copy.schema(), original.schema());

    let field = &copy.schema().tracks()[0].fields()[1];
    assert_eq!((field.name(), field.element()), ("f.bones_1", Some((1, 2))));
    assert_eq!(field.path().collect::<Vec<_>>(), ["f", "bones"]);
    let bone = &field.rig().unwrap().bones()[1];
    assert_eq!((&*bone.name, bone.parent, bone.offset), ("lower", Some(0), [0.0, 0.5, 0.0]));
}

#[test]
fn anonymising_reaches_any_entities_and_chapters() {
    const STEAM_ID: u64 = 76_561_198_000_000_001;
    let toml = "tracks.t.fields = { note.kind = 'any', target.kind = 'entity' }";
    let replay = replay(toml, 1.0, 1, |recorder, _| {
        recorder.label(STEAM_ID, "Ada", Some(&STEAM_ID.to_string()));
        recorder.chapter("Ada's turn")?;
        let state = json!({ "note": { "by": "Ada", "id": STEAM_ID }, "target": STEAM_ID });
        recorder.record("t", [(STEAM_ID, state)])
    });
    let copy = Replay::from_bytes(replay.write(Vec::new(), &WriteOptions::default().anonymise(true)).unwrap()).unwrap();
    let frame = copy.state_at("t", 0.0).unwrap();
    let sample = frame.samples().next().unwrap();
    assert_ne!(sample.id(), STEAM_ID);
    assert_eq!(sample.get("target"), Some(Value::Entity(sample.id())));
    let note = sample.deserialize::<serde_json::Value>().unwrap()["note"].clone();
    assert_eq!(note, json!({ "by": "Player 1", "id": sample.id() }));
    assert_eq!(copy.chapters()[0].name, "Player 1's turn");
}

#[test]
fn components_are_matched_by_name_even_where_serde_buffers_them() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct RealFirst {
        w: f32,
        x: f32,
        y: f32,
        z: f32,
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct BlueFirst {
        b: f32,
        g: f32,
        r: f32,
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Look<R> {
        turn: R,
        tint: BlueFirst,
    }
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Flattened<R> {
        #[serde(flatten)]
        look: Look<R>,
    }
    fn flattened<R>(turn: R) -> Vec<Flattened<R>> {
        vec![Flattened { look: Look { turn, tint: BlueFirst { b: 1.0, g: 0.5, r: 0.0 } } }]
    }

    let fields = "'f.turn'.kind = 'rotation'\n'f.tint'.kind = 'colour'";
    assert_comes_back(fields, flattened(RealFirst { w: 1.0, x: 0.0, y: 0.0, z: 0.0 }));
    assert_comes_back(fields, flattened(Quat::IDENTITY));

    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Mixed {
        body: Quat,
        glow: [f32; 4],
        hair: BlueFirst,
        bones: [RealFirst; 2],
        head: RealFirst,
    }
    let fields = "'f.turn.head'.kind = 'rotation'\n'f.turn.body'.kind = 'rotation'\n\
        'f.turn.bones' = { kind = 'rotation', count = 2 }\n\
        'f.tint'.kind = 'colour'\n'f.turn.glow'.kind = 'colour'\n'f.turn.hair'.kind = 'colour'";
    let upright = || RealFirst { w: 1.0, x: 0.0, y: 0.0, z: 0.0 };
    let mixed = Mixed {
        body: Quat::IDENTITY,
        glow: [1.0, 0.0, 0.0, 1.0],
        hair: BlueFirst { b: 0.0, g: 0.0, r: 1.0 },
        bones: [upright(), upright()],
        head: upright(),
    };
    assert_comes_back(fields, flattened(mixed));
}

#[test]
fn a_tagged_event_comes_back_if_its_tag_is_a_field() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    #[serde(tag = "type")]
    enum Tagged {
        Bite { victim: u64 },
    }
    let toml = "events.Bite.fields = { type = { kind = 'text', personal = false }, victim.kind = 'entity' }";
    let replay = replay(toml, 1.0, 1, |recorder, _| recorder.log(&Tagged::Bite { victim: 7 }));
    let event = replay.events().next().unwrap().unwrap();
    assert_eq!((event.entities(), event.deserialize().unwrap()), (&[7][..], Tagged::Bite { victim: 7 }));
}
