//! A failure at every step of every change.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use kineo_store::*;

use crate::common::*;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Failure {
    Refused,
    /// The step takes effect, and an error comes back.
    Applied,
    /// As that, but the store retries and finds its own first try in the way.
    AppliedThenRetried,
    /// This step and all after it fail, as when the process dies.
    Crash,
    AppliedThenCrash,
}

struct Failing {
    inner: Memory,
    steps: Arc<AtomicUsize>,
    at: usize,
    failure: Failure,
}

impl Failing {
    fn step<T>(&self, work: impl Fn(&Memory) -> Result<T>) -> Result<T> {
        let (step, error) = (self.steps.fetch_add(1, Ordering::Relaxed), Error::Store("injected".into()));
        match self.failure {
            Failure::Applied | Failure::AppliedThenCrash if step == self.at => work(&self.inner).and(Err(error)),
            Failure::AppliedThenRetried if step == self.at => work(&self.inner).and_then(|_| work(&self.inner)),
            Failure::Refused if step == self.at => Err(error),
            Failure::Crash | Failure::AppliedThenCrash if step >= self.at => Err(error),
            _ => work(&self.inner),
        }
    }
}

impl Store for Failing {
    fn get(&self, key: &str) -> Result<Option<Object>> {
        self.step(|store| store.get(key))
    }

    fn put(&self, key: &str, bytes: &[u8], condition: &Condition) -> Result<bool> {
        self.step(|store| store.put(key, bytes, condition))
    }

    fn delete(&self, key: &str) -> Result<()> {
        self.step(|store| store.delete(key))
    }

    fn list(&self, prefix: &str) -> Result<Vec<Listed>> {
        self.step(|store| store.list(prefix))
    }
}

/// Runs `change` with each failure at each step, on small chunks and on whole values. `check` gets a healthy view of the
/// store and whether the change reported success. After a sweep, nothing may be left that no replay needs.
fn at_every_step(
    set_up: impl Fn(&Chunked<Memory>),
    change: impl Fn(Chunked<Failing>) -> bool,
    check: impl Fn(Chunked<Memory>, bool),
) {
    use Failure::*;
    for (failure, limit) in [Refused, Applied, AppliedThenRetried, Crash, AppliedThenCrash]
        .into_iter()
        .flat_map(|it| [(it, 200), (it, 9999)])
    {
        for at in 0.. {
            let (inner, steps) = (Memory::default(), Arc::<AtomicUsize>::default());
            let healthy = || Chunked::new(inner.clone()).with_limit(limit);
            set_up(&healthy());
            let succeeded = change(
                Chunked::new(Failing { inner: inner.clone(), steps: steps.clone(), at, failure }).with_limit(limit),
            );
            let was_reached = steps.load(Ordering::Relaxed) > at;
            assert!(succeeded || (was_reached && failure != AppliedThenRetried), "{failure:?} at step {at}");
            check(healthy(), succeeded);

            std::thread::sleep(Duration::from_millis(2));
            let mut settings = Settings::default();
            settings.sweep_after = Duration::ZERO;
            let archive = Archive::new(healthy()).unwrap().with_settings(settings);
            archive.prune().unwrap();
            check(healthy(), succeeded);
            let entries = archive.search(&Query::new()).unwrap().entries;
            entries.iter().for_each(|entry| _ = archive.get(&entry.id).unwrap());
            assert_eq!(keys(&healthy(), "b-").len(), entries.len(), "{failure:?} at step {at}");
            keys(&healthy(), "").iter().for_each(|key| healthy().delete(key).unwrap());
            assert_eq!(keys(&inner, ""), [""; 0], "{failure:?} at step {at}");
            if !was_reached {
                assert!(at >= 2);
                break;
            }
        }
    }
}

fn archive(store: impl Store + 'static) -> Archive {
    Archive::new(store).unwrap().with_player_indexes()
}

fn read(store: Chunked<Memory>, id: &str) -> Option<Vec<u8>> {
    match archive(store).get(id) {
        Err(Error::NoSuchReplay(_)) => None,
        other => Some(other.unwrap()),
    }
}

#[test]
fn a_reader_gets_the_old_replay_or_the_new() {
    let (first, second) = (Some(bulky(300, 1)), Some(bulky(500, 2)));
    for (old, new) in [(&None, &first), (&first, &second), (&first, &first), (&first, &None)] {
        at_every_step(
            |store| old.iter().for_each(|replay| _ = archive(store.clone()).put_as("x", replay).unwrap()),
            |store| match new {
                Some(replay) => archive(store).put_as("x", replay).is_ok(),
                None => archive(store).remove("x").is_ok(),
            },
            |store, succeeded| {
                let found = read(store, "x");
                assert!(found == *new || (found == *old && !succeeded));
            },
        );
    }
}

#[test]
fn a_reader_gets_the_old_chunks_or_the_new() {
    let (old, new) = (noise(500, 1), noise(700, 2));
    at_every_step(
        |store| _ = store.put("x", &old, &Condition::Always).unwrap(),
        |store| store.put("x", &new, &Condition::Always).is_ok() && store.sweep(SystemTime::UNIX_EPOCH).is_ok(),
        |store, succeeded| {
            let found = store.get("x").unwrap().unwrap().bytes;
            assert!(found == new || (found == old && !succeeded));
        },
    );
}

#[test]
fn a_best_score_never_parts_from_its_replay() {
    let runs = [bulky(100, 0), bulky(100, 1)];
    at_every_step(
        |store| _ = archive(store.clone()).submit("laps", None, "ann", 0.0, &runs[0]).unwrap(),
        |store| archive(store).submit("laps", None, "ann", 1.0, &runs[1]).is_ok_and(|submitted| submitted.kept),
        |store, succeeded| {
            let best = archive(store.clone()).best("laps", "ann").unwrap().unwrap();
            assert!(read(store, &best.id).unwrap() == runs[best.score.unwrap() as usize]);
            assert!(best.score == Some(1.0) || !succeeded);
        },
    );
}

#[test]
fn an_interrupted_erasure_can_be_finished_and_leaves_no_name_in_any_key() {
    at_every_step(
        |store| {
            let archive = archive(store.clone());
            let own = round(&["ann"], |recorder| recorder.label(1, "Nan", Some("ann")));
            archive.put_as("0-own", &own).unwrap();
            archive.put_as("shared", &round(&["ann", "bob"], |_| {})).unwrap();
            archive.report(&round(&[], |_| {}), "bob", "cy", "worse than Nan").unwrap();
        },
        |store| archive(store).erase("ann").is_ok(),
        |store, succeeded| {
            if !succeeded {
                archive(store.clone()).erase("ann").unwrap();
            }
            assert!(read(store.clone(), "0-own").is_none() && read(store.clone(), "shared").is_some());
            for key in keys(&store, "") {
                let value = String::from_utf8_lossy(&store.get(&key).unwrap().unwrap().bytes).into_owned();
                assert!(!value.contains("Sirann") && !value.contains("Nan"), "{key}");
            }
        },
    );
}
