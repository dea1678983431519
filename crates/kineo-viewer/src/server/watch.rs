//! The routes about the replays that are being watched. Each ends its work if its visitor leaves.

use axum::http::header;
use axum::response::IntoResponse;
use kineo::{Replay, WriteOptions};
use serde_json::json;

use super::access::Visitor;
use super::browse::described;
use super::refusal::Refusal;
use super::request::{Answer, Request, json};
use crate::level::{self, Level};
use crate::scene::events::{Search, in_order};
use crate::scene::evidence::Suspect;
use crate::scene::frames::Batch;
use crate::scene::show::{Id, Show};
use crate::scene::{SECOND, Scene};

const MOST_PICTURES: usize = 60;
const LONGEST_STRETCH: i64 = 30 * SECOND;
const LONGEST_EVIDENCE: i64 = 60 * SECOND;
const LONGEST_CLIP: i64 = 1800 * SECOND;
const MOST_TRAIL_POINTS: usize = 12_000;
const MOST_SURVEY_SPANS: i64 = 500;
const SHORTEST_SURVEY_SPAN: i64 = 120 * SECOND;
/// Of a whole survey, and of one span.
const SURVEY_BUDGETS: (i64, i64) = (120_000, 20_000);
const MOST_EVENTS_LISTED: usize = 100_000;
const MOST_SEARCH_WORDS: usize = 16;
const BINARY: (header::HeaderName, &str) = (header::CONTENT_TYPE, "application/octet-stream");

fn survey_span(show: &Show) -> i64 {
    (show.end().saturating_sub(show.start()) / MOST_SURVEY_SPANS + 1).max(SHORTEST_SURVEY_SPAN)
}

impl Request {
    fn span(&self, longest: i64) -> Result<(i64, i64), Refusal> {
        let (from, to): (i64, i64) = (self.required("from")?, self.required("to")?);
        if !(0..=longest).contains(&to.saturating_sub(from)) {
            return Err(Refusal::bad(format!("the span must be from 0 to {} s long", longest / SECOND)));
        }
        Ok((from, to))
    }

    fn track<'a, 'b>(&self, show: &'a Show<'b>) -> Result<(&'a Scene<'b>, usize), Refusal> {
        show.track(self.required("track")?).ok_or_else(|| Refusal::bad("there is no such track"))
    }
}

pub(super) fn replay(request: &Request) -> Answer {
    let runs = request.runs()?;
    let each = runs.opened.iter().zip(&runs.show.scenes).zip(&runs.offsets).map(|((open, scene), offset)| {
        let entry = open.entry.as_ref().map(described);
        json!({ "name": open.name, "entry": entry, "start": scene.start(), "end": scene.end(), "offset": offset })
    });
    let mut outline = runs.show.outline();
    outline["runs"] = each.collect();
    outline["edition"] = runs.edition().into();
    outline["survey_span"] = survey_span(&runs.show).into();
    let replay = &runs.show.first().replay;
    outline["has_level"] = Level::is_attached(replay).into();
    outline["has_other_meshes"] = replay.attachments().any(|name| name.to_lowercase().ends_with(".glb")).into();
    json(outline)
}

pub(super) fn level(request: &Request) -> Answer {
    let level = request.runs()?.level().unwrap_or_default();
    let Level { mesh, boxes, error, .. } = &*level;
    json(json!({ "boxes": boxes, "triangles": mesh.triangles.len(), "origin": mesh.origin, "error": error }))
}

pub(super) fn triangles(request: &Request) -> Answer {
    Ok(([BINARY], request.runs()?.level().unwrap_or_default().mesh.to_bytes()).into_response())
}

pub(super) fn frames(request: &Request) -> Answer {
    let runs = request.runs()?;
    let batch = Batch {
        from: request.required("time")?,
        step: request.optional("step")?.unwrap_or(0),
        count: request.optional("count")?.unwrap_or(1),
        is_unbroken: request.optional("unbroken")?.unwrap_or(false),
        selected: request.optional("entity")?,
    };
    if !(1..=MOST_PICTURES).contains(&batch.count) || !(0..=SECOND).contains(&batch.step) {
        return Err(Refusal::bad(format!("ask for 1 to {MOST_PICTURES} frames, at most a second apart")));
    }
    let level = batch.selected.and_then(|_| runs.level());
    json(serde_json::to_string(&runs.show.frames(&batch, level.as_deref())?).map_err(Refusal::failed)?)
}

/// The time of the next or last recorded frame, of one track or of any.
pub(super) fn step(request: &Request) -> Answer {
    let show = request.runs()?.show;
    let (time, backwards): (i64, _) = (request.required("time")?, request.optional("backwards")?.unwrap_or(false));
    let wanted: Option<usize> = request.optional("track")?;
    if wanted.is_some() {
        request.track(&show)?;
    }
    let mut times = Vec::new();
    for scene in &show.scenes {
        for (index, track) in scene.replay.schema().tracks().iter().enumerate() {
            if wanted.is_none_or(|wanted| wanted == scene.run.first_track + index) {
                let mut player = scene.player();
                player.seek(scene.run.own_time(time));
                let found =
                    if backwards { player.previous_frame(track.name()) } else { player.next_frame(track.name()) };
                times.extend(found?.map(|found| scene.run.page_time(found)));
            }
        }
    }
    json(json!(if backwards { times.into_iter().max() } else { times.into_iter().min() }))
}

pub(super) fn paths(request: &Request) -> Answer {
    let show = request.runs()?.show;
    let (from, to) = request.span(LONGEST_STRETCH)?;
    let only: Option<Id> = request.optional("entity")?;
    let chosen = Vec::from_iter(only.map(|id| id.own));
    let mut paths = Vec::new();
    for scene in show.between(from, to).filter(|scene| only.is_none_or(|id| id.run == scene.run.index)) {
        paths.extend(scene.paths(MOST_TRAIL_POINTS / show.scenes.len(), &chosen)?.0);
    }
    json(json!(paths))
}

pub(super) fn motion(request: &Request) -> Answer {
    let show = request.runs()?.show;
    let ((from, to), (scene, track)) = (request.span(LONGEST_STRETCH)?, request.track(&show)?);
    json(json!(scene.motion(track, request.required::<Id>("entity")?.own, from, to)?))
}

pub(super) fn events(request: &Request) -> Answer {
    let show = request.runs()?.show;
    let (from, to) = request.span(LONGEST_STRETCH)?;
    let mut rows = Vec::new();
    for scene in show.between(from, to) {
        rows.extend(scene.events()?);
    }
    json(json!(in_order(rows)))
}

pub(super) fn kinds(request: &Request) -> Answer {
    let runs = request.runs()?;
    runs.cached("kinds", || runs.show.event_kinds())
}

pub(super) fn find(request: &Request) -> Answer {
    let show = request.runs()?.show;
    let words = request.text("words").unwrap_or_default().split_whitespace().take(MOST_SEARCH_WORDS);
    let search = Search {
        words: words.map(str::to_lowercase).collect(),
        kind: request.optional("kind")?,
        except: request.parsed("except")?,
        from: request.optional("from")?.unwrap_or(show.start()),
        skip: request.optional("skip")?.unwrap_or(0),
    };
    if search.skip > MOST_EVENTS_LISTED {
        return Err(Refusal::bad(format!("a list may have {MOST_EVENTS_LISTED} events; start it later")));
    }
    let (events, more) = show.find_events(&search)?;
    json(json!({ "events": events, "more": more }))
}

pub(super) fn survey(request: &Request) -> Answer {
    let runs = request.runs()?;
    let show = &runs.show;
    let (from, to) = request.span(survey_span(show))?;
    let spans = show.end().saturating_sub(show.start()).max(0) / survey_span(show) + 1;
    let budget = (SURVEY_BUDGETS.0 / spans).min(SURVEY_BUDGETS.1);
    runs.cached("survey", || show.survey(from, to, budget as usize))
}

pub(super) fn evidence(request: &Request) -> Answer {
    let runs = request.runs()?;
    let ((from, to), (scene, track)) = (request.span(LONGEST_EVIDENCE)?, request.track(&runs.show)?);
    let suspect = Suspect { track, id: request.required::<Id>("entity")?.own, account: request.text("account") };
    let level = runs.level();
    // What was found while the level could not be fetched must not outlast that.
    let route = format!("evidence {:?}", level.as_deref().map(Level::size));
    runs.cached(&route, || scene.evidence(&suspect, level.as_deref(), from, to))
}

pub(super) fn race(request: &Request) -> Answer {
    let (runs, chosen) = (request.runs()?, request.optional("entity")?);
    let holders: Vec<_> =
        runs.opened.iter().map(|open| Some(open.entry.as_ref()?.best.as_ref()?.account.as_str())).collect();
    runs.cached("race", || runs.show.race(&holders, chosen))
}

/// Of the first replay.
pub(super) fn clip(request: &Request) -> Answer {
    Refusal::unless(request.visitor.may.clip)?;
    let show = request.runs()?.show;
    let (from, to) = request.span(LONGEST_CLIP)?;
    let replay = show.first().between(from, to).replay;
    let options = without_private(&replay, &request.visitor).unwrap_or_default();
    let written = replay.write(request.leash.writer(), &options);
    // A visitor's leaving is no failure of the store.
    request.leash.check()?;
    let headers = [BINARY, (header::CONTENT_DISPOSITION, "attachment; filename=clip.kineo")];
    Ok((headers, written?.bytes).into_response())
}

/// How to write a replay without the attachments that a visitor may not have, if it has any. The page shows only the
/// level. A chat log or a game's notes are for staff.
pub(super) fn without_private(replay: &Replay, visitor: &Visitor) -> Option<WriteOptions> {
    let is_level = |name| matches!(name, level::BOXES | level::MESHES);
    let mut private = replay.attachments().filter(|&name| !is_level(name) && !visitor.may.watch_all).peekable();
    private.peek()?;
    Some(private.fold(WriteOptions::default(), WriteOptions::without_attachment))
}
