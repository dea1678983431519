//! `kineo info`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use kineo::{Cut, Field, Gap, Label, Replay, Time, Track, Usage};
use serde_json::{Value as Json, json};

use crate::arguments::Resources;
use crate::files;
use crate::terminal::{grouped, progress, say};

/// Labels beyond this many are only counted, except in JSON.
const MOST_LABELS_SHOWN: usize = 20;

#[derive(Args)]
pub(crate) struct Info {
    /// The replay
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Report {
    replay: Replay,
    size: u64,
    /// Each track's, then the events'.
    usage: Vec<Usage>,
    /// Each track's.
    breaks: Vec<(Vec<Cut>, Vec<Gap>)>,
}

struct TrackReport<'a> {
    track: &'a Track,
    usage: &'a Usage,
    cuts: &'a [Cut],
    gaps: &'a [Gap],
}

impl Info {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let bar = progress("reading");
        let replay = files::open(&self.file, resources, &bar)?;
        let report = Report::new(replay, self.file.metadata()?.len()).with_context(|| files::name(&self.file))?;
        bar.finish_and_clear();
        files::warn_of_damage(&self.file, &report.replay);
        Ok(if self.json {
            writeln!(io::stdout(), "{:#}", report.json())
        } else {
            report.print(&files::name(&self.file))
        }?)
    }
}

fn names(items: &[impl std::fmt::Debug]) -> Vec<String> {
    items.iter().map(|item| format!("{item:?}").to_lowercase()).collect()
}

fn axis_name(axis: kineo::Axis) -> String {
    names(&[axis]).concat().replace("negative", "-")
}

impl Report {
    fn new(replay: Replay, size: u64) -> kineo::Result<Self> {
        let breaks =
            replay.schema().tracks().iter().map(|track| Ok((replay.cuts(track.name())?, replay.gaps(track.name())?)));
        Ok(Report { usage: replay.usage()?, breaks: breaks.collect::<kineo::Result<_>>()?, size, replay })
    }

    fn tracks(&self) -> impl Iterator<Item = TrackReport<'_>> {
        let tracks = self.replay.schema().tracks().iter().zip(&self.usage).zip(&self.breaks);
        tracks.map(|((track, usage), (cuts, gaps))| TrackReport { track, usage, cuts, gaps })
    }

    fn events(&self) -> &Usage {
        &self.usage[self.usage.len() - 1]
    }

    fn print(&self, name: &str) -> io::Result<()> {
        let (replay, metadata) = (&self.replay, self.replay.metadata());
        say(format_args!(
            "{name}: {} bytes, {} s to {} s, {} up",
            grouped(self.size),
            replay.start(),
            replay.end(),
            axis_name(replay.schema().up())
        ))?;
        metadata.iter().try_for_each(|(key, value)| say(format_args!("  {key}: {value}")))?;
        let attachments: Vec<String> = replay.attachments().map(String::from).collect();
        for (what, list) in
            [("participants", metadata.participants()), ("tags", metadata.tags()), ("attachments", &attachments)]
        {
            if !list.is_empty() {
                say(format_args!("  {what}: {}", list.join(", ")))?;
            }
        }
        self.print_labels()?;

        self.tracks().try_for_each(|track| self.print_track(track))?;
        say("")?;
        self.print_bytes(&format!("{} events", grouped(self.events().frames)), self.events().bytes as f64, "")?;
        for kind in replay.schema().events().iter().filter(|kind| !kind.fields().is_empty()) {
            let fields: Vec<_> =
                kind.fields().iter().map(|field| format!("{} {}", field.name(), describe(field))).collect();
            say(format_args!("  {}: {}", kind.name(), fields.join(", ")))?;
        }
        let blocks: u64 = self.usage.iter().map(|usage| usage.bytes).sum();
        self.print_bytes("schema, metadata, attachments and index", self.size.saturating_sub(blocks) as f64, "")
    }

    /// The labels that showed for a time before another took over.
    fn earlier_labels(&self) -> impl Iterator<Item = (u64, &Label, Time)> {
        self.replay.earlier_labels().filter(|(.., until)| *until > self.replay.start())
    }

    fn print_labels(&self) -> io::Result<()> {
        let last = self.replay.labels().map(|(id, label)| (id, label, None));
        let mut labels = last.chain(self.earlier_labels().map(|(id, label, until)| (id, label, Some(until))));
        for (id, label, until) in labels.by_ref().take(MOST_LABELS_SHOWN) {
            let account = label.account.as_ref().map(|account| format!(" (account {account})")).unwrap_or_default();
            let until = until.map(|until| format!(", until {until} s")).unwrap_or_default();
            say(format_args!("  entity {id}{until}: {}{account}", label.name))?;
        }
        match labels.count() {
            0 => Ok(()),
            more => say(format_args!("  and {more} more labels")),
        }
    }

    fn print_track(&self, TrackReport { track, usage, cuts, gaps }: TrackReport) -> io::Result<()> {
        let rate = track.rate().map_or("every tick".into(), |rate| format!("{rate} Hz"));
        let compressions = names(&usage.compressions).into_iter().filter(|name| name != "none");
        let traits: Vec<_> = [rate]
            .into_iter()
            .chain(track.is_sparse().then(|| "sparse".into()))
            .chain(names(&usage.codecs))
            .chain(compressions)
            .collect();
        let [samples, entities, frames] = [usage.samples, usage.entities, usage.frames].map(grouped);
        say("")?;
        say(format_args!(
            "track {} ({}): {samples} samples of {entities} entities in {frames} frames",
            track.name(),
            traits.join(", ")
        ))?;
        if !cuts.is_empty() || !gaps.is_empty() {
            say(format_args!("  playback does not interpolate across {} cuts and {} gaps", cuts.len(), gaps.len()))?;
        }
        for ((field, &bytes), &unknown) in track.fields().iter().zip(&usage.bytes_by_field).zip(&usage.unknown_by_field)
        {
            let unknown = if unknown > 0 { format!(", {} unknown", grouped(unknown)) } else { String::new() };
            let note = format!("{:7.2} bits a sample{unknown}", 8.0 * bytes / usage.samples.max(1) as f64);
            self.print_bytes(&format!("  {:<18} {}", field.name(), describe(field)), bytes, &note)?;
        }
        self.print_bytes("  times, ids and framing", usage.bytes as f64 - usage.bytes_by_field.iter().sum::<f64>(), "")
    }

    fn print_bytes(&self, what: &str, bytes: f64, note: &str) -> io::Result<()> {
        say(format!(
            "{what:<40}{:>11} bytes {:5.1}% {note}",
            grouped(bytes.round() as u64),
            100.0 * bytes / self.size.max(1) as f64
        )
        .trim_end())
    }

    fn json(&self) -> Json {
        let (replay, schema, metadata) = (&self.replay, self.replay.schema(), self.replay.metadata());
        let labels =
            replay.labels().map(|(id, label)| json!({ "id": id, "name": label.name, "account": label.account }));
        let earlier_labels = self.earlier_labels().map(|(id, label, until)| {
            json!({ "id": id, "name": label.name, "account": label.account, "until": until.seconds() })
        });
        let kinds = schema.events().iter().map(
            |kind| json!({ "name": kind.name(), "fields": kind.fields().iter().map(field_json).collect::<Json>() }),
        );
        json!({
            "bytes": self.size,
            "start": replay.start().seconds(),
            "end": replay.end().seconds(),
            "finished": replay.is_finished(),
            "up": axis_name(schema.up()),
            "forward": schema.forward().map(axis_name),
            "handedness": names(&[schema.handedness()]).concat(),
            "metadata": metadata.iter().collect::<Json>(),
            "participants": metadata.participants(),
            "tags": metadata.tags(),
            "labels": labels.collect::<Json>(),
            "earlier_labels": earlier_labels.collect::<Json>(),
            "attachments": replay.attachments().collect::<Json>(),
            "tracks": self.tracks().map(track_json).collect::<Json>(),
            "events": { "count": self.events().frames, "bytes": self.events().bytes, "kinds": kinds.collect::<Json>() },
            "damage": replay.damage().iter().map(ToString::to_string).collect::<Json>(),
        })
    }
}

fn describe(field: &Field) -> String {
    match field.kind().components() {
        0 => field.kind().to_string(),
        _ if field.tolerance() == 0.0 => format!("{}, exact", field.kind()),
        _ => format!("{} ±{}", field.kind(), field.tolerance()),
    }
}

fn field_json(field: &Field) -> Json {
    json!({ "name": field.name(), "kind": field.kind().to_string(), "tolerance": field.tolerance(), "columns": field.columns() })
}

fn track_json(TrackReport { track, usage, cuts, gaps }: TrackReport) -> Json {
    let fields = track.fields().iter().enumerate().map(|(index, field)| {
        let mut json = field_json(field);
        (json["bytes"], json["unknown"]) =
            (json!(usage.bytes_by_field[index].round() as u64), json!(usage.unknown_by_field[index]));
        json
    });
    json!({
        "name": track.name(),
        "rate": track.rate(),
        "sparse": track.is_sparse(),
        "max_gap": track.max_gap().as_secs_f64(),
        "codecs": names(&usage.codecs),
        "compressions": names(&usage.compressions),
        "blocks": usage.blocks,
        "frames": usage.frames,
        "samples": usage.samples,
        "entities": usage.entities,
        "bytes": usage.bytes,
        "fields": fields.collect::<Json>(),
        "cuts": cuts.iter().map(|cut| json!({ "time": cut.time.seconds(), "id": cut.id, "marked": cut.marked })).collect::<Json>(),
        "gaps": gaps.iter().map(|gap| json!({ "from": gap.from.seconds(), "to": gap.to.seconds(), "lost": gap.lost })).collect::<Json>(),
    })
}
