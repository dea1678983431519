//! The rolling window, clips and roll-over.

use std::io::Write;

use kineo::{ClipRequest, Error, Player, Recorder, Replay, Time, WriteOptions};

use crate::support::*;

/// Plays the world at 20 Hz, with `each` called right after every tick.
fn play<W: Write>(recorder: &mut Recorder<W>, ticks: u32, mut each: impl FnMut(&mut Recorder<W>, u32)) {
    let mut rng = rng(7);
    for tick in 0..ticks {
        recorder.tick(f64::from(tick) / 20.0).unwrap();
        each(recorder, tick);
        world_tick(recorder, tick, &mut rng).unwrap();
    }
}

fn undisturbed(ticks: u32) -> Vec<u8> {
    let mut recorder = Recorder::new(Vec::new(), &config(WORLD)).unwrap();
    play(&mut recorder, ticks, |_, _| {});
    recorder.finish().unwrap()
}

fn part(whole: &Replay, from: f64, to: f64) -> Vec<(Time, String)> {
    contents(&whole.clip(from, to))
}

#[test]
fn a_killcam_plays_while_recording_goes_on_and_disturbs_nothing() {
    let whole = Replay::from_bytes(undisturbed(1500)).unwrap();
    let mut recorder = Recorder::new(Vec::new(), &config(WORLD)).unwrap();
    let mut killcam: Option<Player> = None;
    let mut frames_played = 0;
    play(&mut recorder, 1500, |recorder, tick| {
        let now = f64::from(tick) / 20.0;
        if tick % 130 == 107 {
            let short = recorder.last(seconds(4.0)).unwrap();
            assert_eq!(contents(&short), part(&whole, now - 4.0, now - 0.01));
            assert_eq!(contents(&recorder.last(seconds(99.0)).unwrap()), part(&whole, now - 30.0, now - 0.01));
            killcam = Some(Player::new(short));
        }
        // It plays its first three seconds over six, by which time the window has moved on.
        if let Some(player) = killcam.as_mut().filter(|_| (tick + 23) % 130 < 120) {
            let shown = ["dense", "sparse"].map(|track| describe(&player.frame(track).unwrap()));
            assert_eq!(shown[..], state(&whole, player.time()));
            player.advance(seconds(0.025)).unwrap();
            frames_played += 1;
        }
    });
    assert!(frames_played > 1000);
    assert_eq!(recorder.finish().unwrap(), undisturbed(1500));
}

#[test]
fn the_window_is_bounded_in_bytes_and_shows_only_what_is_whole() {
    let whole = Replay::from_bytes(undisturbed(1500)).unwrap();
    let mut recorder = Recorder::window(&config(&format!("{WORLD}[recording]\nwindow_bytes = 20000")));
    play(&mut recorder, 1500, |recorder, tick| {
        if tick < 600 || tick % 37 > 0 {
            return;
        }
        let window = recorder.last(seconds(30.0)).unwrap();
        assert!(window.usage().unwrap().iter().map(|usage| usage.bytes).sum::<u64>() <= 20_000);
        assert!((2.0..20.0).contains(&window.duration().as_secs_f64()));
        assert_eq!(contents(&window), part(&whole, window.start().seconds(), f64::from(tick) / 20.0 - 0.01));
        assert_eq!(state(&window, part_way(&window, 0.5)), state(&whole, part_way(&window, 0.5)));
    });

    let mut without = Recorder::window(&config("recording.window_seconds = 0"));
    without.tick(0.0).unwrap();
    assert!(without.last(seconds(1.0)).unwrap_err().to_string().contains("`window_seconds` is 0"));
}

#[test]
fn a_clip_that_reaches_back_beyond_the_window_says_that_it_was_cut_short() {
    let mut recorder = Recorder::window(&config(WORLD));
    let missing = |replay: Replay| replay.metadata().get("cut_short_seconds").map(String::from);
    let mut clips = Vec::new();
    play(&mut recorder, 2001, |recorder, tick| {
        if [400, 1000, 2000].contains(&tick) {
            clips.push(recorder.clip(ClipRequest::new(seconds(90.0), seconds(0.0))).unwrap());
        }
    });
    assert_eq!(missing(recorder.last(seconds(90.0)).unwrap()).as_deref(), Some("60"));
    assert_eq!(missing(recorder.last(seconds(30.0)).unwrap()), None);
    recorder.finish().unwrap();
    let missing: Vec<_> = clips.into_iter().map(|clip| missing(clip.wait())).collect();
    assert_eq!(missing, [None, Some("20".into()), Some("60".into())]);
}

#[test]
fn clips_overlap_reach_past_the_window_and_finish_with_the_match() {
    let (mut recorder, mut clips) =
        (Recorder::window(&config(&format!("{WORLD}[recording]\nwindow_seconds = 5"))), Vec::new());
    recorder.metadata_mut().set("map", "pit");
    play(&mut recorder, 801, |recorder, tick| {
        let spans = [(200, 3.0, 2.0), (210, 1.0, 20.0), (20, 9.0, 0.0), (780, 2.0, 5.0)];
        for (_, before, after) in spans.into_iter().filter(|span| span.0 == tick) {
            clips.push(
                recorder
                    .clip(ClipRequest::new(seconds(before), seconds(after)).tag("report").account("cheat"))
                    .unwrap(),
            );
        }
        assert!(!(200..=240).contains(&tick) || clips[1].ready().is_none());
        assert!(tick != 241 || clips[1].ready().is_some());
    });
    let write = |clip: kineo::Clip| {
        Replay::from_bytes(clip.wait().write(Vec::new(), &WriteOptions::default()).unwrap()).unwrap()
    };
    let writer = std::thread::spawn(move || clips.into_iter().map(write).collect::<Vec<_>>());
    recorder.finish().unwrap();

    let whole = Replay::from_bytes(undisturbed(801)).unwrap();
    for (clip, (from, to)) in
        writer.join().unwrap().into_iter().zip([(0.0, 1.0), (7.0, 12.0), (9.5, 30.5), (37.0, 40.0)])
    {
        assert_eq!((clip.start(), clip.end(), contents(&clip)), (from.into(), to.into(), part(&whole, from, to)));
        assert_eq!(state(&clip, clip.start()), state(&whole, clip.start()));
        let metadata = clip.metadata();
        assert_eq!(
            (metadata.get("map"), &*metadata.tags()[0], &*metadata.participants()[0]),
            (Some("pit"), "report", "cheat")
        );
    }
}

#[test]
fn a_clip_and_a_new_file_open_with_state_that_was_written_only_once() {
    for extra in ["", "tracks.t.sparse = true\ntracks.t.max_gap = inf"] {
        let mut recorder = Recorder::new(Vec::new(), &config(&format!("{LINE}{extra}"))).unwrap();
        for tick in 0..200 {
            recorder.tick(f64::from(tick)).unwrap();
            (tick == 0).then(|| recorder.record("t", [(1, at(42.0))]).unwrap());
            recorder.event("tick", &[], &()).unwrap();
        }
        let clip = recorder.last(seconds(10.0)).unwrap().write(Vec::new(), &WriteOptions::default()).unwrap();
        recorder.roll_over(Vec::new()).unwrap();
        for file in [clip, recorder.finish().unwrap()] {
            let replay = Replay::from_bytes(file).unwrap();
            assert!(replay.start() >= Time::from(189.0) && times(&replay, "t").is_empty());
            assert_eq!(number(&replay.state_at("t", replay.start()).unwrap(), "position"), 42.0);
        }
    }
}

#[test]
fn rolling_over_loses_and_repeats_nothing() {
    for (setting, counts) in [("roll_seconds = 7", 8..=8), ("roll_bytes = 6000", 3..=12)] {
        let (mut recorder, mut files) =
            (Recorder::new(Vec::new(), &config(&format!("{WORLD}[recording]\n{setting}"))).unwrap(), Vec::new());
        recorder.label(1, "Ada", Some("ada-1"));
        recorder.metadata_mut().set("map", "pit");
        recorder.attach("level.json", "{}").unwrap();
        play(&mut recorder, 1000, |recorder, _| {
            if recorder.should_roll_over() {
                files.push(recorder.roll_over(Vec::new()).unwrap());
            }
        });
        files.push(recorder.finish().unwrap());
        assert!(counts.contains(&files.len()), "{} files", files.len());

        let mut all = Vec::new();
        for replay in files.into_iter().map(|file| Replay::from_bytes(file).unwrap()) {
            assert_eq!(
                (replay.verify().unwrap(), &*replay.label(1).unwrap().name, replay.attachments().len()),
                (vec![], "Ada", 1)
            );
            let metadata = replay.metadata();
            assert_eq!((metadata.get("map"), metadata.participants()), (Some("pit"), &["ada-1".to_string()][..]));
            all.extend(contents(&replay));
        }
        let mut expected = contents(&Replay::from_bytes(undisturbed(1000)).unwrap());
        all.sort();
        expected.sort();
        assert_eq!(all, expected);
    }
}

#[test]
fn a_player_who_has_left_is_not_in_later_files() {
    let mut recorder = Recorder::new(Vec::new(), &config(WORLD)).unwrap();
    recorder.label(1, "Ada", Some("ada-1"));
    recorder.label(2, "Bo", Some("bo-2"));
    recorder.tick(0.0).unwrap();
    let first = recorder.roll_over(Vec::new()).unwrap();
    recorder.remove_label(1);
    recorder.metadata_mut().remove_participant("ada-1");
    recorder.tick(1.0).unwrap();
    let second = recorder.finish().unwrap();
    assert!(holds(&first, "Ada") && !holds(&second, "Ada") && !holds(&second, "ada-1"));

    let [first, second] = [first, second].map(|file| Replay::from_bytes(file).unwrap());
    assert_eq!(first.metadata().participants(), ["ada-1", "bo-2"]);
    assert_eq!(second.metadata().participants(), ["bo-2"]);
    assert_eq!(Vec::from_iter(second.labels().map(|(id, label)| (id, &*label.name))), [(2, "Bo")]);
}

#[test]
fn an_event_between_ticks_survives_a_roll_over() {
    let mut recorder = Recorder::new(Vec::new(), &config(LINE)).unwrap();
    [1.0, 2.0].into_iter().for_each(|now| recorder.tick(now).unwrap());
    recorder.roll_over(Vec::new()).unwrap();
    let too_early = recorder.event_at(0.5, "belongs in the old file", &[], &());
    assert!(matches!(too_early, Err(Error::TimeRunsBackwards { .. })));
    recorder.event_at(1.5, "between", &[], &()).unwrap();
    let events = Replay::from_bytes(recorder.finish().unwrap()).unwrap().events();
    assert_eq!(Vec::from_iter(events.map(|event| event.unwrap().time().seconds())), [1.5]);
}

#[test]
fn a_sparse_track_that_never_forgets_neither_fills_the_window_nor_leaks_into_clips() {
    let toml = format!(
        "{LINE}tracks.t.sparse = true\ntracks.t.max_gap = inf\nrecording = {{ window_seconds = 10, window_bytes = 20000 }}"
    );
    let (mut recorder, mut clip) = (Recorder::new(Vec::new(), &config(&toml)).unwrap(), None);
    for tick in 0..9000_u32 {
        recorder.tick(f64::from(tick) / 10.0).unwrap();
        recorder
            .record("t", [(if tick == 0 { 1 } else { 2 + u64::from(tick / 8000) }, at(f64::from(tick * tick % 97)))])
            .unwrap();
        (tick == 5000).then(|| clip = recorder.clip(ClipRequest::new(seconds(5.0), seconds(30.0))).ok());
    }
    let (last, clip) = (recorder.last(seconds(10.0)).unwrap(), clip.unwrap().wait());
    let whole = Replay::from_bytes(recorder.finish().unwrap()).unwrap();
    let written =
        Replay::from_bytes(whole.clip(495.0, 530.0).write(Vec::new(), &WriteOptions::default()).unwrap()).unwrap();
    assert_eq!((last.start(), written.usage().unwrap()[0].samples), (Time::from(889.9), 351 + 2 * 14 + 1));
    for (replay, share) in
        [last, clip, written].iter().flat_map(|replay| [(replay, 0.0), (replay, 0.123), (replay, 0.9)])
    {
        assert_eq!(state(replay, part_way(replay, share)), state(&whole, part_way(replay, share)));
    }
}

#[test]
fn a_paused_game_can_complete_its_clips() {
    let mut recorder = kineo::Recorder::window(&config(LINE));
    for tick in 0..=10 {
        recorder.tick(f64::from(tick)).unwrap();
        recorder.record("t", [(1, at(tick.into()))]).unwrap();
    }
    recorder.event("kill", &[1], &()).unwrap();
    let clip = recorder.clip(kineo::ClipRequest::new(seconds(3.0), seconds(5.0))).unwrap();
    recorder.tick(10.0).unwrap();
    assert!(clip.ready().is_none());

    recorder.complete_clips();
    let replay = clip.ready().unwrap();
    assert_eq!((replay.start().seconds(), replay.end().seconds(), replay.events().count()), (7.0, 10.0, 1));
    recorder.tick(11.0).unwrap();
}
