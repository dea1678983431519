//! The player's transport, and what it tells a game.

use std::collections::BTreeSet;

use kineo::{Origin, Player, Recorder, Replay, Step, Time};
use proptest::prelude::*;

use crate::support::*;

fn with_events() -> Player {
    Player::new(replay(&format!("{LINE}recording.block_seconds = 1"), 4.0, 41, |recorder, tick| {
        (tick % 8 == 0).then(|| recorder.event(if tick == 24 { "goal" } else { "foul" }, &[], &()).unwrap());
        recorder.record("t", [(1, at(tick.into()))])
    }))
}

fn event_times(step: &Step) -> Vec<f64> {
    step.events.iter().map(|event| event.time().seconds()).collect()
}

#[test]
fn it_plays_pauses_reverses_and_stops_at_the_ends() -> kineo::Result<()> {
    let mut player = with_events();
    player.set_speed(3.0);
    assert_eq!(event_times(&player.advance(seconds(1.0))?), [0.0, 2.0]);
    player.pause();
    assert_eq!((player.advance(seconds(1.0))?, player.time()), (Step::default(), Time::from(3.0)));
    player.play();
    assert!(player.advance(seconds(60.0))?.ended);
    player.set_speed(-2.0);
    assert_eq!((event_times(&player.advance(seconds(2.0))?), player.time()), (vec![8.0, 6.0], Time::from(6.0)));
    player.set_speed(f64::MAX);
    assert!(player.advance(std::time::Duration::MAX)?.ended);
    Ok(())
}

#[test]
fn it_loops_in_either_direction() -> kineo::Result<()> {
    let mut player = with_events();
    player.set_looping(true);
    player.seek(9.0);
    let step = player.advance(seconds(3.5))?;
    assert_eq!(
        (event_times(&step), step.looped, step.ended, player.time()),
        (vec![10.0, 0.0, 2.0], true, false, Time::from(2.5))
    );
    player.set_speed(-1.0);
    assert_eq!((event_times(&player.advance(seconds(3.0))?), player.time()), (vec![2.0, 0.0, 10.0], Time::from(9.5)));
    Ok(())
}

#[test]
fn it_steps_by_frame_and_jumps_by_event() -> kineo::Result<()> {
    let mut player = with_events();
    let forwards: Vec<_> = std::iter::from_fn(|| player.next_frame("t").unwrap()).map(Time::micros).collect();
    let backwards: Vec<_> = std::iter::from_fn(|| player.previous_frame("t").unwrap()).map(Time::micros).collect();
    assert!(forwards.into_iter().eq((1..=40).map(|frame| frame * 250_000)));
    assert!(backwards.into_iter().eq((0..40).rev().map(|frame| frame * 250_000)));

    assert_eq!(player.next_event(|event| event.kind() == "goal")?.map(|event| event.time()), Some(Time::from(6.0)));
    assert_eq!(player.next_event(|event| event.kind() == "goal")?, None);
    player.previous_event(|_| true)?;
    assert_eq!(event_times(&player.advance(seconds(0.1))?), [4.0]);
    Ok(())
}

#[test]
fn a_sparse_entity_lives_until_it_has_been_silent_for_max_gap() {
    let replay = replay(&format!("{LINE}tracks.t.sparse = true"), 10.0, 60, |recorder, tick| {
        recorder.record("t", [(2, at(0.0))])?;
        recorder.record("t", [0, 5, 10, 40].contains(&tick).then(|| (1, at(f64::from(tick) / 10.0))))
    });
    let seen = |time: f64| {
        let frame = replay.state_at("t", time).unwrap();
        frame.sample(1).map(|sample| (number(&frame, "position"), sample.origin()))
    };
    let expected = [Some((0.25, Origin::Interpolated)), Some((1.0, Origin::Held)), None, Some((4.0, Origin::Recorded))];
    assert_eq!([0.25, 2.0, 2.01, 4.0].map(seen), expected);
}

#[test]
fn a_player_follows_a_file_that_is_still_being_written() -> kineo::Result<()> {
    follow("codec = 'predictive'")?;
    follow("codec = 'balanced'\nrestart_seconds = 4")
}

fn follow(settings: &str) -> kineo::Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("live.kineo");
    let mut recorder = Recorder::create(&path, &config(&format!("{WORLD}[recording]\nblock_seconds = 1\n{settings}")))?;
    let (mut player, mut rng, mut events) = (Player::new(Replay::open(&path)?), rng(1), Vec::new());
    for tick in 0..200 {
        recorder.tick(100.0 + f64::from(tick) / 20.0)?;
        world_tick(&mut recorder, tick, &mut rng)?;
        if player.refresh()? {
            assert_eq!(describe(&player.frame("dense")?), state(player.replay(), player.time())[0]);
        }
        events.extend(player.advance(seconds(0.06))?.events);
    }
    assert!(!player.replay().is_finished() && player.time() >= Time::from(108.9));
    recorder.finish()?;
    assert!(player.refresh()? && player.replay().is_finished());
    events.extend(player.advance(seconds(9.0))?.events);
    assert!(events == Replay::open(&path)?.events().collect::<kineo::Result<Vec<_>>>()?);
    Ok(())
}

#[test]
fn players_on_several_threads_share_one_replay() {
    fn shareable<T: Send + Sync>() {}
    shareable::<(Recorder, Replay, Player, kineo::Clip, kineo::Error)>();
    let replay =
        Replay::from_reader(std::io::Cursor::new(world(1, 250, 0.4, "predictive")), &Default::default()).unwrap();
    let watch = || (0..40).map(|step| state(&replay, part_way(&replay, f64::from(step) / 40.0))).collect::<Vec<_>>();
    std::thread::scope(|scope| assert_eq!(scope.spawn(watch).join().unwrap(), watch()));
}

#[test]
fn a_track_that_is_not_followed_is_not_decoded() -> kineo::Result<()> {
    let mut limits = kineo::Limits::default();
    limits.blob_bytes = 10;
    let toml = format!("{LINE}tracks.crowd.fields.name.kind = 'text'");
    let file = file(&toml, 10.0, 30, |recorder, _| {
        recorder.record("t", [(1, at(0.0))])?;
        recorder.record("crowd", (2..5).map(|id| (id, serde_json::json!({ "name": "a name of some length" }))))
    });

    // Decoding the crowd would pass the limit.
    let mut player = Player::new(Replay::from_reader(std::io::Cursor::new(file.clone()), &limits)?);
    assert!(player.advance(seconds(0.5)).is_err());
    player.set_followed("crowd", false)?;
    assert_eq!(player.advance(seconds(0.5))?.spawns.len(), 1);
    assert!(player.set_followed("crow", false).unwrap_err().to_string().contains("crowd"));

    let mut player = Player::new(Replay::from_bytes(file)?);
    let mut counts = Vec::new();
    for is_followed in [true, false, false, true] {
        player.set_followed("crowd", is_followed)?;
        let step = player.advance(seconds(0.5))?;
        counts.push((step.spawns.len(), step.despawns.len(), player.frame("crowd")?.ids().len()));
    }
    assert_eq!(counts, [(4, 0, 3), (0, 3, 3), (0, 0, 3), (3, 0, 3)]);
    Ok(())
}

type Changes = (BTreeSet<(String, u64)>, BTreeSet<(String, u64)>);

fn changes(step: Step) -> Changes {
    let set = |list: Vec<kineo::Lifetime>| list.into_iter().map(|lifetime| (lifetime.track, lifetime.id)).collect();
    (set(step.despawns), set(step.spawns))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn ghosts_managed_by_spawns_and_despawns_are_exactly_the_live_entities(
        replay in any_world(),
        moves in prop::collection::vec((prop::option::weighted(0.2, 0.0..1.0), -60.0..60.0), 1..30),
    ) {
        let (mut player, mut ghosts) = (Player::new(replay.clone()), BTreeSet::new());
        for (seek, speed) in moves {
            seek.into_iter().for_each(|share| player.seek(part_way(&replay, share)));
            player.set_speed(speed);
            let (despawns, spawns) = changes(player.advance(seconds(0.05))?);
            prop_assert!(despawns.iter().all(|ghost| ghosts.remove(ghost)) && spawns.into_iter().all(|ghost| ghosts.insert(ghost)));
            let frames = ["dense", "sparse"].map(|track| player.frame(track).unwrap());
            let live = frames.iter().flat_map(|frame| frame.samples().map(|sample| (frame.track().name().to_string(), sample.id())));
            prop_assert_eq!(&ghosts, &live.collect());
        }
    }

    #[test]
    fn playing_backwards_undoes_the_same_spawns_and_despawns(replay in any_world(), stride in 30_000..2_000_000_u64) {
        let (mut player, stride) = (Player::new(replay.clone()), std::time::Duration::from_micros(stride));
        player.advance(seconds(0.0))?;
        let forwards: Vec<_> = (0..replay.duration().div_duration_f64(stride) as u32).map(|_| changes(player.advance(stride).unwrap())).collect();
        player.set_speed(-1.0);
        for (despawns, spawns) in forwards.into_iter().rev() {
            prop_assert_eq!(changes(player.advance(stride)?), (spawns, despawns));
        }
    }
}
