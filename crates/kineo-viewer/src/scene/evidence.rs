//! What a suspect could see, and when their aim followed someone whom they could not. It measures, and judges nothing.

use std::collections::BTreeMap;

use glam::DVec3;
use kineo::{Player, Result};
use serde::Serialize;

use super::motion::{Meter, Motion, degrees_between};
use super::parts::Part;
use super::show::Id;
use super::walk::Step;
use super::{SECOND, Scene};
use crate::level::{Level, Standing};

/// Aim is on someone if it is within this many degrees of them.
const ON_TARGET: f64 = 4.0;
/// Aim has followed someone if both it and they moved across this many degrees. A still aim cannot do that.
const LEAST_SWEEP: f64 = 2.0 * ON_TARGET;
const SHORTEST_FOLLOWING: i64 = SECOND / 2;
/// A hand shakes, so following survives a lapse of this long.
const LONGEST_LAPSE: i64 = SECOND / 5;
/// Anyone keeps following for a moment after a target has gone behind a wall.
const MEMORY: i64 = SECOND;
/// Looking more often than this would change nothing.
const SHORTEST_INTERVAL: i64 = SECOND / 32;
/// What is looked at on each side of the span, so that its ends make no difference.
const MARGIN: i64 = 5 * SECOND;
/// At one moment, the nearest first.
const MOST_OTHERS: usize = 64;
/// The graphs keep the peak of each span of this length.
const GRAPH_INTERVAL: i64 = SECOND / 10;

/// An entity, and whichever others of its track have its account, since a player may respawn under a new id.
pub(crate) struct Suspect<'a> {
    pub(crate) track: usize,
    pub(crate) id: u64,
    pub(crate) account: Option<&'a str>,
}

/// Someone, and two times.
type Spell = (Id, i64, i64);

#[derive(Default, Serialize)]
pub(crate) struct Evidence {
    in_sight: Vec<Spell>,
    followed_unseen: Vec<Spell>,
    motion: Vec<Motion>,
    /// How many of the suspect's samples follow smoothly from another, and the time that those steps take.
    steps: u64,
    recorded: i64,
}

struct Other {
    id: u64,
    standing: Standing,
    team: Option<String>,
}

/// How someone in the field of view appears to the suspect at one moment.
struct Glimpse {
    id: u64,
    direction: DVec3,
    is_hidden: bool,
    is_aimed_at: bool,
    is_ally: bool,
}

/// A time for which aim has stayed on someone hidden.
struct Pursuit {
    from: i64,
    to: i64,
    first_aim: DVec3,
    first_direction: DVec3,
    /// The furthest that both have been from where they started, in degrees.
    sweep: f64,
}

/// What is known of one other entity so far.
#[derive(Default)]
struct Record {
    in_sight: Vec<(i64, i64)>,
    pursuits: Vec<Pursuit>,
}

impl Record {
    /// `previous` is the time of the last look, unless something has broken the suspect's motion since.
    fn see(&mut self, time: i64, previous: Option<i64>) {
        match self.in_sight.last_mut() {
            Some((_, to)) if Some(*to) == previous => *to = time,
            _ => self.in_sight.push((time, time)),
        }
    }

    fn pursue(&mut self, time: i64, previous: Option<i64>, aim: DVec3, direction: DVec3) {
        if self.in_sight.last().is_some_and(|&(_, seen)| time - seen <= MEMORY) {
            return;
        }
        match self.pursuits.last_mut() {
            Some(last) if previous.is_some_and(|previous| previous - last.to <= LONGEST_LAPSE) => {
                let sweep = degrees_between(last.first_aim, aim).min(degrees_between(last.first_direction, direction));
                last.sweep = last.sweep.max(sweep);
                last.to = time;
            }
            _ => self.pursuits.push(Pursuit {
                from: time,
                to: time,
                first_aim: aim,
                first_direction: direction,
                sweep: 0.0,
            }),
        }
    }
}

/// Returns the angle from a line of aim to the nearest part of a body. A level aim says nothing of height.
fn degrees_off(eye: DVec3, aim: DVec3, body: Standing, is_level: bool) -> f64 {
    if is_level {
        return degrees_between(aim.with_y(0.0), (body.position - eye).with_y(0.0));
    }
    let across = (body.position - eye).with_y(0.0).length();
    let aimed_height = eye.y + aim.y * across / aim.with_y(0.0).length().max(f64::EPSILON);
    let height = aimed_height.max(body.position.y.min(body.eye.y)).min(body.position.y.max(body.eye.y));
    degrees_between(aim, body.position.with_y(height) - eye)
}

/// Keeps each interval's greatest speed and turn rate.
fn peaks(motion: &[Motion]) -> Vec<Motion> {
    let greater = |one: Option<f32>, other: Option<f32>| one.into_iter().chain(other).reduce(f32::max);
    let merged = |one: Motion, other: Motion| (one.0, greater(one.1, other.1), greater(one.2, other.2));
    let intervals =
        motion.chunk_by(|one, other| one.0.div_euclid(GRAPH_INTERVAL) == other.0.div_euclid(GRAPH_INTERVAL));
    intervals.filter_map(|interval| interval.iter().copied().reduce(merged)).collect()
}

impl Scene<'_> {
    pub(crate) fn evidence(&self, suspect: &Suspect, level: Option<&Level>, from: i64, to: i64) -> Result<Evidence> {
        let before = MARGIN.max(self.warm_up(suspect.track));
        let scene = self.between(from.saturating_sub(before), to.saturating_add(MARGIN));
        let steps = scene.steps_of(suspect)?;

        let mut evidence = Evidence::default();
        let mut meter = Meter::new(self.space.tracks[suspect.track].aim_tolerance);
        let mut motion = Vec::new();
        for step in &steps {
            let measured = meter.measure(step);
            if (from..=to).contains(&step.time) {
                motion.push(measured);
                evidence.steps += u64::from(step.from.is_some());
                evidence.recorded += step.from.map_or(0, |(then, _)| step.time - then);
            }
        }
        evidence.motion = peaks(&motion);

        for (id, record) in scene.records(suspect, &steps, level)? {
            let within =
                |(start, end): (i64, i64)| (start <= to && from <= end).then_some((self.run.id(id), start, end));
            evidence.in_sight.extend(record.in_sight.into_iter().filter_map(within));
            let counts = |it: &&Pursuit| it.to - it.from >= SHORTEST_FOLLOWING && it.sweep >= LEAST_SWEEP;
            evidence
                .followed_unseen
                .extend(record.pursuits.iter().filter(counts).filter_map(|it| within((it.from, it.to))));
        }
        Ok(evidence)
    }

    fn is_suspect(&self, suspect: &Suspect, id: u64, time: i64) -> bool {
        let Some(account) = suspect.account else { return id == suspect.id };
        self.replay.label_at(id, self.run.own_time(time)).is_some_and(|label| label.account.as_deref() == Some(account))
    }

    /// If the account has two entities at once, only one counts: the chosen one, or else the first.
    fn steps_of(&self, suspect: &Suspect) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        self.walk(Some(suspect.track), |step| {
            if self.is_suspect(suspect, step.id, step.time) {
                steps.push(step);
            }
        })?;
        steps.sort_by_key(|step| (step.time, step.id != suspect.id));
        steps.dedup_by_key(|step| step.time);
        Ok(steps)
    }

    /// Looks only at the suspect's own samples, so no aim is ever interpolated.
    fn records(&self, suspect: &Suspect, steps: &[Step], level: Option<&Level>) -> Result<BTreeMap<u64, Record>> {
        let mut player = self.player();
        player.set_space(kineo::Space::World);
        let mut records = BTreeMap::<u64, Record>::new();
        let mut last_look = None;
        for step in steps {
            self.leash.check()?;
            let is_dead = step.pose.health.is_some_and(|health| health <= 0.0);
            let previous = last_look.filter(|_| step.from.is_some() && !is_dead);
            last_look = previous;
            let is_too_soon =
                |previous: i64| previous.div_euclid(SHORTEST_INTERVAL) == step.time.div_euclid(SHORTEST_INTERVAL);
            if is_dead || previous.is_some_and(is_too_soon) {
                continue;
            }
            last_look = Some(step.time);

            player.seek(self.run.own_time(step.time));
            let glimpses = self.glimpses(&mut player, suspect, step, level)?;
            // Aim that is on someone in plain view has a reason to be there.
            let has_reason = glimpses.iter().any(|glimpse| glimpse.is_aimed_at && !glimpse.is_hidden);
            for glimpse in glimpses {
                let record = records.entry(glimpse.id).or_default();
                if !glimpse.is_hidden {
                    record.see(step.time, previous);
                } else if let Some([aim, _]) = step.pose.facing
                    && glimpse.is_aimed_at
                    && !glimpse.is_ally
                    && !has_reason
                {
                    record.pursue(step.time, previous, aim, glimpse.direction);
                }
            }
        }
        Ok(records)
    }

    fn glimpses(
        &self,
        player: &mut Player,
        suspect: &Suspect,
        step: &Step,
        level: Option<&Level>,
    ) -> Result<Vec<Glimpse>> {
        let viewer = Standing::new(&self.space, step.track, step.pose.position);
        let (mut others, own_team) = self.others(player, suspect, step)?;
        let aim = step.pose.facing.map(|[aim, _]| aim);
        let has_pitch = self.space.tracks[step.track].uses_pitch();
        let off = |other: &Other| {
            let is_level = |aim: DVec3| self.space.flat || (!has_pitch && aim.y.abs() < ON_TARGET.to_radians() / 4.0);
            aim.map(|aim| degrees_off(viewer.eye, aim, other.standing, is_level(aim)))
        };
        // In a flat game, a player sees all round.
        let widest = if self.space.flat { 180.0 } else { self.settings.look.field_of_view / 2.0 };
        others.retain(|other| off(other).is_none_or(|off| off <= widest));
        let distance = |other: &Other| other.standing.position.distance_squared(viewer.eye);
        others.sort_by(|one, other| distance(one).total_cmp(&distance(other)));

        let glimpse = |other: &Other| Glimpse {
            id: other.id,
            direction: other.standing.eye - viewer.eye,
            is_hidden: level.is_some_and(|level| level.hides(viewer, other.standing)),
            is_aimed_at: off(other).is_some_and(|off| off <= ON_TARGET),
            is_ally: own_team.is_some() && other.team == own_team,
        };
        Ok(others.iter().take(MOST_OTHERS).map(glimpse).collect())
    }

    /// Returns the living who have a label or share the suspect's track, and the suspect's team.
    fn others(&self, player: &mut Player, suspect: &Suspect, step: &Step) -> Result<(Vec<Other>, Option<String>)> {
        let (mut others, mut own_team) = (Vec::new(), None);
        for (index, track) in self.entity_tracks() {
            let frame = player.frame(track.name())?;
            for sample in frame.samples() {
                let team = || self.space.tracks[index].parts.word(Part::Team, sample);
                if self.is_suspect(suspect, sample.id(), step.time) {
                    own_team = own_team.or_else(team);
                } else if (index == step.track || self.replay.label(sample.id()).is_some())
                    && !frame.in_gap()
                    && let Some(pose) = self.space.pose(index, sample)
                    && pose.health.is_none_or(|health| health > 0.0)
                {
                    let standing = Standing::new(&self.space, index, pose.position);
                    others.push(Other { id: sample.id(), standing, team: team() });
                }
            }
        }
        Ok((others, own_team))
    }
}
