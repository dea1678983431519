//! Where `Config::infer` must not trust a name.

use glam::{Mat2, Quat, Vec3};
use kineo::Config;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::support::*;

#[track_caller]
fn assert_infers<T: DeserializeOwned>(lines: &[&str]) {
    let inferred = Config::infer().track::<T>("t");
    inferred.build().unwrap();
    let toml = inferred.to_string();
    for line in lines {
        assert!(toml.contains(line), "`{line}` is not in:\n{toml}");
    }
}

#[test]
fn a_name_does_not_outweigh_the_type() {
    #[derive(Serialize, Deserialize)]
    struct Identity(u32);
    #[derive(Serialize, Deserialize)]
    struct Thing {
        rotation: Mat2,
        who: Identity,
        scale: f32,
        spawned_at: f64,
        tiles: [[u8; 32]; 32],
    }
    assert_infers::<Thing>(&[
        r#"rotation = { kind = "vec4""#,
        r#"who = { kind = "int" }"#,
        r#"scale = { kind = "float", tolerance = 0.001,"#,
        r#"spawned_at = { kind = "float" }"#,
        r#"tiles = { kind = "any" }"#,
    ]);
}

#[test]
fn the_rotation_of_a_part_gets_no_role() {
    #[derive(Serialize, Deserialize)]
    struct Turret {
        rotation: Quat,
    }
    #[derive(Serialize, Deserialize)]
    struct Tank {
        position: Vec3,
        turret: Turret,
    }
    assert_infers::<Tank>(&[r#""turret.rotation" = { kind = "rotation", tolerance = 0.5 }"#]);
}

#[test]
fn an_event_that_holds_an_optional_id_involves_that_entity() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct EntityId(u64);
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    enum Happening {
        Died(Option<EntityId>),
    }
    let logged = [Happening::Died(Some(EntityId(7))), Happening::Died(None)];
    let toml = Config::infer().events::<Happening>().to_string();
    let replay = replay(&toml, 1.0, 2, |recorder, tick| recorder.log(&logged[tick as usize]));

    let events: Vec<_> = replay.events().map(Result::unwrap).collect();
    assert_eq!([events[0].entities(), events[1].entities()], [&[7][..], &[]]);
    assert_eq!([0, 1].map(|index| events[index].deserialize::<Happening>().unwrap()), logged);
}

#[test]
fn a_direction_is_kept_exactly() {
    #[derive(Deserialize)]
    struct Dir3(#[allow(dead_code)] Vec3);
    #[derive(Deserialize)]
    struct Gun {
        #[allow(dead_code)]
        aim: Dir3,
    }
    assert_infers::<Gun>(&[r#"aim = { kind = "any" }"#]);
}
