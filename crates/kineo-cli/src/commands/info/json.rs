//! The report for scripts.

use kineo::{Chapter, Cut, EventKind, Field, Gap, Rig};
use kineo_table::{Declared, axis_name};
use serde_json::{Value as Json, json};

use super::{Report, TrackReport, names};

impl Report {
    pub(super) fn json(&self) -> Json {
        let (replay, schema, metadata) = (&self.replay, self.replay.schema(), self.replay.metadata());
        let labels =
            replay.labels().map(|(id, label)| json!({ "id": id, "name": label.name, "account": label.account }));
        let earlier_labels = self.earlier_labels().map(|(id, label, until)| {
            json!({ "id": id, "name": label.name, "account": label.account, "until": until.seconds() })
        });
        let kinds: Json = schema.events().iter().map(kind_json).collect();
        json!({
            "bytes": self.size,
            "start": replay.start().seconds(),
            "end": replay.end().seconds(),
            "finished": replay.is_finished(),
            "up": axis_name(schema.up()),
            "forward": schema.forward().map(axis_name),
            "handedness": names(&[schema.handedness()]).concat(),
            "metadata": metadata.iter().collect::<Json>(),
            "participants": metadata.participants(),
            "tags": metadata.tags(),
            "labels": labels.collect::<Json>(),
            "earlier_labels": earlier_labels.collect::<Json>(),
            "attachments": replay.attachments().collect::<Json>(),
            "chapters": replay.chapters().iter().map(chapter_json).collect::<Json>(),
            "rigs": self.rigs().into_iter().map(rig_json).collect::<Json>(),
            "tracks": self.tracks().map(track_json).collect::<Json>(),
            "events": { "count": self.events().frames, "bytes": self.events().bytes, "kinds": kinds },
            "damage": replay.damage().iter().map(ToString::to_string).collect::<Json>(),
        })
    }
}

fn chapter_json(chapter: &Chapter) -> Json {
    json!({ "name": chapter.name, "start": chapter.start.seconds(), "end": chapter.end.seconds() })
}

fn rig_json(rig: &Rig) -> Json {
    // Widening an `f32` directly would print 0.2 as 0.20000000298023224.
    let widen = |number: f32| number.to_string().parse().unwrap_or(f64::from(number));
    let bones = rig.bones().iter();
    let bones = bones.map(|bone| json!({ "name": bone.name, "parent": bone.parent, "offset": bone.offset.map(widen) }));
    json!({ "name": rig.name(), "bones": bones.collect::<Json>() })
}

fn kind_json(kind: &EventKind) -> Json {
    let fields = Declared::among(kind.fields()).map(|declared| field_json(&declared, kind.fields()));
    json!({ "name": kind.name(), "fields": fields.collect::<Json>() })
}

fn field_json(declared: &Declared, fields: &[Field]) -> Json {
    let field = declared.first;
    let columns = fields[declared.positions.clone()].iter().flat_map(Field::columns);
    json!({
        "name": declared.name,
        "kind": field.kind().to_string(),
        "tolerance": field.tolerance(),
        "columns": columns.collect::<Vec<_>>(),
        "path": field.path().collect::<Json>(),
        "count": declared.count(),
        "rig": field.rig().map(Rig::name),
    })
}

fn track_json(report: TrackReport) -> Json {
    let TrackReport { track, usage, cuts, gaps } = report;
    let fields = report.fields().map(|field| {
        let mut json = field_json(&field.declared, track.fields());
        json["bytes"] = json!(field.bytes.round() as u64);
        json["unknown"] = json!(field.unknown);
        json
    });
    let cut_json = |cut: &Cut| {
        let id = (!track.is_global()).then_some(cut.id);
        json!({ "time": cut.time.seconds(), "id": id, "marked": cut.marked })
    };
    let gap_json = |gap: &Gap| json!({ "from": gap.from.seconds(), "to": gap.to.seconds(), "lost": gap.lost });
    json!({
        "name": track.name(),
        "rate": track.rate(),
        "sparse": track.is_sparse(),
        "global": track.is_global(),
        "parent": report.fields().find(|field| field.is_parent).map(|field| field.declared.name),
        "roles": report.roles().collect::<Json>(),
        "max_gap": track.max_gap().as_secs_f64(),
        "codecs": names(&usage.codecs),
        "compressions": names(&usage.compressions),
        "blocks": usage.blocks,
        "frames": usage.frames,
        "samples": usage.samples,
        "entities": usage.entities,
        "bytes": usage.bytes,
        "fields": fields.collect::<Json>(),
        "cuts": cuts.iter().map(cut_json).collect::<Json>(),
        "gaps": gaps.iter().map(gap_json).collect::<Json>(),
    })
}
