//! The match of the shooter example, which uses nearly all that a replay can hold.

#[path = "../../kineo/examples/shooter/replays.rs"]
mod replays;
#[path = "../../kineo/examples/shooter/state.rs"]
mod state;
#[path = "../../kineo/examples/shooter/world.rs"]
mod world;

use kineo::{Recorder, Replay, Time, WriteOptions};

use crate::Luau;
use crate::agreement::{assert_plays_alike, assert_rewrites_alike};
use world::{HZ, World};

/// This takes in the second round's start, and two rides.
const MATCH_SECONDS: u32 = 42;
const RIDER: u64 = 1;
const RIDERS_ACCOUNT: &str = "70001";

/// Also returns times just before, at and just after the rider gets in or out.
fn record_match() -> (Vec<u8>, Vec<Time>) {
    let mut world = World::new();
    let mut recorder = Recorder::new(Vec::new(), &replays::CONFIG.parse().unwrap()).unwrap();
    recorder.label(RIDER, "Dead", Some(RIDERS_ACCOUNT));
    let mut changes = Vec::new();
    while world.tick < MATCH_SECONDS * HZ {
        let parent = world.characters[0].1.parent;
        world.step();
        replays::record(&mut recorder, &world).unwrap();
        if world.characters[0].1.parent != parent {
            changes.extend([-0.03, -0.005, 0.0, 0.02].map(|offset| Time::from(world.now() + offset)));
        }
    }
    (recorder.finish().unwrap(), changes)
}

#[test]
fn the_shooters_match_plays_as_in_rust_and_the_readme_and_is_rewritten_alike() {
    let luau = Luau::new();
    let (file, changes) = record_match();
    assert_eq!(changes.len(), 4 * 4);
    assert_plays_alike(&luau, &file, &changes);

    let sample = include_str!("../README.md").split("```luau").nth(2).unwrap().split("```").next().unwrap();
    luau.run::<()>(&format!("local file = input; {sample}"), luau.bytes(&file));

    // The rider has the name of a state, which is a key in an `any` field.
    assert_rewrites_alike(&luau, &file, Some([12.0, 18.0]), Some(RIDERS_ACCOUNT));

    let only_rider = WriteOptions::default().entity(RIDER).rebase(true);
    let ghost = Replay::from_bytes(file).unwrap().clip(10.0, 20.0).write(Vec::new(), &only_rider).unwrap();
    assert_plays_alike(&luau, &ghost, &[]);
}
