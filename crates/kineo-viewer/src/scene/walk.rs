//! Each entity's poses in the world in order, with whether playback would move smoothly into them.
//!
//! An entity has a step at each of its samples. A child also has one at each sample of its ancestors, so that its line
//! follows theirs however seldom it is sampled itself.

use std::collections::{BTreeMap, HashMap};

use kineo::{Frame, Player, Result, Role, Time};

use super::Scene;
use super::family::{Family, Member, can_have_parent, parent_of, pose_fields};
use super::links::{Link, LinkedFrames};
use super::show::Run;
use super::space::Pose;

pub(crate) struct Step {
    pub(crate) track: usize,
    pub(crate) id: u64,
    /// On the page's clock.
    pub(crate) time: i64,
    pub(crate) pose: Pose,
    /// The entity's last step, unless a cut, a gap, an absence or a change of parent lies between.
    pub(crate) from: Option<(i64, Pose)>,
}

/// The time of a cut, and the id of an entity that it moves.
pub(crate) type Jump = (i64, u64);

/// Turns poses into steps.
struct Stepper<Visit> {
    visit: Visit,
    run: Run,
    last: HashMap<Member, (i64, Pose)>,
    jumps: Vec<Jump>,
}

impl<Visit: FnMut(Step)> Stepper<Visit> {
    fn step(&mut self, member @ (track, id): Member, time: Time, link: Link, pose: Option<Pose>) {
        let time = self.run.page_time(time);
        if link == Link::Cut {
            self.jumps.push((time, id));
        }
        let Some(pose) = pose else {
            self.last.remove(&member);
            return;
        };
        let from = self.last.insert(member, (time, pose)).filter(|_| link == Link::Smooth);
        (self.visit)(Step { track, id, time, pose, from });
    }
}

impl Scene<'_> {
    /// Visits the steps of every track, or of `only` one. Returns the cuts, which it has had to find.
    pub(crate) fn walk(&self, only: Option<usize>, visit: impl FnMut(Step)) -> Result<Vec<Jump>> {
        let wanted = || self.entity_tracks().filter(|&(index, _)| only.is_none_or(|only| only == index));
        let attachable: Vec<_> = wanted().filter(|(_, track)| can_have_parent(track)).map(|(index, _)| index).collect();

        let mut stepper = Stepper { visit, run: self.run, last: HashMap::new(), jumps: Vec::new() };
        for (index, track) in wanted() {
            if !can_have_parent(track) {
                self.walk_alone(index, &mut stepper)?;
            } else if attachable.first() == Some(&index) {
                // They share one pass, so that the parents' tracks are decoded once.
                self.walk_with_parents(&attachable, &mut stepper)?;
            }
            stepper.last.clear();
        }
        Ok(stepper.jumps)
    }

    fn walk_alone(&self, track: usize, stepper: &mut Stepper<impl FnMut(Step)>) -> Result<()> {
        let mut reader = LinkedFrames::new(self, track)?;
        while let Some(time) = reader.next_time() {
            self.leash.check()?;
            for (sample, link) in reader.take_at(time)?.iter().flat_map(|frame| frame.samples()) {
                stepper.step((track, sample.id()), time, link, self.space.pose(track, sample));
            }
        }
        Ok(())
    }

    /// Reads every track that a parent could be in, and takes the steps of the `wanted` ones.
    fn walk_with_parents(&self, wanted: &[usize], stepper: &mut Stepper<impl FnMut(Step)>) -> Result<()> {
        let mut readers = Vec::new();
        let mut family = Family::default();
        for (index, track) in self.entity_tracks() {
            if wanted.contains(&index) || pose_fields(track).next().is_some() {
                let reader = LinkedFrames::new(self, index)?;
                for &(child, parent) in &reader.attached_at_start {
                    family.set_parent((index, child), Some(parent));
                }
                readers.push(reader);
            }
        }
        let mut world = WorldFrames::new(self);

        while let Some(time) = readers.iter().filter_map(LinkedFrames::next_time).min() {
            self.leash.check()?;
            let mut sampled = Vec::new();
            let mut sampled_children = Vec::new();
            for reader in &mut readers {
                let Some(linked) = reader.take_at(time)? else { continue };
                let track = reader.index;
                let parent_field = linked.frame.track().field_with_role(Role::Parent);
                for (sample, link) in linked.samples() {
                    let member = (track, sample.id());
                    let parent = parent_of(sample, parent_field);
                    family.set_parent(member, parent);
                    sampled.push((sample.id(), link));
                    if parent.is_some() {
                        sampled_children.push((member, link));
                    } else if wanted.contains(&track) {
                        stepper.step(member, time, link, self.space.pose(track, sample));
                    }
                }
            }

            let children = combine(sampled_children, family.carried_by(sampled));
            for (member @ (track, id), link) in children.into_iter().filter(|((track, _), _)| wanted.contains(track)) {
                match world.frame(track, time)?.sample(id) {
                    Some(sample) => stepper.step(member, time, link, self.space.pose(track, sample)),
                    // It has despawned.
                    None => family.set_parent(member, None),
                }
            }
        }
        Ok(())
    }
}

/// Adds the children's `own` links to those that they take from their ancestors.
fn combine(own: Vec<(Member, Link)>, mut links: BTreeMap<Member, Link>) -> BTreeMap<Member, Link> {
    for (child, own) in own {
        let link = links.entry(child).or_insert(own);
        // A child's own cut shows on the timeline, whatever its parent does.
        *link = if own == Link::Cut { own } else { own.max(*link) };
    }
    links
}

/// What playback shows in the world. It keeps the last frame, which all the children of a track share.
struct WorldFrames<'a> {
    scene: &'a Scene<'a>,
    player: Player,
    last: Option<(usize, Frame)>,
}

impl<'a> WorldFrames<'a> {
    fn new(scene: &'a Scene<'a>) -> Self {
        let mut player = scene.player();
        player.set_space(kineo::Space::World);
        WorldFrames { scene, player, last: None }
    }

    fn frame(&mut self, track: usize, time: Time) -> Result<&Frame> {
        let frame = match self.last.take() {
            Some((known, frame)) if known == track && frame.time() == time => frame,
            _ => {
                self.player.seek(time);
                self.player.frame(self.scene.replay.schema().tracks()[track].name())?
            }
        };
        Ok(&self.last.insert((track, frame)).1)
    }
}
