//! Anonymising by identity: first accounts, then their labels over time, then the personal text that names them.

mod findings;
mod glb;
mod json;
mod names;
mod notes;
mod people;

use std::borrow::Cow;
use std::collections::HashSet;

use kineo_delta::{Blobs, Frame};
use serde::de::IgnoredAny;

pub use names::NameFilter;
pub(super) use people::{Target, Targets};

use super::WriteReport;
use crate::file::event::UnpackedEvent;
use crate::notes::{FieldPlace, Notes};
use crate::schema::{Family, Fields, split};
use crate::{Label, Schema, Value, rows};
use findings::Findings;
use glb::Glb;
use json::Token;
use people::People;

const LEVEL_BOXES: &str = "level.json";
const LEVEL_MESHES: &str = "level.glb";
/// The attachments that an anonymised replay keeps. Any other may show a name or a face.
pub(super) const LEVELS: [&str; 2] = [LEVEL_BOXES, LEVEL_MESHES];

/// Returns each name that an account has had in a replay, once. The names in its last labels come first.
pub(super) fn names_of(notes: &Notes, superseded: &[(u64, Label)], account: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut seen = HashSet::new();
    for mention in people::labelled(notes, superseded) {
        let Some(name) = mention.name else { continue };
        if mention.account != Some(account) || name.is_empty() {
            continue;
        }
        let is_new = seen.insert(name);
        if is_new {
            names.push(name.into());
        }
    }
    names
}

pub(super) struct Anonymiser<'a> {
    schema: &'a Schema,
    notes: &'a Notes,
    people: People<'a>,
    findings: Findings,
    /// The tracks and kinds of event whose paths have been searched for names.
    searched_sets: HashSet<usize>,
}

/// Where some JSON is, which decides what in it may name someone.
#[derive(Clone, Copy, PartialEq)]
enum Json {
    /// A number may be an account.
    InText,
    /// Numbers are geometry.
    Level,
    /// Numbers are geometry, and some strings are keywords.
    Gltf,
    /// A number may be an account, and a key that is exactly a name belongs to a map, such as a scoreboard.
    AnyField,
}

impl<'a> Anonymiser<'a> {
    /// `superseded` are labels that the file once held, and that are not in its notes.
    pub(super) fn new(
        schema: &'a Schema,
        notes: &'a Notes,
        superseded: &'a [(u64, Label)],
        targets: &'a Targets,
    ) -> Self {
        let people = People::new(notes, superseded, targets);
        let mut findings = Findings::default();
        findings.nameless_accounts(&people.nameless);
        Anonymiser { schema, notes, people, findings, searched_sets: HashSet::new() }
    }

    pub(super) fn into_report(self) -> WriteReport {
        self.findings.into_report(self.schema)
    }

    /// Anonymises a frame of a track. Its ids may no longer ascend.
    pub(super) fn frame(&mut self, track: usize, frame: &mut Frame) {
        self.values(track, &self.schema.tracks[track].fields, frame);
        self.ids(&mut frame.ids);
    }

    pub(super) fn event(&mut self, event: &mut UnpackedEvent) {
        self.ids(&mut event.entities);
        let schema = self.schema;
        match schema.events.position(&event.kind) {
            Some(index) => self.values(schema.tracks.len() + index, &schema.events[index].fields, &mut event.fields),
            None => self.undeclared_kind(&mut event.kind),
        }
    }

    /// Returns an attachment with the names in it replaced if it is a level, or `None` if it must be dropped.
    pub(super) fn attachment(&mut self, name: &str, bytes: Vec<u8>) -> Option<Vec<u8>> {
        match name {
            LEVEL_BOXES => Some(self.level_boxes(bytes)),
            LEVEL_MESHES => self.level_meshes(&bytes),
            _ => Some(bytes),
        }
    }

    fn level_boxes(&mut self, bytes: Vec<u8>) -> Vec<u8> {
        let Ok(text) = str::from_utf8(&bytes) else { return bytes };
        let Cow::Owned(changed) = self.document(text, Json::Level) else { return bytes };
        self.findings.change(LEVEL_BOXES);
        changed.into_bytes()
    }

    fn level_meshes(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        let Some(glb) = Glb::parse(bytes).filter(|glb| json::is_structured(glb.json)) else {
            self.findings.level_is_no_gltf = true;
            return None;
        };
        let json = self.json(glb.json, Json::Gltf);
        if json != glb.json {
            self.findings.change(LEVEL_MESHES);
        }
        Glb { json: &json, ..glb }.to_bytes()
    }

    fn ids(&mut self, ids: &mut [u64]) {
        for id in ids {
            *id = self.id(*id);
        }
    }

    fn id(&mut self, id: u64) -> u64 {
        let new = self.people.number(id);
        if new != id {
            self.findings.change("entity ids");
        }
        new
    }

    fn undeclared_kind(&mut self, kind: &mut String) {
        if self.people.filter.is_hidden(kind) {
            self.findings.kind_is_a_name(kind);
            return;
        }
        let Cow::Owned(mut changed) = self.people.filter.apply(kind) else { return };
        // A reader would expect a declared kind's fields.
        while self.schema.event(&changed).is_some() {
            changed.push('_');
        }
        *kind = changed;
        self.findings.change("kinds of event");
    }

    /// Replaces the ints and the text of the personal fields. `set` counts the tracks, and then the kinds of event.
    fn values(&mut self, set: usize, fields: &Fields, frame: &mut Frame) {
        if self.searched_sets.insert(set) {
            self.search_paths(fields);
        }
        let mut blobs = Blobs::default();
        for row in 0..frame.ids.len() {
            for (field, declared) in fields.list.iter().enumerate() {
                let place = FieldPlace { set, field };
                match declared.kind.family() {
                    Family::Int if !self.notes.impersonal.contains(place) => self.int(place, fields, frame, row),
                    Family::Text | Family::Bytes | Family::Any => blobs.push(&self.blob(place, fields, frame, row)),
                    Family::Int | Family::Linear | Family::Angle | Family::Rotation | Family::Bool | Family::Entity => {
                    }
                }
            }
        }
        frame.blobs = blobs;
        fields.map_entities(frame, |id| self.id(id));
    }

    /// A config that was inferred from a scoreboard has a field for each player.
    fn search_paths(&mut self, fields: &Fields) {
        for field in &fields.list {
            if field.path().skip(1).any(|step| self.people.filter.is_spelled(step)) {
                self.findings.path_has_a_name(&field.name);
            }
        }
    }

    fn int(&mut self, place: FieldPlace, fields: &Fields, frame: &mut Frame, row: usize) {
        let Value::Int(old) = fields.value(frame, row, place.field) else { return };
        let new = self.people.number(old as u64) as i64;
        if new != old {
            let cells = rows::row_mut(&fields.shape, frame, row);
            cells[fields.cells(place.field)].copy_from_slice(&split(new));
            self.findings.change_field(place);
        }
    }

    fn blob<'b>(&mut self, place: FieldPlace, fields: &Fields, frame: &'b Frame, row: usize) -> Cow<'b, [u8]> {
        let value = fields.value(frame, row, place.field);
        let bytes = fields.blob_bytes(frame, row, place.field);
        if value == Value::Unknown {
            // Only the reason is kept, since a stranger's file could hide anything here.
            return fields.absence(frame, row, place.field).unwrap_or_default().blob().collect();
        }
        if self.notes.impersonal.contains(place) {
            return Cow::Borrowed(bytes);
        }
        // Bytes that are not text have a layout that only the game knows.
        let Ok(text) = str::from_utf8(bytes) else { return Cow::Borrowed(bytes) };

        let id = frame.ids[row];
        let is_entity = self.schema.tracks.get(place.set).is_some_and(|track| !track.global);
        let own_label = self.notes.label_at(id, frame.time).filter(|label| is_entity && label.name == text);
        let changed = match own_label {
            _ if matches!(value, Value::Any(_)) => self.any(text),
            // An entity's own name gets that entity's pseudonym, even if someone else has the same name.
            Some(label) if label.account.is_some() => self.people.label(id, label).unwrap_or(label).name.clone().into(),
            _ => self.text(text),
        };
        if changed == text {
            return Cow::Borrowed(bytes);
        }
        self.findings.change_field(place);
        Cow::Owned(changed.into_owned().into_bytes())
    }

    fn text<'b>(&mut self, text: &'b str) -> Cow<'b, str> {
        self.document(text, Json::InText)
    }

    /// JSON keeps its structure, and other text is searched whole.
    fn document<'b>(&mut self, text: &'b str, sort: Json) -> Cow<'b, str> {
        // A name such as "[1]" is JSON too.
        if !json::is_structured(text) || (sort == Json::InText && self.people.filter.is_hidden(text)) {
            return self.people.filter.apply(text);
        }
        self.json(text, sort)
    }

    fn any<'b>(&mut self, text: &'b str) -> Cow<'b, str> {
        let is_json = serde_json::from_str::<IgnoredAny>(text).is_ok();
        if is_json { self.json(text, Json::AnyField) } else { self.people.filter.apply(text) }
    }

    fn json<'b>(&mut self, text: &'b str, sort: Json) -> Cow<'b, str> {
        let Anonymiser { people, findings, .. } = self;
        let is_level = matches!(sort, Json::Level | Json::Gltf);
        let mut last_key = String::new();
        let mut change = |token: Token<'_>, last_key: &str| match token {
            Token::Text(text) if sort == Json::Gltf && glb::is_keyword(last_key, text) => None,
            Token::Key("images") if sort == Json::Gltf => {
                findings.level_has_pictures = true;
                None
            }
            Token::Text(text) => Some(people.filter.apply(text)).filter(|changed| changed != text).map(Cow::into_owned),
            Token::Number(digits) => {
                let pseudonym = people.numeric_account(digits)?;
                if is_level {
                    findings.level_has_an_account(digits);
                    return None;
                }
                Some(pseudonym.to_string())
            }
            Token::Key(key) if !is_level && people.numeric_account(key).is_some() => Some(people.account(key).into()),
            Token::Key(key) if sort == Json::AnyField && people.filter.is_spelled(key) => {
                findings.key_was_a_name(key);
                Some(people.filter.apply(key).into_owned())
            }
            Token::Key(key) => {
                if people.filter.apply(key) != key {
                    findings.key_has_a_name(key);
                }
                None
            }
        };
        json::rewrite(text, |token| {
            if let (Token::Key(key), Json::Gltf) = (&token, sort) {
                (*key).clone_into(&mut last_key);
            }
            change(token, &last_key)
        })
    }
}
