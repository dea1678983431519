//! `kineo clip`.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use kineo::{Replay, Time, WriteOptions};

use super::rewrite::{Job, Rewrite};
use crate::arguments::{self, MetadataChanges, Resources};
use crate::files;
use crate::terminal::note;

#[derive(Args)]
pub(crate) struct Clip {
    #[command(flatten)]
    job: Job,
    /// The first time to keep, in seconds on the replay's clock [default: its start]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = arguments::seconds)]
    from: Option<f64>,
    /// The last time to keep [default: its end]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = arguments::seconds)]
    to: Option<f64>,
    /// Move all times, so that the clip starts at 0
    #[arg(long)]
    rebase: bool,
    #[command(flatten)]
    metadata: MetadataChanges,
    #[command(flatten)]
    filter: Filter,
}

#[derive(Args)]
#[command(next_help_heading = "Filters, which also leave out other people's names and the attachments")]
struct Filter {
    /// Keep only this chapter; `kineo info` lists them
    #[arg(long, value_name = "NAME")]
    chapter: Option<String>,
    /// Keep only this track, and the events of its entities; give it again for more
    #[arg(long = "track", value_name = "NAME")]
    tracks: Vec<String>,
    /// Keep only this entity, its events and its parents' poses; give an id or a label, and again for more
    #[arg(long = "entity", value_name = "ID")]
    entities: Vec<String>,
    /// Keep only this kind of event; give it again for more
    #[arg(long = "event", value_name = "KIND")]
    events: Vec<String>,
    /// Keep this attachment in spite of a filter; give it again for more
    #[arg(long = "keep-attachment", value_name = "NAME")]
    attachments: Vec<String>,
}

impl Clip {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let from = self.from.unwrap_or(f64::NEG_INFINITY);
        let to = self.to.unwrap_or(f64::INFINITY);
        ensure!(from <= to, "--from {from} is after --to {to}");

        let mut left_out = Vec::new();
        let written = self.job.run(resources, &[], |replay, options| {
            left_out = self.filter.attachments_left_out(&replay);
            self.plan(&replay, options, from.into(), to.into()).with_context(|| files::name(&self.job.file))
        })?;
        for name in left_out {
            note(format_args!("The attachment `{name}` is left out; --keep-attachment would keep it."));
        }
        written.warn_of_damage(&self.job.file);
        written.announce()
    }

    fn plan(&self, replay: &Replay, options: WriteOptions, from: Time, to: Time) -> Result<Rewrite> {
        let (start, end) = (replay.start(), replay.end());
        ensure!(start <= to && end >= from, "it runs from {start} s to {end} s, so that span holds nothing");
        // A rolled file may have late events from before its start, which any span would leave out.
        let has_span = self.from.is_some() || self.to.is_some();
        let mut clip = if has_span { replay.clip(from, to) } else { replay.clone() };
        if let Some(name) = &self.filter.chapter {
            clip = chapter_within(&clip, replay, name)?;
        }
        self.metadata.apply(clip.metadata_mut());

        let shift = if self.rebase { clip.start().micros() } else { 0 };
        let [start, end] = [clip.start(), clip.end()].map(|time| Time::from_micros(time.micros() - shift));
        let options = self.filter.apply(&clip, options)?.rebase(self.rebase);
        Ok(Rewrite { replay: clip, options, span: (start, end) })
    }
}

/// Returns the part of a chapter that is in `clip`, which is a span of `whole`.
fn chapter_within(clip: &Replay, whole: &Replay, name: &str) -> Result<Replay> {
    let find = |replay: &Replay| replay.chapters().into_iter().find(|chapter| chapter.name == name);
    match (find(clip), find(whole)) {
        (Some(_), _) => Ok(clip.chapter(name)?),
        (None, Some(kineo::Chapter { start, end, .. })) => {
            bail!("chapter `{name}` runs from {start} s to {end} s, so that span holds none of it")
        }
        // This fails, and suggests the nearest name.
        (None, None) => Ok(whole.chapter(name)?),
    }
}

impl Filter {
    fn is_set(&self) -> bool {
        self.chapter.is_some() || [&self.tracks, &self.entities, &self.events].iter().any(|list| !list.is_empty())
    }

    fn attachments_left_out(&self, replay: &Replay) -> Vec<String> {
        let names = replay.attachments().map(String::from);
        names.filter(|name| self.is_set() && !self.attachments.contains(name)).collect()
    }

    fn apply(&self, replay: &Replay, mut options: WriteOptions) -> Result<WriteOptions> {
        if let Some(name) = &self.chapter {
            options = options.chapter(name);
        }
        for name in &self.tracks {
            options = options.track(name);
        }
        for entity in &self.entities {
            options = options.entity(entity_id(replay, entity)?);
        }
        for kind in &self.events {
            options = options.event(kind);
        }
        for name in &self.attachments {
            options = options.with_attachment(name);
        }
        Ok(options)
    }
}

/// Takes a label as well as an id, because someone who packed a table of names has never seen their ids.
pub(super) fn entity_id(replay: &Replay, entity: &str) -> Result<u64> {
    if let Ok(id) = entity.parse() {
        return Ok(id);
    }
    let earlier = replay.earlier_labels().map(|(id, label, _)| (id, label));
    let named = earlier.chain(replay.labels()).filter(|(_, label)| label.name == entity);
    let ids: BTreeSet<u64> = named.map(|(id, _)| id).collect();
    match Vec::from_iter(ids)[..] {
        [id] => Ok(id),
        [] => bail!("no entity has the label `{entity}`; `kineo info` lists the labels and their ids"),
        ref ids => bail!("the entities {ids:?} all have the label `{entity}`; give --entity an id"),
    }
}
