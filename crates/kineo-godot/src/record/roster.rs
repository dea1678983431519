//! Which nodes are being recorded, with their ids and their parents.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use godot::prelude::*;

use crate::nodes::tracker::TRACKERS;
use crate::report;
use crate::scene::body::{Body, Space};
use crate::scene::{Blueprint, Parts, animation, descendants};

/// The nearest recorded node that a member's transform depends on.
pub struct Ancestor {
    pub id: u64,
    pub node: Gd<Node>,
    pub body: Body,
    pub is_parent: bool,
}

pub struct Member {
    pub id: u64,
    pub node: Gd<Node>,
    pub parts: Parts,
    pub ancestor: Option<Ancestor>,
    pub animations: Vec<animation::State>,
    pub was_mirrored: Option<bool>,
}

#[derive(Default)]
pub struct Ids {
    of_nodes: HashMap<InstanceId, u64>,
    last: u64,
}

impl Ids {
    pub fn find(&self, node: InstanceId) -> Option<u64> {
        self.of_nodes.get(&node).copied()
    }

    /// Returns a node's id, which it keeps until it is freed.
    pub fn give(&mut self, node: InstanceId) -> u64 {
        *self.of_nodes.entry(node).or_insert_with(|| {
            self.last += 1;
            self.last
        })
    }
}

pub struct Roster {
    pub ids: Ids,
    root: Gd<Node>,
    group: StringName,
    blueprints: Rc<[Blueprint]>,
    /// The members of each track, by ascending id.
    tracks: Vec<Vec<Member>>,
    /// The group as it was at the last search. No signal says when it changes.
    grouped: Array<Gd<Node>>,
    tree_has_changed: Rc<Cell<bool>>,
    /// Instances of the listed scenes that came inside a member. That one's ghost leaves them out.
    inner: HashSet<InstanceId>,
    warned_of: HashSet<String>,
    /// Until it has had a member, or has said that it has had none.
    may_warn_of_nothing: bool,
    /// Freeing this disconnects from the tree.
    _connection: Gd<RefCounted>,
}

pub fn track_of(blueprints: &[Blueprint], node: &Gd<Node>) -> Option<usize> {
    let path = node.get_scene_file_path();
    blueprints.iter().position(|blueprint| path == blueprint.path.as_str())
}

pub fn is_within(root: &Gd<Node>, node: &Gd<Node>) -> bool {
    root.is_instance_valid() && (root == node || root.is_ancestor_of(node))
}

impl Roster {
    pub fn new(root: Gd<Node>, group: StringName, blueprints: &Rc<[Blueprint]>) -> Self {
        let tree_has_changed = Rc::new(Cell::new(true));
        let connection = RefCounted::new_gd();
        let flag = Rc::clone(&tree_has_changed);
        let note_change = Callable::from_linked_fn("note_change", &connection, move |_| flag.set(true));
        root.get_tree().connect("tree_changed", &note_change);
        Roster {
            ids: Ids::default(),
            root,
            group,
            blueprints: Rc::clone(blueprints),
            tracks: blueprints.iter().map(|_| Vec::new()).collect(),
            grouped: Array::new(),
            tree_has_changed,
            inner: HashSet::new(),
            warned_of: HashSet::new(),
            may_warn_of_nothing: true,
            _connection: connection,
        }
    }

    pub fn track_mut(&mut self, track: usize) -> (&mut [Member], &Ids) {
        (&mut self.tracks[track], &self.ids)
    }

    /// Returns whether a node is one that the recorder would record, if it joined.
    pub fn is_listed(&self, node: &Gd<Node>) -> bool {
        track_of(&self.blueprints, node).is_some()
    }

    /// Finds the members again if they may have changed, and returns whether it did.
    pub fn update(&mut self) -> bool {
        let is_in_tree = self.root.is_instance_valid() && self.root.is_inside_tree();
        if !is_in_tree {
            self.tracks.iter_mut().for_each(Vec::clear);
            return false;
        }
        let tree = self.root.get_tree();
        let grouped = tree.get_nodes_in_group(&self.group);
        if !self.tree_has_changed.replace(false) && grouped == self.grouped {
            return false;
        }

        let trackers = tree.get_nodes_in_group(TRACKERS);
        let tracked = trackers.iter_shared().filter_map(|tracker| tracker.get_parent());
        let inner = self.inner.iter().filter_map(|&id| Gd::<Node>::try_from_instance_id(id).ok());
        let candidates = grouped.iter_shared().chain(tracked).chain(inner).collect();
        self.enrol(candidates);
        self.find_ancestors();
        self.grouped = grouped;
        true
    }

    fn enrol(&mut self, mut candidates: Vec<Gd<Node>>) {
        let mut earlier = HashMap::new();
        for (track, members) in self.tracks.iter_mut().enumerate() {
            earlier.extend(members.drain(..).map(|member| (member.node.instance_id_unchecked(), (track, member))));
        }

        let mut seen = HashSet::new();
        let mut next = 0;
        while let Some(node) = candidates.get(next).cloned() {
            next += 1;
            if !seen.insert(node.instance_id()) || !is_within(&self.root, &node) {
                continue;
            }
            let known = earlier.remove(&node.instance_id());
            if let Some((track, member)) = known.or_else(|| self.admit(node, &mut candidates)) {
                self.tracks[track].push(member);
            }
        }
        for members in &mut self.tracks {
            members.sort_unstable_by_key(|member| member.id);
        }
    }

    /// Makes a node a member, and adds the instances inside it to the candidates.
    fn admit(&mut self, node: Gd<Node>, candidates: &mut Vec<Gd<Node>>) -> Option<(usize, Member)> {
        let Some(track) = track_of(&self.blueprints, &node) else {
            self.warn_of(&node);
            return None;
        };
        for inner in descendants(&node).into_iter().skip(1) {
            if self.is_listed(&inner) && self.inner.insert(inner.instance_id()) {
                candidates.push(inner);
            }
        }

        self.may_warn_of_nothing = false;
        let blueprint = &self.blueprints[track];
        let member = Member {
            id: self.ids.give(node.instance_id()),
            parts: blueprint.parts_of(&node),
            node,
            ancestor: None,
            animations: vec![animation::State::default(); blueprint.animations.len()],
            was_mirrored: None,
        };
        Some((track, member))
    }

    pub fn warn_if_empty(&mut self) {
        if std::mem::take(&mut self.may_warn_of_nothing) {
            let group = &self.group;
            report::warn(&format!(
                "nothing has been recorded; a node must be below \"root_path\", and have a KineoTracker or be in the group \
                 \"{group}\""
            ));
        }
    }

    fn warn_of(&mut self, node: &Gd<Node>) {
        let scene = node.get_scene_file_path().to_string();
        let (subject, remedy) = match scene.is_empty() {
            true => (node.get_class().to_string(), "save its branch as a scene, and add that".into()),
            false => (scene.clone(), format!("add \"{scene}\"")),
        };
        if self.warned_of.insert(subject) {
            let path = node.get_path();
            report::warn(&format!("\"{path}\" is not recorded, nor others like it; {remedy} to the recorder's scenes"));
        }
    }

    fn find_ancestors(&mut self) {
        let members = self.tracks.iter().flatten();
        let ids: HashMap<_, _> = members.map(|member| (member.node.instance_id(), member.id)).collect();
        // Most members are siblings.
        let mut found_from: HashMap<InstanceId, Option<Gd<Node>>> = HashMap::new();
        for member in self.tracks.iter_mut().flatten() {
            member.ancestor = None;
            let Some(parent) = member.node.get_parent() else { continue };
            let found = found_from.entry(parent.instance_id()).or_insert_with(|| nearest_member(&parent, &ids));
            let Some(node) = found.clone() else { continue };
            let body = Body::of(&node);
            if body.space() == member.parts.body.space() {
                member.ancestor =
                    Some(Ancestor { id: ids[&node.instance_id()], is_parent: node == parent, node, body });
            }
        }
    }

    pub fn forget_freed(&mut self) {
        self.ids.of_nodes.retain(|node, _| node.lookup_validity());
        self.inner.retain(|node| node.lookup_validity());
    }
}

/// Climbs from `start` for as long as transforms are inherited.
fn nearest_member(start: &Gd<Node>, members: &HashMap<InstanceId, u64>) -> Option<Gd<Node>> {
    let line = std::iter::successors(Some(start.clone()), |node| node.get_parent());
    line.take_while(|node| Body::of(node).space() != Space::Nowhere)
        .find(|node| members.contains_key(&node.instance_id()))
}
