//! The report for people.

use std::io;

use kineo::Chapter;
use kineo_table::{Declared, axis_name};

use super::{FieldReport, Report, TrackReport, names};
use crate::terminal::{grouped, say};

/// Labels and chapters beyond this many are only counted, except in JSON.
const MOST_LABELS_SHOWN: usize = 20;
const MOST_CHAPTERS_SHOWN: usize = 50;

/// The least widths of a field's name, and of all that comes before a count of bytes. Longer names widen them.
const LEAST_NAME_WIDTH: usize = 18;
const LEAST_CAPTION_WIDTH: usize = 40;
/// A stranger's long name must not pad every other line.
const MOST_WIDTH: usize = 72;

/// Prints counts of bytes beneath each other.
struct Ledger {
    file_size: u64,
    name_width: usize,
    caption_width: usize,
}

impl Ledger {
    fn new(report: &Report) -> Self {
        let fields: Vec<_> = report.tracks().flat_map(TrackReport::fields).collect();
        let width = |text: &str| text.chars().count().min(MOST_WIDTH);
        let name_width = fields.iter().map(|field| width(field.declared.name)).fold(LEAST_NAME_WIDTH, usize::max);

        let mut ledger = Ledger { file_size: report.size, name_width, caption_width: 0 };
        let caption_widths = fields.iter().map(|field| width(&ledger.caption(field)));
        ledger.caption_width = caption_widths.fold(LEAST_CAPTION_WIDTH, usize::max);
        ledger
    }

    fn caption(&self, field: &FieldReport) -> String {
        format!("  {:<width$} {}", field.declared.name, describe(&field.declared), width = self.name_width)
    }

    fn print(&self, caption: &str, bytes: f64, note: &str) -> io::Result<()> {
        let count = grouped(bytes.round() as u64);
        let percentage = 100.0 * bytes / self.file_size.max(1) as f64;
        let width = self.caption_width;
        say(format!("{caption:<width$}{count:>11} bytes {percentage:5.1}% {note}").trim_end())
    }
}

impl Report {
    pub(super) fn print(&self, name: &str) -> io::Result<()> {
        self.print_heading(name)?;
        self.print_labels()?;
        self.print_chapters()?;
        for rig in self.rigs() {
            say(format_args!("  rig {}: {} bones", rig.name(), rig.bones().len()))?;
        }

        let ledger = Ledger::new(self);
        self.tracks().try_for_each(|track| print_track(track, &ledger))?;
        say("")?;
        ledger.print(&counted(self.events().frames, "event", "events"), self.events().bytes as f64, "")?;
        for kind in self.replay.schema().events().iter().filter(|kind| !kind.fields().is_empty()) {
            let fields = Declared::among(kind.fields()).map(|field| format!("{} {}", field.name, describe(&field)));
            say(format_args!("  {}: {}", kind.name(), fields.collect::<Vec<_>>().join(", ")))?;
        }
        let blocks: u64 = self.usage.iter().map(|usage| usage.bytes).sum();
        ledger.print("schema, metadata, attachments and index", self.size.saturating_sub(blocks) as f64, "")
    }

    fn print_heading(&self, name: &str) -> io::Result<()> {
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
        Ok(())
    }

    fn print_labels(&self) -> io::Result<()> {
        let last = self.replay.labels().map(|(id, label)| (id, label, None));
        let mut labels = last.chain(self.earlier_labels().map(|(id, label, until)| (id, label, Some(until))));
        for (id, label, until) in labels.by_ref().take(MOST_LABELS_SHOWN) {
            let account = label.account.as_ref().map(|account| format!(" (account {account})")).unwrap_or_default();
            let until = until.map(|until| format!(", until {until} s")).unwrap_or_default();
            say(format_args!("  entity {id}{until}: {}{account}", label.name))?;
        }
        print_rest(labels.count(), "labels")
    }

    fn print_chapters(&self) -> io::Result<()> {
        let mut chapters = self.replay.chapters().into_iter();
        for Chapter { name, start, end, .. } in chapters.by_ref().take(MOST_CHAPTERS_SHOWN) {
            say(format_args!("  chapter {name}: {start} s to {end} s"))?;
        }
        print_rest(chapters.count(), "chapters")
    }
}

fn counted(count: u64, one: &str, several: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { several })
}

fn print_rest(count: usize, what: &str) -> io::Result<()> {
    if count == 0 { Ok(()) } else { say(format_args!("  and {count} more {what}")) }
}

fn print_track(report: TrackReport, ledger: &Ledger) -> io::Result<()> {
    let TrackReport { track, usage, cuts, gaps } = report;
    let mut traits = Vec::from_iter(track.is_global().then(|| "global".to_string()));
    traits.push(track.rate().map_or("every tick".into(), |rate| format!("{rate} Hz")));
    traits.extend(track.is_sparse().then(|| "sparse".into()));
    traits.extend(names(&usage.codecs));
    traits.extend(names(&usage.compressions).into_iter().filter(|name| name != "none"));

    let samples = counted(usage.samples, "sample", "samples");
    let entities = counted(usage.entities, "entity", "entities");
    let frames = counted(usage.frames, "frame", "frames");
    let spread = if track.is_global() { String::new() } else { format!(" of {entities} in {frames}") };
    say("")?;
    say(format_args!("track {} ({}): {samples}{spread}", track.name(), traits.join(", ")))?;
    if !cuts.is_empty() || !gaps.is_empty() {
        let (cuts, gaps) = (counted(cuts.len() as u64, "cut", "cuts"), counted(gaps.len() as u64, "gap", "gaps"));
        say(format_args!("  playback does not interpolate across {cuts} and {gaps}"))?;
    }
    let roles: Vec<_> = report.roles().map(|(role, field)| format!("{role} is `{field}`")).collect();
    if !roles.is_empty() {
        say(format_args!("  roles: {}", roles.join(", ")))?;
    }
    if let Some(parent) = report.fields().find(|field| field.is_parent) {
        say(format_args!("  where `{}` is set, the pose is local to that entity", parent.declared.name))?;
    }

    for field in report.fields() {
        // An `entity` field is unknown whenever it has no entity, which is no fault.
        let lack = if field.declared.first.kind() == kineo::Kind::Entity { "none" } else { "unknown" };
        let unknown = if field.unknown > 0 { format!(", {} {lack}", grouped(field.unknown)) } else { String::new() };
        let bits = 8.0 * field.bytes / usage.samples.max(1) as f64;
        ledger.print(&ledger.caption(&field), field.bytes, &format!("{bits:7.2} bits a sample{unknown}"))?;
    }
    ledger.print("  times, ids and framing", usage.bytes as f64 - usage.bytes_by_field.iter().sum::<f64>(), "")
}

/// As in `vec3 ±0.01` or `20 × rotation ±0.5, rig soldier`.
fn describe(declared: &Declared) -> String {
    let field = declared.first;
    let count = declared.count().map(|count| format!("{count} × ")).unwrap_or_default();
    let tolerance = match field.kind().components() {
        0 => String::new(),
        _ if field.tolerance() == 0.0 => ", exact".into(),
        _ => format!(" ±{}", field.tolerance()),
    };
    let rig = field.rig().map(|rig| format!(", rig {}", rig.name())).unwrap_or_default();
    format!("{count}{}{tolerance}{rig}", field.kind())
}
