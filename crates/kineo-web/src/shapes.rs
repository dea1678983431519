//! How the facade's types lie on a tape. `js/shapes.js` makes objects of them.

use kineo::{Damage, Entity, Event, Field, Frame, Metadata, Origin, Pose, Rig, Sample, Schema, Step, Value};

use crate::tape::Tape;

fn rig(tape: &mut Tape, rig: &Rig) {
    tape.text(rig.name()).rows(rig.bones(), |tape, bone| {
        tape.text(&*bone.name).index(bone.parent).value(Value::Vec3(bone.offset.map(f64::from)));
    });
}

/// A list is described once, by its first element.
fn fields(tape: &mut Tape, fields: &[Field]) {
    let firsts = fields.iter().filter(|field| field.element().is_none_or(|(index, _)| index == 0));
    tape.rows(firsts, |tape, field| {
        tape.text(field.name()).text(&*field.kind().to_string()).number(field.tolerance());
        tape.values(field.path().map(Value::Text)).index(field.element().map(|(_, count)| count));
        if let Some(bones) = field.rig() {
            rig(tape, bones);
        }
    });
}

pub(crate) fn schema(tape: &mut Tape, schema: &Schema) {
    tape.rows(schema.tracks(), |tape, track| {
        tape.text(track.name()).number(track.rate()).flag(track.is_sparse()).flag(track.is_global());
        fields(tape, track.fields());
    });
    tape.rows(schema.events(), |tape, kind| fields(tape.text(kind.name()), kind.fields()));
}

pub(crate) fn metadata(tape: &mut Tape, metadata: &Metadata) {
    tape.rows(metadata.iter(), |tape, (key, value)| _ = tape.text(key).text(value));
    for list in [metadata.participants(), metadata.tags()] {
        tape.values(list.iter().map(|text| Value::Text(text)));
    }
}

pub(crate) fn frame(tape: &mut Tape, frame: &Frame) {
    tape.time(frame.time()).flag(frame.in_gap()).rows(frame.samples(), |tape, sample: Sample<'_>| {
        let origin = match sample.origin() {
            Origin::Recorded => 0.0,
            Origin::Interpolated => 1.0,
            _ => 2.0,
        };
        tape.id(sample.id()).number(origin).flag(sample.is_cut());
        tape.fields(sample.values(), |field| sample.steps_present(field));
    });
}

pub(crate) fn poses(tape: &mut Tape, poses: &[Entity<Pose>]) {
    for Entity { id, value: pose, .. } in poses {
        tape.id(*id).value(Value::Vec3(pose.position));
        tape.value(pose.rotation.map_or(Value::Unknown, Value::Rotation));
        tape.value(pose.scale.map_or(Value::Unknown, Value::Vec3));
    }
}

pub(crate) fn event(tape: &mut Tape, event: &Event) {
    tape.time(event.time()).text(event.kind()).list(|tape| {
        if event.entity(0).is_none() && !event.entities().is_empty() {
            tape.value(Value::Unknown);
        }
        event.entities().iter().for_each(|&id| _ = tape.id(id));
    });
    tape.fields(event.values(), |field| event.steps_present(field));
}

pub(crate) fn step(tape: &mut Tape, step: &Step) {
    tape.flag(step.seeked).flag(step.looped).flag(step.ended).rows(&step.events, event);
    for lifetimes in [&step.despawns, &step.spawns] {
        tape.rows(lifetimes, |tape, lifetime| _ = tape.text(&*lifetime.track).id(lifetime.id));
    }
}

pub(crate) fn damage(all: Vec<Damage>) -> Tape {
    let mut tape = Tape::default();
    tape.rows(all, |tape, damage| {
        _ = tape.time(damage.from).time(damage.to).text(damage.track.as_deref()).text(&*damage.to_string())
    });
    tape
}

pub(crate) fn texts(list: &[String]) -> Tape {
    let mut tape = Tape::default();
    tape.values(list.iter().map(|text| Value::Text(text)));
    tape
}
