//! What the timeline shows of a span. A page asks for one span after another, once it has its first picture.

use kineo::Result;
use serde_json::{Value, json};

use super::Scene;
use super::thin::thinned;

impl Scene {
    /// No list is longer than `budget`.
    pub(crate) fn survey(&self, budget: usize) -> Result<Value> {
        let replay = &self.replay;
        let (paths, cuts) = self.paths(budget, &[])?;
        let mut gaps = Vec::new();
        for track in replay.schema().tracks() {
            for gap in replay.gaps(track.name())? {
                // A score that is recorded only when it changes leaves nothing out.
                if gap.lost || !track.is_global() {
                    gaps.push(json!([gap.from.micros(), gap.to.micros(), gap.lost]));
                }
            }
        }
        let gaps = thinned(gaps, budget);
        let events = self.event_marks(budget)?;
        let cuts = thinned(cuts.iter().map(|(time, id)| json!([time, id.to_string()])), budget);
        Ok(json!({ "paths": paths, "cuts": cuts, "gaps": gaps, "events": events, "damage": self.damage() }))
    }

    /// What has been found so far.
    pub(crate) fn damage(&self) -> Value {
        let describe = |damage: kineo::Damage| {
            let [from, to] = [damage.from, damage.to].map(|time| time.map(kineo::Time::micros));
            json!({ "from": from, "to": to, "text": damage.to_string() })
        };
        thinned(self.replay.damage(), 1000).into_iter().map(describe).collect()
    }
}
