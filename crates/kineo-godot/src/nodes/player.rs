use std::collections::HashMap;
use std::time::Duration;

use godot::classes::Material;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;

use super::replay::KineoReplay;
use super::{Callback, from_script_id, sentence, to_script_id};
use crate::play::{Look, Mapping, Notice, Options, Stage};
use crate::report::{self, Failure, Result};
use crate::scene;

const DEFAULT_MAX_GHOSTS: u32 = 4096;

/// Plays a `KineoReplay` as ghosts, while the live game goes on.
///
/// A ghost is a copy of a scene without its scripts, groups, physics or collisions. It keeps the variables and signals
/// that the scene's `KineoTracker` lists, so `ghost.health` and `ghost.died.connect(...)` work.
///
/// A replay may come from a stranger. It can instance only the scenes in `scenes` and those given to `map_track`, and can
/// set only what those scenes record.
#[derive(GodotClass)]
#[class(base = Node, init, tool)]
pub struct KineoPlayer {
    /// The scenes that a replay may instance.
    #[export]
    #[var(set)]
    scenes: Array<Option<Gd<PackedScene>>>,
    /// The node that ghosts are added to. Moving or hiding it moves or hides them all.
    #[export]
    #[init(val = ".".into())]
    spawn_path: NodePath,
    /// How fast it plays. A negative speed plays backwards, and `play` then starts from the end.
    #[export(range = (-4.0, 4.0, 0.001, or_greater, or_less))]
    #[init(val = 1.0)]
    speed_scale: f64,
    /// If true, it starts again at the end, and never emits `finished`.
    #[export]
    looping: bool,
    /// If true, the playhead stands still.
    #[var]
    paused: bool,
    /// When it takes its steps. Choose Manual to call `advance` yourself.
    #[export]
    #[init(val = Callback::Idle)]
    process_callback: Callback,
    /// If it is set, ghosts are drawn with this material, such as one that you can see through.
    #[export]
    ghost_material: Option<Gd<Material>>,
    /// If any are set, ghosts are on only these render layers, so that one camera can show them and another not. In 2D,
    /// any `CanvasItem` above the ghosts must be on those layers too.
    #[export(flags_3d_render)]
    ghost_layers: u32,
    /// If true, ghosts keep their `Camera3D` nodes. Godot may then switch to one when the live camera goes. If false, each
    /// becomes a `Node3D`, whose `global_transform` you can give to a camera of yours.
    #[export]
    keep_cameras: bool,
    /// The most ghosts at one time. It keeps a stranger's replay from filling the memory.
    #[export]
    #[init(val = DEFAULT_MAX_GHOSTS)]
    max_ghosts: u32,
    mappings: HashMap<String, Mapping>,
    stage: Option<Stage>,
    /// How often it has been stopped. A signal's handler may stop it, and the signals that follow are then stale.
    stops: u64,
    has_left_tree: bool,
    base: Base<Node>,
}

#[godot_api]
impl KineoPlayer {
    /// It takes a step in each physics frame.
    #[constant]
    const PROCESS_CALLBACK_PHYSICS: i64 = Callback::Physics as i64;
    /// It takes a step in each rendered frame.
    #[constant]
    const PROCESS_CALLBACK_IDLE: i64 = Callback::Idle as i64;
    /// It takes a step only when you call `advance`.
    #[constant]
    const PROCESS_CALLBACK_MANUAL: i64 = Callback::Manual as i64;

    /// Emitted when a ghost has been added and posed.
    #[signal]
    fn ghost_spawned(ghost: Gd<Node>, id: i64);
    /// Emitted when an entity leaves the replay. Its ghost is freed at the end of the frame.
    #[signal]
    fn ghost_despawning(ghost: Gd<Node>, id: i64);
    /// Emitted for each recorded signal or event that the playhead passes. `ghosts` has the ghost of each node that was
    /// involved, or null, starting with the signal's emitter.
    #[signal]
    fn event_reached(kind: GString, ghosts: VarArray, arguments: VarArray);
    /// Emitted when the playhead reaches the end. The ghosts stay until you call `stop`.
    #[signal]
    fn finished();
    /// Emitted with each error that it logs, such as damage in a replay.
    #[signal]
    fn failed(error: i64, message: GString);

    /// Plays a replay from its start, in place of any other. The ghosts are there when it returns.
    ///
    /// It fails if the replay has an instance of a scene that is not allowed or is missing, or if no track has a scene.
    #[func]
    fn play(&mut self, replay: Option<Gd<KineoReplay>>) -> Error {
        self.stop();
        // A clip that was being awaited completes when its scene is changed, which is nobody's mistake.
        if self.has_left_tree {
            return Error::ERR_UNAVAILABLE;
        }
        match self.set_stage(replay) {
            Ok(mut stage) => {
                if self.speed_scale < 0.0 {
                    stage.player.seek(stage.player.replay().end());
                }
                self.stage = Some(stage);
                self.process_callback.turn(&mut self.base_mut(), true);
                self.step(Duration::ZERO)
            }
            Err(failure) => self.fail(failure.during("play the replay")),
        }
    }

    /// Stops playing, and frees the ghosts.
    #[func]
    fn stop(&mut self) {
        self.stops += 1;
        let stage = self.stage.take();
        let callback = self.process_callback;
        let mut node = self.base_mut();
        callback.turn(&mut node, false);
        drop(stage);
    }

    /// Returns whether it has a replay, and has not reached the end.
    #[func]
    fn is_playing(&self) -> bool {
        self.stage.as_ref().is_some_and(|stage| !stage.has_ended)
    }

    /// Moves the playhead to this many seconds after the replay's start, without the signals on the way.
    #[func]
    fn seek(&mut self, seconds: f64) {
        if let Some(stage) = &mut self.stage {
            stage.player.seek(stage.player.replay().start().seconds() + seconds);
            self.step(Duration::ZERO);
        }
    }

    /// Returns how many seconds the playhead is after the replay's start.
    #[func]
    fn get_playback_position(&self) -> f64 {
        let player = self.stage.as_ref().map(|stage| &stage.player);
        player.map_or(0.0, |player| player.time().seconds() - player.replay().start().seconds())
    }

    /// Plays for `delta` seconds of real time. Call it only if `process_callback` is Manual.
    #[func]
    fn advance(&mut self, delta: f64) {
        if let Some(elapsed) = report::value(report::duration(delta)) {
            self.step(elapsed);
        }
    }

    /// Plays a track with this scene from the next `play` on, or leaves it out if `scene` is null.
    ///
    /// Use it for a scene that has moved, or for a replay that another game or `kineo pack` made. Such a track's poses
    /// are turned into Godot's axes, and its positions are multiplied by `unit`. Its other fields go to the properties
    /// of the same names that the scene's `KineoTracker` lists.
    #[func]
    fn map_track(&mut self, track: GString, scene: Option<Gd<PackedScene>>, #[opt(default = 1.0)] unit: f64) {
        self.mappings.insert(track.to_string(), Mapping { scene, unit });
    }

    /// Returns an entity's ghost, or null if it has none now. `KineoRecorder.get_id` gives a node's id.
    #[func]
    fn get_ghost(&self, id: i64) -> Option<Gd<Node>> {
        self.stage.as_ref()?.ghost(from_script_id(id))
    }

    /// Returns all the ghosts, in the order of their ids.
    #[func]
    fn get_ghosts(&self) -> Array<Gd<Node>> {
        self.stage.iter().flat_map(Stage::ghosts).map(|(_, ghost)| ghost.clone()).collect()
    }

    /// Returns any field of an entity at the playhead, as it was recorded, or null. It need not be one that a scene lists.
    #[func]
    fn get_field(&mut self, id: i64, field: GString) -> Variant {
        let value = self.stage.as_mut().map(|stage| stage.field(from_script_id(id), &field.to_string()));
        value.and_then(report::value).unwrap_or_default()
    }

    #[func]
    fn set_scenes(&mut self, scenes: Array<Option<Gd<PackedScene>>>) {
        self.scenes = scenes;
        self.base_mut().update_configuration_warnings();
    }
}

impl KineoPlayer {
    fn set_stage(&self, replay: Option<Gd<KineoReplay>>) -> Result<Stage> {
        let floor = self.base().get_node_or_null(&self.spawn_path).filter(|floor| floor.is_inside_tree());
        let message = "the player must be in the tree, and \"spawn_path\" must lead to a node";
        let floor = floor.ok_or_else(|| Failure::new(Error::ERR_UNCONFIGURED, message))?;
        let options = Options {
            scenes: scene::listed(&self.scenes),
            mappings: self.mappings.clone(),
            look: Look {
                material: self.ghost_material.clone(),
                layers: self.ghost_layers,
                keeps_cameras: self.keep_cameras,
            },
            most_ghosts: self.max_ghosts as usize,
        };
        Stage::new(&KineoReplay::given(replay)?, floor, &options)
    }

    fn step(&mut self, elapsed: Duration) -> Error {
        let Some(mut stage) = self.stage.take() else { return Error::OK };
        stage.player.set_speed(self.speed_scale);
        stage.player.set_looping(self.looping);
        let elapsed = if self.paused { Duration::ZERO } else { elapsed };

        // Adding a ghost notifies this node and the game, which may call it.
        let stops = self.stops;
        let reentrant = self.base_mut();
        let outcome = stage.advance(elapsed);
        drop(reentrant);
        if self.stops != stops {
            return Error::OK;
        }
        self.stage = Some(stage);

        match outcome {
            Ok(notices) => {
                for notice in notices {
                    if self.stops == stops {
                        self.tell(notice);
                    }
                }
                Error::OK
            }
            Err(failure) => {
                self.stop();
                self.fail(failure.during("play on"))
            }
        }
    }

    fn tell(&mut self, notice: Notice) {
        let mut node = self.base_mut();
        match notice {
            // The handler of an earlier signal may have freed a ghost.
            Notice::Spawned(ghost, _) | Notice::Despawning(ghost, _) if !ghost.is_instance_valid() => {}
            Notice::Spawned(ghost, id) => _ = node.emit_signal("ghost_spawned", vslice![ghost, to_script_id(id)]),
            Notice::Despawning(ghost, id) => _ = node.emit_signal("ghost_despawning", vslice![ghost, to_script_id(id)]),
            Notice::Event { kind, ghosts, arguments, signal } => {
                if let Some((mut source, name)) = signal.filter(|(source, _)| source.is_instance_valid()) {
                    source.emit_signal(&name, &Vec::from_iter(arguments.iter_shared()));
                }
                node.emit_signal("event_reached", vslice![kind, ghosts, arguments]);
            }
            Notice::Finished => _ = node.emit_signal("finished", &[]),
            Notice::Failed(failure) => {
                drop(node);
                self.fail(failure);
            }
        }
    }

    fn fail(&mut self, failure: Failure) -> Error {
        let code = failure.report();
        self.base_mut().emit_signal("failed", vslice![code, failure.message]);
        code
    }

    fn step_by(&mut self, delta: f64) {
        self.step(Duration::try_from_secs_f64(delta).unwrap_or_default());
    }
}

#[godot_api]
impl INode for KineoPlayer {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::EDITOR_POST_SAVE => self.base_mut().update_configuration_warnings(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => self.step_by(self.base().get_physics_process_delta_time()),
            NodeNotification::INTERNAL_PROCESS => self.step_by(self.base().get_process_delta_time()),
            NodeNotification::ENTER_TREE => self.has_left_tree = false,
            NodeNotification::EXIT_TREE => {
                self.has_left_tree = true;
                self.stop();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let checks = [
            (
                scene::listed(&self.scenes).is_empty(),
                "it can play nothing until you fill \"scenes\" or call map_track()",
            ),
            (!self.base().has_node(&self.spawn_path), "\"spawn_path\" leads to no node"),
        ];
        checks.into_iter().filter(|&(has_failed, _)| has_failed).map(|(_, problem)| sentence(problem)).collect()
    }
}
