//! What the timeline shows of a span. A page asks for one span after another, once it has its first picture.

use std::collections::BTreeMap;

use kineo::Result;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::Scene;
use super::events::in_order;
use super::paths::Path;
use super::show::{Id, Show};
use super::thin::{Thinned, thinned};

const MOST_LOSSES: usize = 1000;
/// Of each track. They tell the page how much health fills a bar.
const MOST_HEALTHS: usize = 61;

#[derive(Default, Serialize)]
pub(crate) struct Survey {
    paths: Vec<Path>,
    cuts: Vec<(i64, Id)>,
    /// Each one's ends, and whether its frames were lost.
    gaps: Vec<(i64, i64, bool)>,
    events: Vec<Vec<Json>>,
    /// By track.
    healths: Vec<(usize, Vec<f64>)>,
    /// Whether any frame could be read.
    has_frames: bool,
    damage: Json,
}

impl Show<'_> {
    /// No list is longer than `budget`.
    pub(crate) fn survey(&self, from: i64, to: i64, budget: usize) -> Result<Survey> {
        let budget = budget / self.scenes.len();
        let (mut survey, mut events) = (Survey::default(), Vec::new());
        for scene in self.between(from, to) {
            scene.add_paths(&mut survey, budget)?;
            scene.add_gaps(&mut survey, budget)?;
            events.extend(scene.event_marks(budget)?);
        }
        survey.events = in_order(events);
        survey.damage = self.damage();
        Ok(survey)
    }

    /// What has been found so far: how many losses, and as many of them as fit.
    pub(crate) fn damage(&self) -> Json {
        let mut all = Vec::new();
        for scene in &self.scenes {
            all.extend(scene.replay.damage().into_iter().map(|loss| (scene.run, loss)));
        }
        let count = all.len();
        let losses = thinned(all, MOST_LOSSES).into_iter().map(|(run, loss)| {
            let [from, to] = [loss.from, loss.to].map(|time| time.map(|time| run.page_time(time)));
            json!({ "from": from, "to": to, "text": loss.to_string() })
        });
        json!({ "count": count, "losses": losses.collect::<Json>() })
    }
}

impl Scene<'_> {
    fn add_paths(&self, survey: &mut Survey, budget: usize) -> Result<()> {
        let mut healths = BTreeMap::<usize, Thinned<f64>>::new();
        let (paths, cuts) = self.paths_noting(budget, &[], |step| {
            if let Some(health) = step.pose.health.filter(|&health| health > 0.0) {
                healths.entry(step.track).or_default().offer_within(MOST_HEALTHS, health);
            }
        })?;
        survey.paths.extend(paths);
        survey.cuts.extend(thinned(cuts.into_iter().map(|(time, id)| (time, self.run.id(id))), budget));
        survey
            .healths
            .extend(healths.into_iter().map(|(track, some)| (self.run.first_track + track, some.into_items())));
        Ok(())
    }

    fn add_gaps(&self, survey: &mut Survey, budget: usize) -> Result<()> {
        let mut gaps = Vec::new();
        for track in self.replay.schema().tracks() {
            // A score that is recorded only when it changes leaves nothing out.
            let shown = self.gaps(track)?.into_iter().filter(|&(.., lost)| lost || !track.is_global());
            gaps.extend(shown.map(|(from, to, lost)| (self.run.page_time(from), self.run.page_time(to), lost)));
            survey.has_frames = survey.has_frames || self.replay.frames(track.name())?.any(|frame| frame.is_ok());
        }
        survey.gaps.extend(thinned(gaps, budget));
        Ok(())
    }
}
