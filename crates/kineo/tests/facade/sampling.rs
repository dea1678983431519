//! `sample_on` and `sample_on_change` miss nothing short.

use kineo::{Player, Value};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

const RATE: f64 = 60.0;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn every_life_is_there_from_its_first_tick_to_its_last(lives in prop::collection::vec((0..100_u32, 1..9_u32), 1..12)) {
        let live_at = |tick: u32| {
            let is_live = move |(_, (born, length)): &(u64, &(u32, u32))| (*born..born + length).contains(&tick);
            (0..).zip(&lives).filter(is_live).map(|(id, _)| id).collect::<Vec<u64>>()
        };
        let toml = format!("{LINE}tracks.t.rate = 4\ntracks.t.sample_on = ['spawn', 'despawn']");
        let replay = replay(&toml, RATE, 120, |recorder, tick| {
            recorder.record("t", live_at(tick).into_iter().map(|id| (id, at(f64::from(tick) / 100.0))))
        });

        let mut player = Player::new(replay);
        player.set_interpolation(kineo::Interpolation::Linear);
        for tick in 0..120 {
            player.seek(f64::from(tick) / RATE);
            let frame = player.frame("t")?;
            prop_assert_eq!(frame.samples().map(|sample| sample.id()).collect::<Vec<_>>(), live_at(tick));
            for sample in frame.samples() {
                prop_assert!((sample.get("position").unwrap().numbers()[0] - f64::from(tick) / 100.0).abs() < 0.006);
            }
        }
    }

    #[test]
    fn a_watched_field_is_right_at_every_tick(pulses in prop::collection::vec(0..100_u32, 0..12), is_sparse: bool) {
        let toml = format!(
            "[tracks.t]\nrate = 4\nsparse = {is_sparse}\nfields.firing = {{ kind = 'bool', sample_on_change = true }}"
        );
        let replay = replay(&toml, RATE, 120, |recorder, tick| {
            recorder.record("t", [(1, json!({ "firing": pulses.contains(&tick) }))])
        });
        prop_assert!(times(&replay, "t").len() <= 9 + 2 * pulses.len());
        for tick in 0..120 {
            let frame = replay.state_at("t", f64::from(tick) / RATE)?;
            prop_assert_eq!(frame.sample(1).unwrap().get("firing"), Some(Value::Bool(pulses.contains(&tick))));
        }
    }
}

#[test]
fn extra_samples_do_not_move_the_regular_ones() {
    let toml = "tracks.t = { rate = 2, fields.n = { kind = 'int', sample_on_change = true } }";
    let replay =
        replay(toml, 10.0, 11, |recorder, tick| recorder.record("t", [(1, json!({ "n": u8::from(tick >= 2) }))]));
    assert_eq!(times(&replay, "t"), [0, 200_000, 500_000, 1_000_000]);
}
