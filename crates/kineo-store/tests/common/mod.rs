//! Replays to store, and the suite that every store passes.

use std::io::{Read, Seek, SeekFrom};
use std::time::{Duration, SystemTime};

use kineo::{Recorder, Value};
use kineo_store::*;

/// Bytes that do not compress.
pub(crate) fn noise(size: usize, seed: u64) -> Vec<u8> {
    let mut state = seed;
    let next = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 56) as u8
    };
    (0..size).map(next).collect()
}

/// A second of play by some accounts, each named after its account and saying so.
pub(crate) fn round(accounts: &[&str], change: impl FnOnce(&mut Recorder<Vec<u8>>)) -> Vec<u8> {
    let config = "tracks.players.fields = { x = { kind = 'float', tolerance = 0.01 }, says = { kind = 'text' } }";
    let mut recorder = Recorder::new(Vec::new(), &config.parse().unwrap()).unwrap();
    let sayings: Vec<_> = accounts.iter().map(|account| format!("I am Sir{account}")).collect();
    for (id, account) in (1..).zip(accounts) {
        recorder.label(id, &format!("Sir{account}"), Some(account));
    }
    for time in [0.0, 0.5, 1.0] {
        recorder.tick(time).unwrap();
        let rows = (1..).zip(&sayings).map(|(id, saying)| (id, [Value::Float(time), Value::Text(saying)]));
        recorder.record_values("players", rows).unwrap();
    }
    change(&mut recorder);
    recorder.finish().unwrap()
}

pub(crate) fn bulky(size: usize, seed: u64) -> Vec<u8> {
    round(&["ann"], |recorder| recorder.attach("noise", noise(size, seed)).unwrap())
}

pub(crate) fn keys(store: &impl Store, prefix: &str) -> Vec<String> {
    let mut keys: Vec<_> = store.list(prefix).unwrap().into_iter().map(|listed| listed.key).collect();
    keys.sort();
    keys
}

pub(crate) const AWKWARD: [&str; 14] = [
    "../../escape",
    "..",
    ".",
    "/etc/passwd",
    "a\\b",
    "'; DROP TABLE entries; --",
    "\") || id.startsWith(\"",
    "%_*",
    "Ünï 日本語 🎮",
    "a@latest?x=1#y",
    "nul\0byte\n",
    "Case",
    "case",
    "-",
];

/// `open` gives another handle on one store, which is empty at first.
pub(crate) fn conformance<S: Store + 'static>(open: impl Fn() -> S + Sync) {
    values_and_conditions(&open());
    listing(&open());
    let store = open();
    for key in AWKWARD.into_iter().filter(|key| !["case", "-"].contains(key)).chain(["", &"k".repeat(51)]) {
        assert!(matches!(store.get(key), Err(Error::Usage(_))), "{key:?}");
        assert!(matches!(store.put(key, b"x", &Condition::Always), Err(Error::Usage(_))), "{key:?}");
        assert!(matches!(store.delete(key), Err(Error::Usage(_))), "{key:?}");
    }
    no_update_is_lost(&open);
    assert_eq!(keys(&store, ""), [""; 0]);
    names_stay_data(&Archive::new(open()).unwrap(), &Archive::new(open()).unwrap());
}

fn values_and_conditions(store: &impl Store) {
    let (key, started) = (&*"k".repeat(50), SystemTime::now() - Duration::from_secs(5));
    assert!(store.get(key).unwrap().is_none() && store.open(key).unwrap().is_none());
    store.delete(key).unwrap();
    assert!(store.put(key, b"", &Condition::Absent).unwrap());
    assert!(!store.put(key, b"second", &Condition::Absent).unwrap());
    let first = store.get(key).unwrap().unwrap();
    assert!(first.bytes.is_empty() && first.modified > started);

    let (stale, value) = (Condition::Version(first.version), noise(3000, 1));
    assert!(store.put(key, &value, &stale).unwrap());
    assert!(!store.put(key, &noise(3000, 2), &stale).unwrap());
    let second = store.get(key).unwrap().unwrap();
    assert_eq!(second.bytes, value);
    let (mut reader, mut tail) = (store.open(key).unwrap().unwrap(), Vec::new());
    assert_eq!(reader.seek(SeekFrom::End(-100)).unwrap(), 2900);
    reader.read_to_end(&mut tail).unwrap();
    assert_eq!(tail, value[2900..]);

    store.sweep(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert_eq!(store.get(key).unwrap().unwrap().bytes, value);
    let deletions = [(key, stale), (key, Condition::Version(second.version.clone())), ("absent", Condition::Always)];
    assert_eq!(store.delete_if(&deletions).unwrap(), [false, true, true]);
    assert!(!store.put(key, b"gone", &Condition::Version(second.version)).unwrap());
    assert!(store.get(key).unwrap().is_none());
}

fn listing(store: &impl Store) {
    let all = ["a", "a-1", "a-2", "ab", "b"];
    all.iter().for_each(|key| assert!(store.put(key, b"one", &Condition::Always).unwrap()));
    assert_eq!(
        (keys(store, ""), keys(store, "a-"), keys(store, "c")),
        (all.map(String::from).into(), vec!["a-1".into(), "a-2".into()], vec![])
    );
    let before = store.list("b").unwrap().remove(0).stamp;
    store.put("b", b"two", &Condition::Always).unwrap();
    assert!(before.is_none() || before != store.list("b").unwrap().remove(0).stamp);
    all.iter().for_each(|key| store.delete(key).unwrap());
}

fn no_update_is_lost<S: Store>(open: &(impl Fn() -> S + Sync)) {
    std::thread::scope(|scope| {
        for writer in 0..4 {
            scope.spawn(move || {
                let store = open();
                for mark in (0..8).map(|count| 8 * writer + count) {
                    loop {
                        let (mut marks, condition) = match store.get("marks").unwrap() {
                            Some(object) => (object.bytes, Condition::Version(object.version)),
                            None => (vec![255; 600], Condition::Absent),
                        };
                        marks.push(mark);
                        if store.put("marks", &marks, &condition).unwrap() {
                            break;
                        }
                    }
                }
            });
        }
    });
    let mut marks = open().get("marks").unwrap().unwrap().bytes.split_off(600);
    marks.sort();
    assert_eq!(marks, Vec::from_iter(0..32));
    open().delete("marks").unwrap();
}

fn names_stay_data(writer: &Archive, reader: &Archive) {
    let replays =
        AWKWARD.map(|name| round(&[name], |recorder| _ = recorder.metadata_mut().set("map", name).add_tag(name)));
    for (name, replay) in AWKWARD.iter().zip(&replays) {
        writer.put_as(name, replay).unwrap();
        writer.submit(name, None, name, 1.0, replay).unwrap();
        writer.report(replay, name, name, name).unwrap();
    }
    assert_eq!(reader.sync().unwrap().read, 3 * 14);
    for (name, replay) in AWKWARD.iter().zip(&replays) {
        let count = |query: Query| reader.search(&query).unwrap().entries.len();
        assert_eq!(&reader.get(name).unwrap(), replay);
        assert_eq!(reader.replay(name).unwrap().1.metadata().get("map"), Some(*name));
        assert_eq!((count(Query::new().participant(name)), count(Query::new().accused(name))), (3, 1), "{name:?}");
        assert_eq!(count(Query::new().tag(name).map(name)), if name.eq_ignore_ascii_case("case") { 6 } else { 3 });
        assert_eq!(reader.board(name, 0, 10).unwrap().len(), 1);
    }
    let mut boards = AWKWARD.map(String::from);
    boards.sort();
    assert_eq!(reader.boards().unwrap(), boards);
    AWKWARD.iter().for_each(|name| assert_eq!(reader.erase(name).unwrap().removed.len(), 2));
    assert_eq!(writer.sync().unwrap().dropped, 2 * 14);
}
