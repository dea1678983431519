use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use kineo::Replay;

use super::clip::KineoClip;
use super::replay::KineoReplay;
use super::{Callback, is_in_editor, sentence, to_script_id};
use crate::record::{Options, Request, Session, level};
use crate::report::{self, Failure, Result};
use crate::scene::{self, Blueprint};

/// The recorder takes its sample after every other node has moved.
const LAST_PRIORITY: i32 = i32::MAX;
const DEFAULT_WINDOW_SECONDS: f64 = 30.0;
/// In the metadata of a replay that starts later than was asked.
const CUT_SHORT_KEY: &str = "cut_short_seconds";

#[derive(GodotConvert, Var, Export, Clone, Copy)]
#[godot(via = i64)]
pub enum Codec {
    Balanced,
    Predictive,
    Plain,
}

/// Records nodes, for killcams, ghosts and replays.
///
/// List the scenes to record in `scenes`. An instance of one is recorded while it is in `group`, or has a `KineoTracker`
/// as a child. The recorder keeps the last `window_seconds` in memory, and can also write everything to a file.
///
/// ```gdscript
/// func _on_player_died() -> void:
///     $KineoPlayer.play(await $KineoRecorder.clip(3.0, 0.5).completed)
/// ```
///
/// Changes to its properties apply from the next `start`.
#[derive(GodotClass)]
#[class(base = Node, init, tool)]
pub struct KineoRecorder {
    /// The scenes whose instances may be recorded. They may first spawn at any time.
    #[export]
    #[var(set)]
    scenes: Array<Option<Gd<PackedScene>>>,
    /// Nodes in this group are recorded even without a `KineoTracker`.
    #[export]
    #[init(val = "kineo".into())]
    group: StringName,
    /// Only this node and those below it are recorded. In an autoload's scene, set it to `/root`.
    #[export]
    #[init(val = "..".into())]
    root_path: NodePath,
    /// If true, recording starts when the node is ready.
    #[export]
    #[init(val = true)]
    autostart: bool,
    /// How many of the latest seconds are kept in memory, for `last` and `clip`.
    #[export(range = (0.0, 600.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = DEFAULT_WINDOW_SECONDS)]
    window_seconds: f64,
    /// If it is set, the whole recording is written to this file, such as `user://replays/match.kineo`. Each start
    /// replaces the file. A crash loses only the last 5 seconds.
    #[export]
    file_path: GString,
    /// If it is set, the visible meshes below this node are attached as `level.glb`, for the viewer. Instances of
    /// `scenes` are left out.
    #[export]
    level_path: NodePath,
    /// Samples per second. With 0, every step is sampled. Spawns and changes of parent are sampled at any rate.
    #[export(range = (0.0, 240.0, 1.0, or_greater, suffix = "Hz"))]
    rate: f64,
    /// When it takes its steps. Choose Idle if your nodes move in `_process`, and Manual to call `advance` yourself.
    #[export]
    #[init(val = Callback::Physics)]
    process_callback: Callback,
    /// How samples are encoded while recording. Balanced suits nearly every game.
    #[export]
    #[init(val = Codec::Balanced)]
    codec: Codec,
    session: Option<Session>,
    is_sampling: bool,
    /// The rolling window of a recording that has stopped.
    last_window: Option<Replay>,
    base: Base<Node>,
}

#[godot_api]
impl KineoRecorder {
    /// It takes a step in each physics frame.
    #[constant]
    const PROCESS_CALLBACK_PHYSICS: i64 = Callback::Physics as i64;
    /// It takes a step in each rendered frame.
    #[constant]
    const PROCESS_CALLBACK_IDLE: i64 = Callback::Idle as i64;
    /// It takes a step only when you call `advance`.
    #[constant]
    const PROCESS_CALLBACK_MANUAL: i64 = Callback::Manual as i64;
    /// Small, and quick to record.
    #[constant]
    const CODEC_BALANCED: i64 = Codec::Balanced as i64;
    /// The smallest on very smooth motion, for over twice the time.
    #[constant]
    const CODEC_PREDICTIVE: i64 = Codec::Predictive as i64;
    /// The quickest, for about three times the bytes.
    #[constant]
    const CODEC_PLAIN: i64 = Codec::Plain as i64;

    /// Starts a new recording, after stopping any other.
    #[func]
    fn start(&mut self) -> Error {
        self.stop();
        report::code(self.try_start().map_err(|failure| failure.during("start recording")))
    }

    /// Stops recording and closes the file. Clips that are waiting complete, and `last` still works. Leaving the tree
    /// does this too.
    #[func]
    fn stop(&mut self) -> Error {
        let Some(session) = self.session.take() else { return Error::OK };
        self.process_callback.turn(&mut self.base_mut(), false);
        let (window, outcome) = session.finish();
        self.last_window = window;
        report::code(outcome.map_err(|failure| failure.during("finish recording")))
    }

    /// Returns whether it is recording.
    #[func]
    fn is_recording(&self) -> bool {
        self.session.is_some()
    }

    /// Returns how many seconds it had been recording at its latest step.
    #[func]
    fn get_time(&self) -> f64 {
        self.session.as_ref().map_or(0.0, |session| session.time)
    }

    /// Takes a step that is `delta` seconds after the previous one. Call it only if `process_callback` is Manual.
    #[func]
    fn advance(&mut self, delta: f64) {
        if report::value(report::duration(delta).and_then(|_| self.session().map(drop))).is_some() {
            self.step(delta);
        }
    }

    /// Returns the latest seconds at once, or null after an error. While recording, they end two steps ago, so use `clip`
    /// to show what has only just happened.
    #[func]
    fn last(&mut self, seconds: f64) -> Option<Gd<KineoReplay>> {
        let replay = self.try_last(seconds).map_err(|failure| failure.during("take the last seconds"));
        report::value(replay).map(KineoReplay::wrap)
    }

    /// Asks for the seconds before and after this frame, while recording goes on. Await the result's `completed`. If the
    /// game pauses or the recorder stops first, the clip ends there.
    #[func]
    fn clip(&mut self, before: f64, #[opt(default = 0.0)] after: f64) -> Gd<KineoClip> {
        let clip = KineoClip::create();
        if let Err(failure) = self.try_clip(before, after, clip.clone()) {
            failure.during("take a clip").report();
            KineoClip::complete(clip.clone(), None);
        }
        clip
    }

    /// Says that a node has teleported in this frame, so that its ghost jumps and does not glide.
    #[func]
    fn cut(&mut self, node: Option<Gd<Node>>) {
        if let Some(id) = report::value(self.id_of(node)) {
            self.request(Request::Cut(id));
        }
    }

    /// Samples this frame whatever the `rate`, as for the moment of a kill.
    #[func]
    fn force_sample(&mut self) {
        self.request(Request::ForceSample);
    }

    /// Records that something happened in this frame, involving these nodes. `KineoPlayer.event_reached` gives it back.
    /// For an event with values, list a signal in a `KineoTracker`.
    #[func]
    fn log_event(&mut self, kind: GString, nodes: AnyArray) {
        let entities = nodes.iter_shared().map(|node| self.id_of(node.try_to().ok())).collect();
        if let Some(entities) = report::value(entities) {
            self.request(Request::Event { kind: kind.to_string(), entities });
        }
    }

    /// Names the player behind a node. `account` is a lasting id for that person, by which a store finds and erases them.
    #[func]
    fn label(&mut self, node: Option<Gd<Node>>, name: GString, #[opt(default = "")] account: GString) {
        let account = Some(account.to_string()).filter(|account| !account.is_empty());
        if let (Some(id), Some(session)) = (report::value(self.id_of(node)), &mut self.session) {
            session.recorder.label(id, &name.to_string(), account.as_deref());
        }
    }

    /// Notes something about the whole recording. Stores can search by `map`, `game` and `date`.
    #[func]
    fn set_metadata(&mut self, key: GString, value: Variant) {
        if let Some(session) = report::value(self.session()) {
            session.recorder.metadata_mut().set(key.to_string(), value.stringify());
        }
    }

    /// Returns the id that a node has in this recording, for `KineoPlayer.get_ghost`. It is 0 after an error.
    #[func]
    fn get_id(&mut self, node: Option<Gd<Node>>) -> i64 {
        report::value(self.id_of(node)).map_or(0, to_script_id)
    }

    #[func]
    fn set_scenes(&mut self, scenes: Array<Option<Gd<PackedScene>>>) {
        self.scenes = scenes;
        self.base_mut().update_configuration_warnings();
    }
}

impl KineoRecorder {
    fn session(&mut self) -> Result<&mut Session> {
        self.session.as_mut().ok_or_else(|| match self.is_sampling {
            true => Failure::new(Error::ERR_BUSY, "the getter of a recorded property cannot call the recorder"),
            false => Failure::new(Error::ERR_UNCONFIGURED, "the recorder is not recording; call start() first"),
        })
    }

    fn request(&mut self, request: Request) {
        if let Some(session) = report::value(self.session()) {
            session.requests.push(request);
        }
    }

    fn id_of(&mut self, node: Option<Gd<Node>>) -> Result<u64> {
        let node = node.ok_or_else(|| Failure::new(Error::ERR_INVALID_PARAMETER, "a node is needed, and not null"))?;
        Ok(self.session()?.roster.ids.give(node.instance_id()))
    }

    fn try_start(&mut self) -> Result<()> {
        let root = self.base().get_node_or_null(&self.root_path).filter(|root| root.is_inside_tree());
        let message = "the recorder must be in the tree, and \"root_path\" must lead to a node";
        let root = root.ok_or_else(|| Failure::new(Error::ERR_UNCONFIGURED, message))?;
        let options = Options {
            scenes: scene::listed(&self.scenes),
            group: self.group.clone(),
            file: self.file_path.clone(),
            rate: (self.rate != 0.0).then_some(self.rate),
            window_seconds: self.window_seconds,
            codec: match self.codec {
                Codec::Balanced => kineo::Codec::Balanced,
                Codec::Predictive => kineo::Codec::Predictive,
                Codec::Plain => kineo::Codec::Plain,
            },
        };
        self.session = Some(Session::start(root, &options)?);
        self.last_window = None;

        self.base_mut().set_process_priority(LAST_PRIORITY);
        self.base_mut().set_physics_process_priority(LAST_PRIORITY);
        self.process_callback.turn(&mut self.base_mut(), true);
        if !self.level_path.is_empty() {
            // CSG shapes build their meshes at the end of the frame in which they enter the tree.
            self.run_deferred(|this| {
                _ = report::code(this.attach_level().map_err(|failure| failure.during("attach the level")))
            });
        }
        Ok(())
    }

    fn attach_level(&mut self) -> Result<()> {
        let level = self.base().get_node_or_null(&self.level_path);
        let Some(session) = &mut self.session else { return Ok(()) };
        let level = level.ok_or_else(|| Failure::new(Error::ERR_DOES_NOT_EXIST, "\"level_path\" leads to no node"))?;
        let bytes = level::export(&level, |node| session.roster.is_listed(node) || node.is_class("KineoPlayer"))?;
        Ok(session.recorder.attach(level::ATTACHMENT, bytes)?)
    }

    fn try_last(&mut self, seconds: f64) -> Result<Replay> {
        let length = report::duration(seconds)?;
        let replay = match &self.last_window {
            Some(window) if length >= window.duration() => window.clone(),
            Some(window) => {
                let mut end = window.clip(window.end() - length, window.end());
                end.metadata_mut().remove(CUT_SHORT_KEY);
                end
            }
            None => {
                let session = self.session()?;
                session.roster.warn_if_empty();
                session.recorder.last(length)?
            }
        };
        if replay.metadata().get(CUT_SHORT_KEY).is_some() {
            report::warn(&format!("the last {seconds} s are no longer all in memory; raise \"window_seconds\""));
        }
        Ok(replay)
    }

    fn try_clip(&mut self, before: f64, after: f64, clip: Gd<KineoClip>) -> Result<()> {
        let (before, after) = (report::duration(before)?, report::duration(after)?);
        self.session()?.requests.push(Request::Clip { before, after, clip });
        self.run_deferred(Self::step_if_paused);
        Ok(())
    }

    fn step(&mut self, delta: f64) {
        let Some(mut session) = self.session.take() else { return };
        // The game's getters run now. If one calls the recorder, that must be an error and not a panic.
        self.is_sampling = true;
        let reentrant = self.base_mut();
        session.record(delta);
        drop(reentrant);
        self.is_sampling = false;
        self.session.get_or_insert(session);
    }

    /// A paused recorder takes no steps, so its clips would wait for ever.
    fn step_if_paused(&mut self) {
        if self.session.is_some() && !self.base().can_process() {
            self.step(0.0);
        }
    }

    fn problems(&self) -> Vec<String> {
        let scenes = scene::listed(&self.scenes);
        let mut problems = Vec::new();
        if scenes.is_empty() {
            problems.push("nothing is recorded until you add scenes to \"scenes\"".into());
        }
        for (name, path) in [("root_path", &self.root_path), ("level_path", &self.level_path)] {
            let is_needed = name == "root_path" || !path.is_empty();
            if is_needed && !self.base().has_node(path) {
                problems.push(format!("\"{name}\" leads to no node"));
            }
        }
        for (blueprint, _) in scenes.iter().filter_map(|scene| Blueprint::of(scene, &|_| false).ok()) {
            problems.extend(blueprint.problems.iter().map(|problem| format!("in \"{}\", {problem}", blueprint.path)));
        }
        problems
    }
}

#[godot_api]
impl INode for KineoRecorder {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::EDITOR_POST_SAVE => self.base_mut().update_configuration_warnings(),
            NodeNotification::READY if self.autostart && self.session.is_none() && !is_in_editor() => _ = self.start(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => self.step(self.base().get_physics_process_delta_time()),
            NodeNotification::INTERNAL_PROCESS => self.step(self.base().get_process_delta_time()),
            NodeNotification::PAUSED => self.run_deferred(Self::step_if_paused),
            NodeNotification::EXIT_TREE => {
                self.stop();
                self.base_mut().request_ready();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.problems().iter().map(|problem| sentence(problem)).collect()
    }
}
