//! Signals as events.
//!
//! An event's first entity emitted the signal. Its arguments are a JSON list, in which a recorded node is
//! `{"$@": N}`, for the event's entity at place N. So they stay right when merging changes the ids.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use godot::prelude::*;
use kineo::{AnySink, Recorder, Value};
use serde_json::json;

use super::roster::{Roster, is_within, track_of};
use crate::report::{Failure, Result};
use crate::scene::{Blueprint, descendants, json};

/// The one field of such an event.
pub const ARGUMENTS: &str = "arguments";
pub const ENTITY_KEY: &str = "$@";

enum Argument {
    Object(InstanceId),
    Json(serde_json::Value),
}

struct Emission {
    emitter: InstanceId,
    kind: String,
    arguments: Vec<Argument>,
}

/// Hears signals from the moment that a node enters the tree, which is before its first sample.
pub struct Listener(Rc<Shared>);

struct Shared {
    root: Gd<Node>,
    blueprints: Rc<[Blueprint]>,
    connected: RefCell<HashSet<InstanceId>>,
    heard: RefCell<Vec<Emission>>,
    /// Freeing this ends all the connections.
    connection: Gd<RefCounted>,
}

impl Shared {
    /// Returns a callable that does not keep the listener alive.
    fn callable(self: &Rc<Self>, call: impl Fn(&Rc<Self>, &[&Variant]) + 'static) -> Callable {
        let weak = Rc::downgrade(self);
        Callable::from_linked_fn("listen", &self.connection, move |arguments| {
            if let Some(shared) = weak.upgrade() {
                call(&shared, arguments);
            }
        })
    }

    fn connect(self: &Rc<Self>, node: &Gd<Node>) {
        let Some(track) = track_of(&self.blueprints, node) else { return };
        let emitter = node.instance_id();
        if !is_within(&self.root, node) || !self.connected.borrow_mut().insert(emitter) {
            return;
        }
        for signal in &self.blueprints[track].signals {
            let holder = node.get_node_or_null(&signal.node).filter(|holder| holder.has_signal(&signal.name));
            let kind = signal.kind.clone();
            let hear = self.callable(move |shared, arguments| {
                let arguments = arguments.iter().map(|&variant| argument(variant)).collect();
                shared.heard.borrow_mut().push(Emission { emitter, kind: kind.clone(), arguments });
            });
            if let Some(mut holder) = holder {
                holder.connect(&signal.name, &hear);
            }
        }
    }
}

fn argument(variant: &Variant) -> Argument {
    variant.object_id_unchecked().map_or_else(|| Argument::Json(json::from_variant(variant)), Argument::Object)
}

impl Listener {
    pub fn new(root: &Gd<Node>, blueprints: &Rc<[Blueprint]>) -> Self {
        let shared = Rc::new(Shared {
            root: root.clone(),
            blueprints: Rc::clone(blueprints),
            connected: RefCell::default(),
            heard: RefCell::default(),
            connection: RefCounted::new_gd(),
        });
        if blueprints.iter().any(|blueprint| !blueprint.signals.is_empty()) {
            descendants(root).iter().for_each(|node| shared.connect(node));
            let connect_added = shared.callable(|shared, arguments| {
                if let Some(node) = arguments.first().and_then(|node| node.try_to().ok()) {
                    shared.connect(&node);
                }
            });
            root.get_tree().connect("node_added", &connect_added);
        }
        Listener(shared)
    }

    /// Logs what it has heard since the last call. If any of it fails, the rest is still logged.
    pub fn log(&self, recorder: &mut Recorder<AnySink>, roster: &mut Roster, time: f64) -> Result<()> {
        let mut outcome = Ok(());
        for Emission { emitter, kind, arguments } in self.0.heard.take() {
            let mut entities = vec![roster.ids.give(emitter)];
            let mut encoded = Vec::new();
            for argument in arguments {
                encoded.push(match argument {
                    Argument::Json(json) => json,
                    Argument::Object(object) => roster.ids.find(object).map_or(serde_json::Value::Null, |id| {
                        entities.push(id);
                        json!({ ENTITY_KEY: entities.len() - 1 })
                    }),
                });
            }
            outcome = outcome.and(log(recorder, time, &kind, &entities, &encoded));
        }
        outcome
    }

    pub fn forget_freed(&self) {
        self.0.connected.borrow_mut().retain(|node| node.lookup_validity());
    }
}

fn log(
    recorder: &mut Recorder<AnySink>,
    time: f64,
    kind: &str,
    entities: &[u64],
    arguments: &[serde_json::Value],
) -> Result<()> {
    let arguments = json!(arguments).to_string();
    let (first, others) = entities.split_first().map_or((None, entities), |(&first, others)| (Some(first), others));
    let logged = recorder.event_values(time, kind, (first, others), &[Value::Any(&arguments)]);
    logged.map_err(|error| Failure::from(error).during(format_args!("record the signal \"{kind}\"")))
}
