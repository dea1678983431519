//! Generated games with nested fields, parents, late events and chapters, and the files that Rust makes of them.

use std::rc::Rc;

use kineo::{Merge, Recorder, Replay, WriteOptions};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value as Json, json};

use crate::Luau;
use crate::agreement::{assert_plays_alike, assert_rewrites_alike};

const IDS: [u64; 6] = [0, 1, 2, 70_001, 1 << 53, u64::MAX];
const ACCOUNT: &str = "70001";
const NAME: &str = "Annika";
const TICKS: u32 = 40;

struct Dice(TestRng);

impl Dice {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()].clone()
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.0.next_u32().is_multiple_of(count)
    }
}

struct Declared {
    name: String,
    kind: &'static str,
    count: Option<usize>,
    role: Option<&'static str>,
}

impl Declared {
    fn toml(&self, dice: &mut Dice) -> String {
        let mut keys = vec![format!("kind = '{}'", self.kind)];
        keys.extend(self.count.map(|count| format!("count = {count}")));
        keys.extend(self.role.map(|role| format!("role = '{role}'")));
        match self.kind {
            "int" | "text" | "any" | "entity" | "bool" => {}
            _ => keys.push(format!("tolerance = {}", dice.pick(&[0.0, 0.01]))),
        }
        format!("'{}' = {{ {} }}\n", self.name, keys.join(", "))
    }
}

fn pose_fields(dice: &mut Dice) -> Vec<Declared> {
    let mut fields = vec![Declared { name: "parent".into(), kind: "entity", count: None, role: Some("parent") }];
    let prefix = dice.pick(&["", "pose."]);
    let parts = [
        ("position", dice.pick(&["vec3", "vec3", "vec2"])),
        dice.pick(&[("rotation", "rotation"), ("rotation", "angle"), ("yaw", "angle"), ("yaw", "float")]),
        ("scale", dice.pick(&["float", "vec2", "vec3"])),
    ];
    for (role, kind) in parts {
        // A part is declared, named after its role, neither, or left out.
        let (name, role) = match dice.pick(&[0, 0, 0, 1, 1, 2, 3]) {
            0 => (format!("{prefix}the_{role}"), Some(role)),
            1 => (format!("{prefix}{role}"), None),
            2 => (format!("{prefix}no_{role}"), None),
            _ => continue,
        };
        fields.push(Declared { name, kind, count: None, role });
    }
    fields
}

fn other_fields(dice: &mut Dice) -> Vec<Declared> {
    let kinds = ["float", "angle", "rotation", "int", "bool", "text", "vec4", "colour", "entity", "any"];
    let declare = |index: usize| {
        let kind = dice.pick(&kinds);
        let has_count = kind != "text" && kind != "any" && dice.one_in(3);
        let name = format!("{}f{index}", dice.pick(&["", "gear.", "gear.inner.", "other."]));
        Declared { name, kind, count: has_count.then_some(3), role: None }
    };
    (0..4).map(declare).collect()
}

fn single_value(kind: &str, phase: f64, dice: &mut Dice) -> Json {
    let waves = |count: u32| (0..count).map(|axis| 2.0 * (phase + f64::from(axis)).sin()).collect::<Json>();
    match kind {
        _ if dice.one_in(40) => Json::Null,
        "float" | "angle" => json!(3.0 * phase),
        "vec2" => waves(2),
        "vec3" => waves(3),
        "rotation" | "vec4" | "colour" => waves(4),
        "int" => json!(dice.pick(&[-3, 70_001, i64::MIN])),
        "bool" => json!(dice.one_in(2)),
        "text" => json!(dice.pick(&["", NAME, "hi Annika!"])),
        "entity" => json!(dice.pick(&IDS)),
        _ => dice.pick(&[
            json!(NAME),
            json!(70_001),
            json!({ NAME: [1.5, null, u64::MAX], "70001": { "by": "annika \"é\"" } }),
            json!({ "$odd": [], NAME: false }),
        ]),
    }
}

fn value(fields: &[Declared], phase: f64, parent: Option<u64>, dice: &mut Dice) -> Json {
    let mut whole = json!({});
    for field in fields {
        let place = field.name.split('.').fold(&mut whole, |part, step| &mut part[step]);
        *place = match field.count {
            _ if field.role == Some("parent") => json!(parent),
            Some(_) if dice.one_in(8) => Json::Null,
            Some(count) => {
                (0..dice.pick(&[0, 1, count, count])).map(|_| single_value(field.kind, phase, dice)).collect()
            }
            None => single_value(field.kind, phase, dice),
        };
    }
    for path in ["/gear/inner", "/gear", "/other"] {
        if let Some(part) = whole.pointer_mut(path).filter(|_| dice.one_in(8)) {
            *part = Json::Null;
        }
    }
    whole
}

struct Game {
    config: kineo::Config,
    tracks: [(&'static str, Vec<Declared>); 2],
    /// Of the global track, and of the event.
    others: Vec<Declared>,
}

impl Game {
    fn new(dice: &mut Dice) -> Self {
        let tracks =
            ["a", "b"].map(|name| (name, pose_fields(dice).into_iter().chain(other_fields(dice)).collect::<Vec<_>>()));
        let others = other_fields(dice);

        let mut toml =
            format!("up = '{}'\nrecording.block_seconds = 0.7\n", dice.pick(&["x", "y", "z", "-x", "-y", "-z"]));
        let mut declare = |table: &str, settings: &[&str], fields: &[Declared]| {
            toml += &format!("[{table}]\n{}\n[{table}.fields]\n", dice.pick(settings));
            toml.extend(fields.iter().map(|field| field.toml(dice)));
        };
        for (name, fields) in &tracks {
            declare(&format!("tracks.{name}"), &["", "rate = 4", "sparse = true\nmax_gap = 0.35"], fields);
        }
        declare("tracks.state", &["global = true"], &others);
        declare("events.hit", &[""], &others);
        Game { config: toml.parse().unwrap(), tracks, others }
    }

    /// Returns two files, the second of which the first rolls over to.
    fn record(&self, dice: &mut Dice) -> kineo::Result<[Vec<u8>; 2]> {
        let mut recorder = Recorder::new(Vec::new(), &self.config)?;
        recorder.label(70_001, NAME, Some(ACCOUNT));
        let mut parents = IDS.map(|_| None);
        let mut first_file = Vec::new();
        for tick in 0..TICKS {
            let time = f64::from(tick) / 10.0;
            recorder.tick(time)?;
            if tick == TICKS * 2 / 3 {
                first_file = recorder.roll_over(Vec::new())?;
            }
            for parent in &mut parents {
                if tick == 0 || dice.one_in(10) {
                    *parent = Some(dice.pick(&IDS)).filter(|_| dice.one_in(2));
                }
            }

            // One id is in both tracks.
            for ((name, fields), cast) in self.tracks.iter().zip([0..4, 3..6]) {
                let row = |index: usize| {
                    let row = (IDS[index], value(fields, time + index as f64, parents[index], dice));
                    Some(row).filter(|_| !dice.one_in(12))
                };
                recorder.record(name, cast.filter_map(row).collect::<Vec<_>>())?;
            }
            recorder.record_global("state", &value(&self.others, time, None, dice))?;

            for _ in 0..dice.pick(&[0, 1, 2]) {
                let delay = dice.pick(&[0.0, 0.0, 0.1, 0.45, 0.9]);
                recorder.event_at(time - delay, "hit", &[], &value(&self.others, time, None, dice))?;
            }
            match dice.pick(&[0, 0, 0, 0, 0, 0, 1, 2]) {
                1 => recorder.chapter(&format!("{NAME} serves, {tick}"))?,
                2 => recorder.end_chapter(),
                _ => {}
            }
        }
        Ok([first_file, recorder.finish()?])
    }
}

thread_local! {
    /// Compiling the package to machine code takes longer than a case does.
    static SHARED: Rc<Luau> = Rc::new(Luau::new());
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::with_cases(32) })]
    #[test]
    fn any_game_plays_and_is_rewritten_alike(seed in any::<[u8; 32]>()) {
        let luau = SHARED.with(Rc::clone);
        let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &seed));
        let game = Game::new(&mut dice);
        let [first, rolled] = game.record(&mut dice)?;
        let open = |file: &[u8]| Replay::from_bytes(file).unwrap();

        let options = WriteOptions::default();
        let file = match dice.pick(&["first", "rolled", "filtered", "merged", "merged"]) {
            "first" => first,
            "rolled" => rolled,
            "filtered" => open(&first).clip(0.55, 2.05).write(Vec::new(), &options.track("a").rebase(true))?,
            _ => {
                let merge = Merge::default().with(open(&first), 0.0).with(open(&rolled), dice.pick(&[-2.03, 0.5]));
                merge.with(open(&first).clip(0.55, 1.3), dice.pick(&[0.0, 4.5])).write(Vec::new(), &options)?.0
            }
        };
        assert_plays_alike(&luau, &file, &[]);

        let replay = open(&file);
        let middle = [1, 3].map(|quarters| (replay.start() + replay.duration() * quarters / 4).seconds());
        let account = dice.pick(&[None, Some(ACCOUNT)]);
        let written = assert_rewrites_alike(&luau, &file, dice.pick(&[None, Some(middle)]), account);
        // The plain codec stores text as it is.
        let has_name = written.windows(NAME.len()).any(|bytes| bytes.eq_ignore_ascii_case(NAME.as_bytes()));
        let knows_name = !replay.names_of(ACCOUNT)?.is_empty();
        prop_assert!(!(account.is_some() && knows_name && has_name));
    }
}
