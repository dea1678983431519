//! A copy of a scene that is built without running any of its scripts.
//!
//! `PackedScene.instantiate` would run each `_init` and each setter, which may change the live game.

use std::collections::HashMap;

use godot::classes::object::ConnectFlags;
use godot::classes::{ClassDb, GDScript, SceneState, Script};
use godot::global::type_string;
use godot::obj::EngineEnum;
use godot::prelude::*;

use crate::nodes::tracker::{KineoTracker, Settings};

/// The player decides when a ghost goes.
const FREEING_METHODS: [&str; 2] = ["free", "queue_free"];

/// A connection that was made in the editor.
struct Connection {
    source: Gd<Node>,
    signal: StringName,
    target: Gd<Node>,
    method: StringName,
    binds: VarArray,
    unbinds: usize,
}

/// The nodes of a scene, outside any tree and without their scripts or groups. Dropping it frees them.
pub struct Blank {
    root: Gd<Node>,
    /// The script that each node would have had.
    scripts: HashMap<InstanceId, Gd<Script>>,
    connections: Vec<Connection>,
    /// Nodes that were added below an instance which is left out, and so are on no ghost.
    pub lost_nodes: Vec<String>,
}

impl Drop for Blank {
    fn drop(&mut self) {
        self.root.clone().free();
    }
}

/// Returns a node and all that are below it, parents first.
pub fn descendants(root: &Gd<Node>) -> Vec<Gd<Node>> {
    let mut nodes = vec![root.clone()];
    let mut next = 0;
    while let Some(children) = nodes.get(next).map(|node| node.get_children()) {
        nodes.extend(children.iter_shared());
        next += 1;
    }
    nodes
}

struct Builder<'a> {
    is_tracked: &'a dyn Fn(&str) -> bool,
    scripts: HashMap<InstanceId, Gd<Script>>,
    connections: Vec<Connection>,
    lost_nodes: Vec<String>,
}

impl Builder<'_> {
    fn build(&mut self, scene: &Gd<PackedScene>) -> Option<Gd<Node>> {
        let state = scene.get_state().filter(|state| state.get_node_count() > 0)?;
        let mut root = self.create(&state, 0)?;
        self.set_properties(&state, 0, &mut root);
        for index in 1..state.get_node_count() {
            // A node that is there already comes from a scene within this one, and only has its properties changed.
            let existing = root.get_node_or_null(&state.get_node_path(index));
            if let Some(mut node) = existing.or_else(|| self.add(&state, index, &root)) {
                self.set_properties(&state, index, &mut node);
            }
        }
        self.connections.extend((0..state.get_connection_count()).filter_map(|index| connection(&state, index, &root)));
        Some(root)
    }

    fn create(&mut self, state: &Gd<SceneState>, index: i32) -> Option<Gd<Node>> {
        let classes = ClassDb::singleton();
        let class = state.get_node_type(index);
        let mut node = match state.get_node_instance(index) {
            Some(scene) => self.build(&scene)?,
            None if classes.class_exists(&class) => classes.instantiate(&class).try_to().ok()?,
            None => return None,
        };
        node.set_name(&GString::from(&state.get_node_name(index)));
        Some(node)
    }

    fn add(&mut self, state: &Gd<SceneState>, index: i32, root: &Gd<Node>) -> Option<Gd<Node>> {
        let instance = (!state.is_node_instance_placeholder(index)).then(|| state.get_node_instance(index))?;
        if instance.is_some_and(|scene| (self.is_tracked)(&scene.get_path().to_string())) {
            return None;
        }
        let Some(mut parent) = root.get_node_or_null(&state.get_node_path_ex(index).for_parent(true).done()) else {
            let is_new = !state.get_node_type(index).is_empty() || state.get_node_instance(index).is_some();
            self.lost_nodes.extend(is_new.then(|| state.get_node_path(index).to_string()));
            return None;
        };
        let node = self.create(state, index)?;
        parent.add_child(&node);
        let place = state.get_node_index(index);
        if (0..parent.get_child_count()).contains(&place) {
            parent.move_child(&node, place);
        }
        Some(node)
    }

    fn set_properties(&mut self, state: &Gd<SceneState>, index: i32, node: &mut Gd<Node>) {
        for property in 0..state.get_node_property_count(index) {
            let name = state.get_node_property_name(index, property);
            let value = state.get_node_property_value(index, property);
            if name != "script" {
                node.set(&name, &value);
            } else if let Ok(script) = value.try_to() {
                self.scripts.insert(node.instance_id(), script);
            }
        }
    }
}

fn connection(state: &Gd<SceneState>, index: i32, root: &Gd<Node>) -> Option<Connection> {
    Some(Connection {
        source: root.get_node_or_null(&state.get_connection_source(index))?,
        signal: state.get_connection_signal(index),
        target: root.get_node_or_null(&state.get_connection_target(index))?,
        method: state.get_connection_method(index),
        binds: state.get_connection_binds(index),
        unbinds: state.get_connection_unbinds(index).try_into().ok()?,
    })
}

/// Finds the entry with this name in one of Godot's lists of properties or signals.
pub fn find_named(list: &Array<VarDictionary>, name: &str) -> Option<VarDictionary> {
    list.iter_shared().find(|entry| entry.get_or_nil("name").to_string() == name)
}

pub fn type_in(entry: &VarDictionary) -> VariantType {
    entry.get_or_nil("type").try_to().ok().and_then(VariantType::try_from_ord).unwrap_or(VariantType::NIL)
}

/// Returns the GDScript that declares one of a script's variables or signals, without its code.
fn declaration(script: &Gd<Script>, name: &str) -> Option<String> {
    if find_named(&script.get_script_signal_list(), name).is_some() {
        return Some(format!("@warning_ignore(\"unused_signal\")\nsignal {name}\n"));
    }
    let type_name = match type_in(&find_named(&script.get_script_property_list(), name)?) {
        VariantType::NIL | VariantType::OBJECT => "Variant".into(),
        built_in => type_string(built_in.ord().into()),
    };
    Some(format!("var {name}: {type_name}\n"))
}

fn set_stand_in(node: &mut Gd<Node>, declarations: &str) {
    let mut stand_in = GDScript::new_gd();
    stand_in.set_source_code(&format!("extends {}\n{declarations}", node.get_class()));
    stand_in.reload();
    node.set_script(&stand_in);
}

impl Blank {
    pub fn of(scene: &Gd<PackedScene>, is_tracked: &dyn Fn(&str) -> bool) -> Option<Self> {
        let mut builder =
            Builder { is_tracked, scripts: HashMap::new(), connections: Vec::new(), lost_nodes: Vec::new() };
        let root = builder.build(scene)?;
        Some(Blank { root, scripts: builder.scripts, connections: builder.connections, lost_nodes: builder.lost_nodes })
    }

    pub fn root(&self) -> &Gd<Node> {
        &self.root
    }

    /// Removes every tracker, and returns the settings of the root's.
    pub fn take_settings(&mut self) -> Settings {
        let mut settings = None;
        for node in descendants(&self.root).into_iter().skip(1).filter(Gd::is_instance_valid) {
            let Ok(tracker) = node.try_cast::<KineoTracker>() else { continue };
            if settings.is_none() && tracker.get_parent().as_ref() == Some(&self.root) {
                settings = Some(tracker.bind().settings());
            }
            tracker.free();
        }
        settings.unwrap_or_default()
    }

    /// Returns what a node's own script says about one of its variables.
    pub fn script_variable(&self, node: &Gd<Node>, name: &str) -> Option<VarDictionary> {
        let script = self.scripts.get(&node.instance_id())?;
        find_named(&script.get_script_property_list(), name)
    }

    /// Gives each node a script that has only these variables and signals of its own script, and no code.
    pub fn add_stand_ins(&mut self, members: &[(Gd<Node>, String)]) {
        for mut node in descendants(&self.root) {
            let Some(script) = self.scripts.get(&node.instance_id()) else { continue };
            let mut names: Vec<_> =
                members.iter().filter(|(holder, _)| *holder == node).map(|(_, name)| name).collect();
            names.sort();
            names.dedup();
            let declarations: String = names.into_iter().filter_map(|name| declaration(script, name)).collect();
            if !declarations.is_empty() {
                set_stand_in(&mut node, &declarations);
            }
        }
    }

    /// Puts a `Node3D` in a node's place, with its name, pose, children and stand-in script.
    pub fn replace_with_plain(&mut self, mut node: Gd<Node3D>) {
        let mut plain = Node3D::new_alloc();
        plain.set_name(&GString::from(&node.get_name()));
        plain.set_unique_name_in_owner(node.is_unique_name_in_owner());
        plain.set_transform(node.get_transform());
        plain.set_visible(node.is_visible());
        if let Some(stand_in) = node.get_script() {
            let source = stand_in.get_source_code().to_string();
            set_stand_in(&mut plain.clone().upcast(), source.split_once('\n').unwrap_or_default().1);
        }
        node.replace_by(&plain);
        if node.instance_id() == self.root.instance_id() {
            self.root = plain.upcast();
        }
        node.free();
    }

    /// Makes the connections of one signal whose methods are the engine's own, such as `GPUParticles3D.restart`.
    pub fn connect(&self, source: &Gd<Node>, signal: &StringName) {
        let is_wanted = |connection: &&Connection| {
            connection.source.instance_id_unchecked() == source.instance_id() && connection.signal == *signal
        };
        for Connection { target, method, binds, unbinds, .. } in self.connections.iter().filter(is_wanted) {
            let frees = FREEING_METHODS.iter().any(|freeing| method == freeing);
            if frees || !target.is_instance_valid() || !target.has_method(method) {
                continue;
            }
            let mut callable = target.callable(method).bindv(binds);
            if *unbinds > 0 {
                callable = callable.unbind(*unbinds);
            }
            source.clone().connect_flags(signal, &callable, ConnectFlags::PERSIST);
        }
    }

    /// Packs the nodes as one scene, with none within it.
    pub fn pack(&self) -> Gd<PackedScene> {
        for mut node in descendants(&self.root).into_iter().skip(1) {
            node.set_owner(&self.root);
        }
        let mut scene = PackedScene::new_gd();
        scene.pack(&self.root);
        scene
    }
}
