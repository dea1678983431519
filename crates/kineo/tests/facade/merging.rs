//! Merging adds no error, and changes only the ids that collide.

use std::collections::BTreeMap;

use kineo::{Merge, Player, Recorder, Replay, Time, Value, WriteOptions, WriteReport};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

fn merged(parts: impl IntoIterator<Item = (Replay, Time)>) -> kineo::Result<(Replay, WriteReport)> {
    let merge = parts.into_iter().fold(Merge::default(), |merge, (replay, offset)| merge.with(replay, offset));
    let (bytes, report) = merge.write(Vec::new(), &WriteOptions::default())?;
    let replay = Replay::from_bytes(bytes)?;
    assert_eq!(replay.verify()?, []);
    Ok((replay, report))
}

/// What shows of each entity of each track.
fn entities(player: &mut Player, time: Time) -> BTreeMap<(&'static str, u64), String> {
    player.seek(time);
    let mut entities = BTreeMap::new();
    for track in ["dense", "sparse"] {
        for sample in player.frame(track).unwrap().samples() {
            entities.insert((track, sample.id()), format!("{:?}", sample.values().collect::<Vec<_>>()));
        }
    }
    entities
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(16))]

    #[test]
    fn each_lap_plays_as_it_did_alone(laps in prop::collection::vec((any_world(), -3_000_000..3_000_000_i64), 2..4)) {
        let (race, report) = merged(laps.iter().map(|(lap, offset)| (lap.clone(), Time::from_micros(*offset))))?;
        let mut together = Player::new(race.clone());
        let mut players: Vec<_> = laps.iter().map(|(lap, _)| Player::new(lap.clone())).collect();
        for step in 0..=200 {
            let time = part_way(&race, f64::from(step) / 200.0);
            let mut expected = BTreeMap::new();
            for ((player, (lap, offset)), new_ids) in players.iter_mut().zip(&laps).zip(&report.new_ids) {
                let own_time = Time::from_micros(time.micros() - offset);
                if (lap.start()..=lap.end()).contains(&own_time) {
                    let renumbered = |((track, id), values)| ((track, *new_ids.get(&id).unwrap_or(&id)), values);
                    expected.extend(entities(player, own_time).into_iter().map(renumbered));
                }
            }
            prop_assert_eq!(entities(&mut together, time), expected, "at {}", time);
        }
        prop_assert_eq!(race.events().count(), laps.iter().map(|(lap, _)| lap.events().count()).sum::<usize>());
    }

    #[test]
    fn rolled_files_play_as_the_unrolled_recording(seed: u8, period in 7..90_u32, is_reversed: bool) {
        let record = |period: u32| {
            let (mut recorder, mut rng, mut files) = (Recorder::new(Vec::new(), &config(WORLD))?, rng(seed), Vec::new());
            for tick in 0..200 {
                recorder.tick(f64::from(tick) / 20.0)?;
                if tick % period == period - 1 {
                    files.push(recorder.roll_over(Vec::new())?);
                }
                world_tick(&mut recorder, tick, &mut rng)?;
            }
            files.push(recorder.finish()?);
            files.into_iter().map(Replay::from_bytes).collect::<kineo::Result<Vec<_>>>()
        };
        let (whole, mut files) = (record(u32::MAX)?.remove(0), record(period)?);
        if is_reversed {
            files.reverse();
        }
        let (joined, report) = merged(files.into_iter().map(|file| (file, Time::from_micros(0))))?;
        prop_assert!(report.new_ids.iter().all(BTreeMap::is_empty));
        prop_assert_eq!(contents(&joined), contents(&whole));
        for time in (0..=150).map(|step| part_way(&whole, f64::from(step) / 150.0)) {
            prop_assert_eq!(state(&joined, time), state(&whole, time));
        }
    }
}

fn lap(toml: &str, name: &str) -> (Replay, Time) {
    let toml = format!("{toml}\ntracks.t.fields.tows.kind = 'entity'\nevents.bump.fields.into.kind = 'entity'");
    let replay = replay(&toml, 10.0, 10, |recorder, tick| {
        recorder.label(1, name, Some(name));
        if tick == 5 {
            recorder.event("bump", &[1], &json!({ "into": 2 }))?;
        }
        let car = |tows: Option<u64>| json!({ "position": [f64::from(tick) * 0.123, 0], "tows": tows });
        recorder.record("t", [(1, car(Some(2))), (2, car(None))])
    });
    (replay, Time::from_micros(0))
}

#[test]
fn labels_events_and_entity_fields_follow_the_new_ids() {
    let (race, report) = merged([lap(LINE, "Ada"), lap(LINE, "Grace")]).unwrap();
    let (car, trailer) = (report.new_ids[1][&1], report.new_ids[1][&2]);
    assert!(report.new_ids[0].is_empty() && car > 2 && trailer > 2 && car != trailer);
    assert_eq!(race.labels().map(|(id, label)| (id, &*label.name)).collect::<Vec<_>>(), [(1, "Ada"), (car, "Grace")]);
    assert_eq!(race.metadata().participants().len(), 2);

    let frame = race.state_at("t", 0.5).unwrap();
    assert_eq!(frame.sample(car).unwrap().get("tows"), Some(Value::Entity(trailer)));
    let bump = race.events().last().unwrap().unwrap();
    assert_eq!((bump.entities(), bump.get("into")), (&[car][..], Some(Value::Entity(trailer))));
}

#[test]
fn grids_are_reconciled_without_error_or_refused_by_name() {
    let with_tolerance = |tolerance: f64| lap(&LINE.replace("0.005", &tolerance.to_string()), "Ada");
    let (race, report) = merged([with_tolerance(0.005), with_tolerance(0.02)]).unwrap();
    let coarse = number(&with_tolerance(0.02).0.state_at("t", 0.7).unwrap(), "position");
    let frame = race.state_at("t", 0.7).unwrap();
    let shown = frame.sample(report.new_ids[1][&1]).unwrap().get("position").unwrap().numbers()[0];
    assert!((shown - coarse).abs() < 1e-12, "{shown} is not {coarse}");

    let message = merged([with_tolerance(0.005), with_tolerance(0.007)]).unwrap_err().to_string();
    assert!(["`position`", "`t`", "0.005", "0.007"].iter().all(|part| message.contains(part)), "{message}");
}

/// The two files of a server whose entity 1 stays at `x`. The second has an event from before the roll-over.
fn rolled_pair(x: f64) -> [(Replay, Time); 2] {
    let mut recorder = Recorder::new(Vec::new(), &config(LINE)).unwrap();
    let mut first = Vec::new();
    for tick in 0..20 {
        recorder.tick(f64::from(tick) / 10.0).unwrap();
        if tick == 10 {
            first = recorder.roll_over(Vec::new()).unwrap();
        }
        recorder.record("t", [(1, at(x))]).unwrap();
        if tick == 12 {
            recorder.event_at(0.7, "late", &[1], &()).unwrap();
        }
    }
    [first, recorder.finish().unwrap()].map(|bytes| (Replay::from_bytes(bytes).unwrap(), Time::from_micros(0)))
}

#[test]
fn the_rolled_files_of_two_servers_pair_up_in_any_order() {
    let files = [rolled_pair(1.0), rolled_pair(2.0)].concat();
    for order in [[0, 1, 2, 3], [0, 2, 1, 3], [0, 2, 3, 1], [0, 3, 2, 1]] {
        let (race, _) = merged(order.map(|index| files[index].clone())).unwrap();
        for time in [0.5, 1.5] {
            let frame = race.state_at("t", time).unwrap();
            let places: Vec<_> = frame.samples().map(|sample| sample.get("position").unwrap().numbers()[0]).collect();
            assert_eq!(places, [1.0, 2.0], "{order:?} at {time}");
        }
    }
}

#[test]
fn rolled_files_side_by_side_keep_the_late_events_from_before_their_starts() {
    let (race, _) = merged([rolled_pair(1.0)[1].clone(), rolled_pair(2.0)[1].clone()]).unwrap();
    assert_eq!(race.events().map(|event| event.unwrap().entities()[0]).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn clips_that_meet_have_the_event_at_the_join_once() {
    let (whole, zero) = lap(LINE, "Ada");
    let (joined, _) = merged([(whole.clip(0.0, 0.5), zero), (whole.clip(0.5, 0.9), zero)]).unwrap();
    assert_eq!(joined.events().count(), 1);
}

#[test]
fn an_id_that_means_nobody_stays_and_does_not_push_up_the_fresh_ids() {
    for nobody in [0, u64::from(u32::MAX)] {
        let lap = replay("tracks.t.fields.target.kind = 'entity'", 1.0, 2, |recorder, _| {
            recorder.record("t", [(1, json!({ "target": nobody }))])
        });
        let (_, report) = merged(vec![(lap, Time::from_micros(0)); 2]).unwrap();
        assert_eq!(report.new_ids[1], BTreeMap::from([(1, 2)]));
    }
}
