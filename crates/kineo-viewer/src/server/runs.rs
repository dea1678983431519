//! The replays that a request is about, as its visitor has chosen to see them.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::http::StatusCode;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::library::Open;
use super::refusal::Refusal;
use super::request::{Answer, Request, json_bytes};
use crate::level::Level;
use crate::scene::choices::Choices;
use crate::scene::show::Show;
use crate::scene::{SECOND, Scene};

/// How many replays can play together.
pub const MOST_RUNS: usize = 8;
const LONGEST_OFFSET: i64 = 1_000_000 * SECOND;

pub(super) struct Runs<'a> {
    request: &'a Request,
    pub(super) opened: Vec<Open>,
    pub(super) offsets: Vec<i64>,
    pub(super) show: Show<'a>,
}

impl Request {
    pub(super) fn parsed<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, Refusal> {
        let parsed = self.text(name).map(serde_json::from_str).transpose();
        Ok(parsed.map_err(|error| Refusal::bad(format!("`{name}` is malformed: {error}")))?.unwrap_or_default())
    }

    /// Opens the replays that it names, if the visitor may watch them all.
    pub(super) fn runs(&self) -> Result<Runs<'_>, Refusal> {
        let library = &self.server.library;
        let mut rivals: Vec<String> = self.parsed("with")?;
        rivals.extend((1..=library.rivals.len()).map(|number| number.to_string()));
        if rivals.len() >= MOST_RUNS {
            return Err(Refusal::bad(format!("at most {MOST_RUNS} replays can play together")));
        }
        let mut offsets = self.parsed::<Option<Vec<i64>>>("offsets")?.unwrap_or_else(|| library.offsets.clone());
        offsets.resize(1 + rivals.len(), 0);
        if offsets.iter().any(|offset| !(-LONGEST_OFFSET..=LONGEST_OFFSET).contains(offset)) {
            return Err(Refusal::bad(format!("an offset may be up to {} s", LONGEST_OFFSET / SECOND)));
        }

        let choices: Choices = self.parsed("display")?;
        let scene = |open: &Open| {
            let mut scene = Scene::new(open.replay.clone(), &self.server.settings, &choices);
            scene.leash = self.leash.clone();
            scene
        };
        let first = library.watch(self.text("id").unwrap_or_default(), &self.visitor)?;
        let mut show = Show::new(scene(&first), offsets[0]);
        let mut opened = vec![first];
        for (id, &offset) in rivals.iter().zip(&offsets[1..]) {
            let open = library.watch(id, &self.visitor)?;
            show.add(scene(&open), offset);
            opened.push(open);
        }

        let runs = Runs { request: self, opened, offsets, show };
        if self.text("edition").is_some_and(|known| known != runs.edition()) {
            return Err(Refusal::new(StatusCode::CONFLICT, "changed", ""));
        }
        Ok(runs)
    }
}

impl Runs<'_> {
    /// The page sends this back, and loads afresh when it is refused.
    pub(super) fn edition(&self) -> String {
        self.opened.iter().map(|open| format!("{:x}", open.edition)).collect::<Vec<_>>().join("-")
    }

    /// Returns the first replay's level, if it has attached one.
    pub(super) fn level(&self) -> Option<Arc<Level>> {
        let Scene { replay, space, .. } = self.show.first();
        // A file that is still being written may attach its level later.
        let attachments = replay.attachments().len();
        let id = self.request.text("id");
        let key =
            format!("{:?}", (id, self.opened[0].edition, attachments, space.to_view, space.flat, space.tolerance));
        Level::is_attached(replay).then(|| self.request.server.caches.level(key, || Level::read(replay, space)))
    }

    /// Answers with the result of some work, which is done once for all who ask the same of the same replays.
    pub(super) fn cached<T: Serialize>(&self, route: &str, work: impl FnOnce() -> kineo::Result<T>) -> Answer {
        let query: BTreeMap<_, _> = self.request.query.iter().collect();
        let growth: Vec<_> = self.opened.iter().map(|open| (open.replay.end(), open.replay.is_finished())).collect();
        let key = format!("{route} {} {growth:?} {query:?}", self.edition());
        let body = self.request.server.caches.answer(key, || serde_json::to_vec(&work()?).map_err(Refusal::failed));
        json_bytes(body?)
    }
}
