//! `kineo info`.

mod json;
mod text;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use kineo::{Cut, EventKind, Field, Gap, Label, Replay, Rig, Role, Time, Track, Usage};
use kineo_table::Declared;

use crate::arguments::Resources;
use crate::files;
use crate::terminal::progress;

const ROLES: [(&str, Role); 8] = [
    ("position", Role::Position),
    ("rotation", Role::Rotation),
    ("yaw", Role::Yaw),
    ("pitch", Role::Pitch),
    ("scale", Role::Scale),
    ("parent", Role::Parent),
    ("health", Role::Health),
    ("team", Role::Team),
];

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

#[derive(Clone, Copy)]
struct TrackReport<'a> {
    track: &'a Track,
    usage: &'a Usage,
    cuts: &'a [Cut],
    gaps: &'a [Gap],
}

/// One field of a track. The elements of a list count together.
struct FieldReport<'a> {
    declared: Declared<'a>,
    bytes: f64,
    unknown: u64,
    is_parent: bool,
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

    /// The labels that showed for a time before another took over.
    fn earlier_labels(&self) -> impl Iterator<Item = (u64, &Label, Time)> {
        self.replay.earlier_labels().filter(|(.., until)| *until > self.replay.start())
    }

    /// Returns each rig that some field uses, once.
    fn rigs(&self) -> Vec<&Rig> {
        let schema = self.replay.schema();
        let sets = schema.tracks().iter().map(Track::fields).chain(schema.events().iter().map(EventKind::fields));
        let mut rigs = Vec::new();
        for rig in sets.flat_map(Declared::among).map(|declared| declared.first).filter_map(Field::rig) {
            if !rigs.contains(&rig) {
                rigs.push(rig);
            }
        }
        rigs
    }
}

impl<'a> TrackReport<'a> {
    /// Returns each role that some field plays, with that field's name.
    fn roles(self) -> impl Iterator<Item = (&'static str, &'a str)> {
        let field_of = move |role| Some(self.track.fields()[self.track.field_with_role(role)?].name());
        ROLES.into_iter().filter_map(move |(name, role)| Some((name, field_of(role)?)))
    }

    fn fields(self) -> impl Iterator<Item = FieldReport<'a>> {
        let parent = self.track.field_with_role(Role::Parent);
        Declared::among(self.track.fields()).map(move |declared| FieldReport {
            bytes: self.usage.bytes_by_field[declared.positions.clone()].iter().sum(),
            unknown: self.usage.unknown_by_field[declared.positions.clone()].iter().sum(),
            is_parent: parent == Some(declared.positions.start),
            declared,
        })
    }
}
