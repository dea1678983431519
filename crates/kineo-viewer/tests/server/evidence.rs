//! Who was in sight, and when aim followed someone who was not.

use kineo::Recorder;
use serde_json::{Value, json};

use crate::worlds::level::{Wall, as_boxes, as_meshes};
use crate::worlds::round::{self, CHEAT, PLAYERS, SECONDS};
use crate::{Site, WALKER, numbers};

fn spells(evidence: &Value, list: &str) -> Vec<(f64, f64)> {
    let seconds = |spell: &Value| (numbers(spell)[0] / 1e6, numbers(spell)[1] / 1e6);
    evidence[list].as_array().unwrap().iter().map(seconds).collect()
}

/// A target walks along z = -20 from x = -15, at 2.5 a second. A wall hides it from the origin from 2 s to 10 s.
/// `aim` takes the time and the yaw that is on the target.
fn watching(teams: [u8; 2], aim: impl Fn(f64, f64) -> f64) -> Value {
    let config = format!("{WALKER}\ntracks.a.fields.yaw.kind = 'angle'\ntracks.a.fields.team.kind = 'int'");
    let mut recorder = Recorder::new(Vec::new(), &config.parse().unwrap()).unwrap();
    let (name, level) = as_boxes(&[Wall::new([0.0, 0.0, -10.0], [10.05, 4.0, 0.0])]);
    recorder.attach(name, level).unwrap();
    for tick in 0..=120 {
        let time = f64::from(tick) / 10.0;
        let x = 2.5 * time - 15.0;
        let suspect =
            json!({ "position": [0, 0, 0], "yaw": aim(time, (-x / 20.0).atan().to_degrees()), "team": teams[0] });
        recorder.tick(time).unwrap();
        recorder
            .record("a", [(1, suspect), (2, json!({ "position": [x, 0, -20], "yaw": 0, "team": teams[1] }))])
            .unwrap();
    }
    Site::configured(recorder.finish().unwrap(), "").json("evidence?track=0&entity=1&from=0&to=12000000", "")
}

#[test]
fn following_counts_from_a_second_after_the_target_was_last_seen() {
    let evidence = watching([0, 1], |_, on_target| on_target);
    assert_eq!(spells(&evidence, "in_sight"), [(0.0, 1.9), (10.1, 12.0)]);
    assert_eq!(spells(&evidence, "followed_unseen"), [(3.0, 10.0)]);
    assert_eq!([&evidence["steps"], &evidence["recorded"]], [120, 12_000_000]);
}

#[test]
fn a_still_aim_a_passing_one_and_one_on_a_teammate_follow_nobody() {
    for evidence in
        [watching([0, 1], |_, _| 0.0), watching([0, 1], |time, _| 40.0 * time.sin()), watching([1, 1], |_, yaw| yaw)]
    {
        assert_eq!(spells(&evidence, "followed_unseen"), []);
    }
    assert_eq!(spells(&watching([0, 1], |_, _| 180.0), "in_sight"), []);
}

#[test]
fn a_player_who_aims_through_walls_stands_out_at_any_rate() {
    let walls = round::walls();
    for (rate, seed, level) in [
        (10, 1, as_boxes(&walls)),
        (60, 1, as_meshes(&walls, |_| ())),
        (10, 2, as_meshes(&walls, |_| ())),
        (60, 3, as_boxes(&walls)),
    ] {
        let site = Site::configured(round::play(rate, seed, level).unwrap(), "");
        let followed = |id: u64| {
            let minute = |from: u32| {
                let evidence =
                    site.json(&format!("evidence?track=0&entity={id}&from={from}000000&to={}000000", from + 60), "");
                spells(&evidence, "followed_unseen").iter().map(|(from, to)| to - from).sum::<f64>()
            };
            (0..SECONDS).step_by(60).map(minute).sum::<f64>()
        };
        let honest = (0..PLAYERS).filter(|&id| id != CHEAT).map(followed).fold(0.0, f64::max);
        let cheat = followed(CHEAT);
        println!("{rate} Hz, seed {seed}: the cheat followed for {cheat:.1} s, and the others for up to {honest:.1} s");
        assert!(cheat > 5.0 && cheat > 3.0 * honest, "{rate} Hz: {cheat} s against {honest} s");
    }
}
