//! Whatever shape a game's type has, it comes back the same under the config that is inferred from it.

mod generated;

use std::collections::BTreeMap;
use std::fmt::Debug;

use generated::{Data, Generated, SHAPE, Shape, any_data, any_enum, any_shape};
use kineo::{Config, Player, Recorder, Replay, WriteOptions};
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::support::*;

/// The widest inferred tolerance, and the rounding of an `f32`.
const TOLERANCE: f64 = 0.0101;

fn with_values(shape: impl Strategy<Value = Shape>) -> impl Strategy<Value = (Shape, Vec<Data>)> {
    shape.prop_flat_map(|shape| (Just(shape.clone()), prop::collection::vec(any_data(&shape), 1..6)))
}

/// The window, the file, and the file written again.
fn all_forms(mut recorder: Recorder<Vec<u8>>, ticks: usize) -> kineo::Result<[Replay; 3]> {
    recorder.tick(ticks as f64)?;
    let window = recorder.last(seconds(ticks as f64))?;
    let file = Replay::from_bytes(recorder.finish()?)?;
    let rewritten = Replay::from_bytes(file.write(Vec::new(), &WriteOptions::default())?)?;
    Ok([window, file, rewritten])
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(400))]

    #[test]
    fn generated_entities_and_globals_come_back((shape, values) in with_values(any_shape(3))) {
        SHAPE.set(shape);
        let inferred = Config::infer().track::<Generated>("t").global::<Generated>("g");
        let mut recorder = Recorder::new(Vec::new(), &inferred.to_string().parse()?)?;
        for (tick, value) in values.iter().enumerate() {
            recorder.tick(tick as f64)?;
            recorder.record("t", [(7, value)])?;
            recorder.record_global("g", value)?;
        }

        for replay in all_forms(recorder, values.len())? {
            let mut player = Player::new(replay);
            for (tick, value) in values.iter().enumerate() {
                player.seek(tick as f64);
                let entity = player.entity::<Generated>("t", 7)?.unwrap().value.0;
                prop_assert!(entity.is_near(value, TOLERANCE), "{entity:?} is not {value:?} under\n{inferred}");
                prop_assert_eq!(player.global::<Generated>("g")?.unwrap().0, entity);
            }
        }
    }

    #[test]
    fn generated_events_come_back((shape, values) in with_values(any_enum(any_shape(2)))) {
        SHAPE.set(shape);
        let inferred = Config::infer().events::<Generated>();
        let mut recorder = Recorder::new(Vec::new(), &inferred.build()?)?;
        for (tick, value) in values.iter().enumerate() {
            recorder.tick(tick as f64)?;
            recorder.log(value)?;
        }

        for replay in all_forms(recorder, values.len())? {
            prop_assert_eq!(replay.events().count(), values.len());
            for (event, value) in replay.events().zip(&values) {
                let event = event?.deserialize::<Generated>()?.0;
                prop_assert!(event.is_near(value, TOLERANCE), "{event:?} is not {value:?} under\n{inferred}");
            }
        }
    }
}

/// Checks that each value comes back exactly, both as an entity and as a member of one.
#[track_caller]
fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(values: &[T]) {
    #[derive(Serialize, Deserialize)]
    struct Holder<T> {
        held: T,
    }

    let config = Config::infer().track::<T>("whole").track::<Holder<T>>("member").build().unwrap();
    let mut recorder = Recorder::new(Vec::new(), &config).unwrap();
    recorder.tick(0.0).unwrap();
    recorder.record("whole", (0..).zip(values)).unwrap();
    recorder.record("member", (0..).zip(values.iter().map(|held| Holder { held }))).unwrap();

    let mut player = Player::new(Replay::from_bytes(recorder.finish().unwrap()).unwrap());
    let wholes: Vec<T> = player.entities("whole").unwrap().into_iter().map(|entity| entity.value).collect();
    let members = player.entities::<Holder<T>>("member").unwrap();
    assert_eq!(wholes, values);
    assert_eq!(members.into_iter().map(|entity| entity.value.held).collect::<Vec<_>>(), values);
}

#[derive(Serialize, Deserialize, Debug, PartialEq, Default, Clone)]
struct Ammo {
    loaded: u8,
    spare: Option<u16>,
}

#[test]
fn renamed_skipped_and_flattened_members_come_back() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    #[serde(rename_all = "camelCase", deny_unknown_fields)]
    struct Renamed {
        hit_points: i32,
        #[serde(rename = "gun.ammo", alias = "bullets")]
        ammo: Ammo,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        second_ammo: Option<Ammo>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        tags: Vec<String>,
        #[serde(skip)]
        cache: u8,
    }
    let ammo = Ammo { loaded: 3, spare: Some(60) };
    assert_comes_back(&[
        Renamed { hit_points: -4, ammo: ammo.clone(), second_ammo: None, tags: vec![], cache: 0 },
        Renamed { hit_points: 9, ammo: Ammo::default(), second_ammo: Some(ammo), tags: vec!["a".into()], cache: 0 },
    ]);

    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Flattened {
        level: u32,
        #[serde(flatten)]
        ammo: Ammo,
    }
    assert_comes_back(&[Flattened { level: 2, ammo: Ammo { loaded: 1, spare: None } }]);
}

#[test]
fn enums_come_back_however_serde_tags_them() {
    macro_rules! check {
        ($($tagging:tt)*) => {{
            #[derive(Serialize, Deserialize, Debug, PartialEq)]
            #[serde($($tagging)*)]
            enum Action {
                Wait,
                Reload(Ammo),
                Aim { at: u64, spread: f32 },
            }
            assert_comes_back(&[Action::Wait, Action::Reload(Ammo::default()), Action::Aim { at: u64::MAX, spread: 0.1 }]);
        }};
    }
    check!(rename_all = "snake_case");
    check!(tag = "type");
    check!(tag = "type", content = "data");
    check!(untagged);
}

#[test]
fn the_standard_librarys_types_and_a_type_that_contains_itself_come_back() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Node {
        weight: i8,
        next: Option<Box<Node>>,
    }
    assert_comes_back(&[Node { weight: 1, next: Some(Node { weight: 2, next: None }.into()) }]);
    assert_comes_back(&[seconds(1.25), std::time::Duration::MAX]);
    assert_comes_back(&[None, Some(None), Some(Some(false))]);
    assert_comes_back(&[BTreeMap::new(), BTreeMap::from([((1, -2), "wall".to_owned())])]);
    assert_comes_back(&[u128::MAX, 0]);
    assert_comes_back(&[Ok(3), Err("jammed".to_owned())]);
    assert_comes_back(&[2..5, 0..0]);
    assert_comes_back(&[std::num::NonZeroU32::MAX]);
    assert_comes_back(&[std::net::Ipv4Addr::LOCALHOST]);
    assert_comes_back(&[vec![f64::INFINITY, 0.1 + 0.2], vec![]]);
}
