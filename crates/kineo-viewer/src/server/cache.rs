//! The results of long work, kept for the next visitor. A route looks here only after it has checked who is asking.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use axum::body::Bytes;

use super::library::lock;
use crate::level::Level;

const MOST_ANSWER_BYTES: usize = 24_000_000;
const MOST_TRIANGLES: usize = 600_000;
const MOST_ITEMS: usize = 2000;

/// The most recently used item is last. Each has its key and its weight.
pub(super) struct Cache<T>(Mutex<VecDeque<(String, usize, T)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Cache(Mutex::default())
    }
}

impl<T: Clone> Cache<T> {
    fn get(&self, key: &str) -> Option<T> {
        let mut items = lock(&self.0);
        let index = items.iter().position(|(known, ..)| known == key)?;
        let item = items.remove(index)?;
        let value = item.2.clone();
        items.push_back(item);
        Some(value)
    }

    fn put(&self, key: String, weight: usize, value: T, most: usize) {
        let mut items = lock(&self.0);
        items.retain(|(known, ..)| *known != key);
        items.push_back((key, weight, value));
        let mut total: usize = items.iter().map(|(_, weight, _)| weight).sum();
        while items.len() > MOST_ITEMS || (total > most && items.len() > 1) {
            total -= items.pop_front().map_or(0, |(_, weight, _)| weight);
        }
    }
}

#[derive(Default)]
pub(super) struct Caches {
    answers: Cache<Bytes>,
    levels: Cache<Arc<Level>>,
    /// A small file can describe a large level, so only one is read at a time.
    reading_level: Mutex<()>,
}

impl Caches {
    pub(super) fn answer<E>(&self, key: String, work: impl FnOnce() -> Result<Vec<u8>, E>) -> Result<Bytes, E> {
        if let Some(known) = self.answers.get(&key) {
            return Ok(known);
        }
        let answer = Bytes::from(work()?.into_boxed_slice());
        let weight = key.len() + answer.len();
        self.answers.put(key, weight, answer.clone(), MOST_ANSWER_BYTES);
        Ok(answer)
    }

    pub(super) fn level(&self, key: String, read: impl FnOnce() -> Level) -> Arc<Level> {
        if let Some(known) = self.levels.get(&key) {
            return known;
        }
        let _turn = lock(&self.reading_level);
        self.levels.get(&key).unwrap_or_else(|| {
            let level = Arc::new(read());
            if !level.is_incomplete {
                self.levels.put(key, level.size(), Arc::clone(&level), MOST_TRIANGLES);
            }
            level
        })
    }
}

#[test]
fn the_least_recently_used_goes_first() {
    let cache = Cache::default();
    cache.put("a".into(), 4, 1, 10);
    cache.put("b".into(), 4, 2, 10);
    assert_eq!(cache.get("a"), Some(1));
    cache.put("c".into(), 4, 3, 10);
    assert_eq!(["a", "b", "c"].map(|key| cache.get(key)), [Some(1), None, Some(3)]);
}
