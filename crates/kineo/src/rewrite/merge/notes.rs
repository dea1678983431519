//! Merges metadata, labels, chapters and attachments.
//!
//! Where replays disagree on a key or an attachment, the first chain wins. Within a chain, the latest replay wins, as
//! it would have in one long recording.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::sync::Arc;

use super::chains::{Chain, is_rolled_from};
use crate::file::FileSink;
use crate::notes::{ChapterEnd, EarlierLabel, Notes, StoredChapter};
use crate::rewrite::notes::shift_notes;
use crate::rewrite::plan::{Input, Plan};
use crate::{Result, WriteOptions};

pub(super) fn merge_notes(
    plan: &Plan,
    chains: &[Chain],
    new_ids: &[BTreeMap<u64, u64>],
    warnings: &mut Vec<String>,
) -> Result<Notes> {
    let mut merged = Notes { impersonal: Arc::new(plan.impersonal_fields()), ..Notes::default() };
    let mut chapters = Vec::new();
    let mut disputed_keys = BTreeSet::new();
    for chain in chains {
        let mut values = BTreeMap::new();
        let mut last: Option<(&Input, Notes)> = None;
        for &index in chain.iter().flatten() {
            let input = &plan.inputs[index];
            let notes = notes_of(input, &new_ids[index], warnings)?;
            let rolled_from = last.as_ref().filter(|(last, _)| is_rolled_from(last, input)).map(|(_, notes)| notes);
            add_labels(&mut merged, &notes, input.start(), rolled_from);
            add_chapters(&mut chapters, &notes, input, rolled_from.is_some());

            let metadata = Arc::make_mut(&mut merged.metadata);
            for account in notes.metadata.participants() {
                metadata.add_participant(account);
            }
            for tag in notes.metadata.tags() {
                metadata.add_tag(tag);
            }
            if rolled_from.is_some() {
                values.clear();
            }
            values.extend(notes.metadata.iter().map(|(key, value)| (key.to_string(), value.to_string())));
            last = Some((input, notes));
        }

        for (key, value) in values {
            match merged.metadata.get(&key) {
                None => _ = Arc::make_mut(&mut merged.metadata).set(key, value),
                Some(kept) if kept != value => _ = disputed_keys.insert(key),
                Some(_) => {}
            }
        }
    }

    for key in disputed_keys {
        warnings.push(format!("the replays differ in the metadata `{key}`, and only the first value is kept"));
    }
    chapters.sort_by_key(|chapter| chapter.start);
    merged.chapters = Arc::new((0..).zip(chapters).collect());
    Ok(merged)
}

/// Returns an input's notes, on the new clock and with the new ids.
fn notes_of(input: &Input, new_ids: &BTreeMap<u64, u64>, warnings: &mut Vec<String>) -> Result<Notes> {
    let replay = &input.replay;
    let own = replay.notes_to_write(&replay.contents.superseded_labels(&replay.notes)?)?;
    let notes = shift_notes(&own, input.offset, warnings);
    if let Some(record) = replay.contents.unknown_records.first() {
        warnings.push(format!("a record of the unknown kind {} was dropped", record.kind));
    }

    let new_id = |id: &u64| *new_ids.get(id).unwrap_or(id);
    let labels = notes.labels.iter().map(|(id, label)| (new_id(id), label.clone())).collect();
    let earlier = notes.earlier.iter().map(|(id, list)| (new_id(id), list.clone())).collect();
    Ok(Notes { labels: Arc::new(labels), earlier: Arc::new(earlier), ..notes })
}

/// Adds the labels of a replay that takes over at `start`.
fn add_labels(merged: &mut Notes, next: &Notes, start: i64, rolled_from: Option<&Notes>) {
    // A label that a rolled file lacks was removed at the roll-over.
    let carried_over = rolled_from.into_iter().flat_map(|notes| notes.labels.keys());
    let ids: BTreeSet<u64> = next.labels.keys().chain(next.earlier.keys()).chain(carried_over).copied().collect();
    for id in ids {
        let current = Arc::make_mut(&mut merged.labels).remove(&id);
        if let Some(label) = current.filter(|label| next.label_at(id, start) != Some(label)) {
            merged.add_earlier(id, EarlierLabel { until: start, label });
        }
        for earlier in next.earlier.get(&id).into_iter().flatten() {
            merged.add_earlier(id, earlier.clone());
        }
        if let Some(label) = next.labels.get(&id) {
            Arc::make_mut(&mut merged.labels).insert(id, label.clone());
        }
    }
}

fn add_chapters(merged: &mut Vec<StoredChapter>, notes: &Notes, input: &Input, is_rolled: bool) {
    for chapter in notes.chapters.values().filter(|chapter| chapter.overlaps(input.start(), input.end())) {
        let end = if chapter.last() > input.end() { ChapterEnd::At(input.end()) } else { chapter.end };
        let is_continued = is_rolled && chapter.start < input.start();
        match merged.iter_mut().rfind(|other| is_continued && other.name == chapter.name) {
            Some(begun) => begun.end = end,
            None => merged.push(StoredChapter { start: chapter.start.max(input.start()), end, ..chapter.clone() }),
        }
    }
}

pub(super) fn copy_attachments(
    inputs: &[Input],
    chains: &[Chain],
    sink: &mut FileSink<impl Write>,
    options: &WriteOptions,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let by_rank = || chains.iter().flat_map(|chain| chain.iter().flatten().rev()).map(|&index| &inputs[index].replay);
    let names: BTreeSet<_> = by_rank().flat_map(|replay| replay.attachments()).collect();
    for name in names.into_iter().filter(|&name| !options.left_out.iter().any(|other| other == name)) {
        let mut versions = by_rank().filter_map(|replay| replay.intact_attachment(name).transpose());
        let Some(kept) = versions.next().transpose()? else { continue };
        sink.attachment(name, &kept)?;
        sink.flush_blocking()?;

        for other in versions {
            if other? != kept {
                warnings.push(format!("the replays differ in the attachment `{name}`, and only one is kept"));
                break;
            }
        }
    }
    Ok(())
}
