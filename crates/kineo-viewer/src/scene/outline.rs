//! What the page needs before its first picture. None of it takes decoding a block.

use serde_json::{Value as Json, json};

use super::parts::Part;
use super::show::Show;
use super::{Scene, fields};

const MOST_LABELS: usize = 10_000;
const MOST_CHAPTERS: usize = 1000;
/// In characters.
const LONGEST_CHAPTER_NAME: usize = 200;

impl Show<'_> {
    pub(crate) fn outline(&self) -> Json {
        let Scene { replay, space, .. } = self.first();
        let of_all = |list: fn(&Scene) -> Vec<Json>| self.scenes.iter().flat_map(list).collect::<Vec<_>>();
        let mut chapters = of_all(|scene| scene.chapters());
        chapters.sort_by_key(|chapter| chapter["start"].as_i64());
        json!({
            "metadata": replay.metadata().iter().collect::<Json>(),
            "start": self.start(),
            "end": self.end(),
            "flat": space.flat,
            "tolerance": space.tolerance,
            "axes": space.axes,
            "tracks": of_all(|scene| scene.tracks()),
            "event_fields": of_all(|scene| scene.event_fields()),
            "labels": of_all(|scene| scene.labels()),
            "earlier_labels": of_all(|scene| scene.earlier_labels()),
            "chapters": chapters,
            "damage": self.damage(),
        })
    }
}

impl Scene<'_> {
    fn tracks(&self) -> Vec<Json> {
        let describe = |(track, reading): (&kineo::Track, &super::space::Reading)| {
            let role = |part: Part| {
                let suitable = track.fields().iter().enumerate().filter(|(_, field)| part.suits(field));
                let choices: Vec<_> = suitable.map(|(index, _)| index).collect();
                json!({ "role": part, "field": reading.parts.field(part), "choices": choices })
            };
            json!({
                "name": track.name(),
                "run": self.run.index,
                "global": track.is_global(),
                "fields": fields::describe_all(track.fields()),
                "shape": reading.shape(),
                "roles": Part::ALL.map(role),
                "bones": reading.figure.as_ref().map(|figure| &figure.parents),
                "aim": reading.aim_field(),
                "assumed_forward": reading.is_forward_assumed.then_some(reading.forward),
                "head": reading.head,
                "height": reading.height,
                "eye_height": reading.eye_height,
            })
        };
        self.replay.schema().tracks().iter().zip(&self.space.tracks).map(describe).collect()
    }

    fn event_fields(&self) -> Vec<Json> {
        self.replay.schema().events().iter().map(|kind| fields::describe_all(kind.fields())).collect()
    }

    fn labels(&self) -> Vec<Json> {
        let labels = self.replay.labels().take(MOST_LABELS);
        labels.map(|(id, label)| json!([self.run.id(id), label.name, label.account])).collect()
    }

    fn earlier_labels(&self) -> Vec<Json> {
        let shown = self.replay.earlier_labels().filter(|(.., until)| *until > self.replay.start()).take(MOST_LABELS);
        shown
            .map(|(id, label, until)| json!([self.run.id(id), label.name, label.account, self.run.page_time(until)]))
            .collect()
    }

    fn chapters(&self) -> Vec<Json> {
        let describe = |chapter: kineo::Chapter| {
            let name = fields::shortened(&chapter.name, LONGEST_CHAPTER_NAME);
            json!({ "name": name, "start": self.run.page_time(chapter.start), "end": self.run.page_time(chapter.end) })
        };
        self.replay.chapters().into_iter().take(MOST_CHAPTERS).map(describe).collect()
    }
}
