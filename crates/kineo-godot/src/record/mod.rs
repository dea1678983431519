//! One recording, from `start` to `stop`.

mod config;
pub mod level;
mod roster;
mod sample;
pub mod signals;

use std::fs::File;
use std::rc::Rc;
use std::time::Duration;

use godot::global::Error;
use godot::prelude::*;
use kineo::{AnySink, Background, ClipRequest, Recorder, Replay};
use serde_json::json;

pub use config::Options;
use roster::Roster;
use sample::Sampler;
use signals::{ARGUMENTS, Listener};

use crate::files;
use crate::nodes::clip::KineoClip;
use crate::report::{self, Failure, Result};
use crate::scene::Blueprint;

/// What the game asks for while its frame runs. That frame is sampled when it ends, so each of these waits until then.
pub enum Request {
    Cut(u64),
    ForceSample,
    Event { kind: String, entities: Vec<u64> },
    Clip { before: Duration, after: Duration, clip: Gd<KineoClip> },
}

pub struct Session {
    pub recorder: Recorder<AnySink>,
    pub roster: Roster,
    pub requests: Vec<Request>,
    /// Seconds since the start.
    pub time: f64,
    blueprints: Rc<[Blueprint]>,
    sampler: Sampler,
    listener: Listener,
    waiting_clips: Vec<(kineo::Clip, Gd<KineoClip>)>,
}

fn describe_scenes(scenes: &[Gd<PackedScene>]) -> Result<Rc<[Blueprint]>> {
    let paths: Vec<_> = scenes.iter().map(|scene| scene.get_path().to_string()).collect();
    if paths.is_empty() || paths.iter().any(String::is_empty) {
        let message = "\"scenes\" must list the scenes to record, each of which is saved in a file";
        return Err(Failure::new(Error::ERR_UNCONFIGURED, message));
    }

    let mut blueprints: Vec<Blueprint> = Vec::new();
    for (scene, path) in scenes.iter().zip(&paths) {
        if blueprints.iter().any(|blueprint| blueprint.path == *path) {
            continue;
        }
        let (blueprint, _) = Blueprint::of(scene, &|inner| paths.iter().any(|path| path == inner))?;
        for problem in &blueprint.problems {
            report::warn(&format!("in \"{path}\", {problem}"));
        }
        blueprints.push(blueprint);
    }
    Ok(blueprints.into())
}

impl Session {
    pub fn start(root: Gd<Node>, options: &Options) -> Result<Self> {
        let blueprints = describe_scenes(&options.scenes)?;
        let config = config::build(&blueprints, options)?;
        let sink = match options.file.is_empty() {
            true => AnySink::none(),
            false => {
                let file = files::create(&options.file);
                let file = file.map_err(|failure| failure.during(format_args!("create \"{}\"", options.file)))?;
                AnySink::new(Background::new(file)?)
            }
        };
        let mut recorder = Recorder::with_sink(sink, &config)?;
        recorder.tick(0.0)?;

        Ok(Session {
            recorder,
            listener: Listener::new(&root, &blueprints),
            roster: Roster::new(root, options.group.clone(), &blueprints),
            requests: Vec::new(),
            time: 0.0,
            blueprints,
            sampler: Sampler::default(),
            waiting_clips: Vec::new(),
        })
    }

    /// Records the frame that has just run. What fails is reported, and the rest is still recorded.
    pub fn record(&mut self, elapsed: f64) {
        self.time += elapsed;
        report::value(self.recorder.tick(self.time).map_err(Failure::from));

        let has_changed = self.roster.update();
        self.serve_requests();
        if has_changed {
            self.roster.forget_freed();
            self.listener.forget_freed();
        }
        for (track, blueprint) in self.blueprints.iter().enumerate() {
            self.sampler.record(&mut self.recorder, blueprint, self.roster.track_mut(track), elapsed);
        }

        if elapsed == 0.0 {
            self.recorder.complete_clips();
        }
        self.waiting_clips.retain(|(waiting, clip)| !deliver(waiting, clip));
    }

    fn serve_requests(&mut self) {
        report::value(self.listener.log(&mut self.recorder, &mut self.roster, self.time));
        for request in std::mem::take(&mut self.requests) {
            report::value(self.serve(request));
        }
    }

    fn serve(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Cut(id) => self.recorder.cut(id),
            Request::ForceSample => self.recorder.force_sample(),
            Request::Event { kind, entities } => {
                let is_signal =
                    self.blueprints.iter().flat_map(|scene| &scene.signals).any(|signal| signal.kind == kind);
                let fields = if is_signal { json!({ ARGUMENTS: [] }) } else { json!({}) };
                self.recorder.event(&kind, &entities, &fields)?;
            }
            Request::Clip { before, after, clip } => match self.recorder.clip(ClipRequest::new(before, after)) {
                Ok(waiting) => {
                    self.roster.warn_if_empty();
                    self.waiting_clips.push((waiting, clip));
                }
                Err(error) => {
                    KineoClip::complete(clip, None);
                    return Err(Failure::from(error).during("take a clip"));
                }
            },
        }
        Ok(())
    }

    /// Ends the recording. It returns the rolling window if there is one, even if the file has failed.
    pub fn finish(mut self) -> (Option<Replay>, Result<()>) {
        // No sample follows, and a cut would be taken for the last one's.
        self.requests.retain(|request| !matches!(request, Request::Cut(_)));
        self.serve_requests();
        if self.time > 0.0 {
            self.roster.warn_if_empty();
        }
        // The recorder notes how much of this it no longer has.
        let everything = Duration::try_from_secs_f64(self.time).unwrap_or(Duration::MAX);
        let window = self.recorder.clip(ClipRequest::new(everything, Duration::ZERO)).ok();
        let outcome = close(self.recorder);
        for (waiting, clip) in &self.waiting_clips {
            deliver(waiting, clip);
        }
        (window.and_then(|window| window.ready()), outcome)
    }
}

fn close(recorder: Recorder<AnySink>) -> Result<()> {
    if let Some(file) = recorder.finish()?.into_writer::<Background<File>>() {
        file.finish()?;
    }
    Ok(())
}

/// Completes a clip if it is ready, and returns whether it was.
fn deliver(waiting: &kineo::Clip, clip: &Gd<KineoClip>) -> bool {
    let Some(replay) = waiting.ready() else { return false };
    KineoClip::complete(clip.clone(), Some(replay));
    true
}
