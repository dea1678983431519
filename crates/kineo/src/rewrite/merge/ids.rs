//! Gives fresh ids to the entities of replays that overlap.

use std::collections::{BTreeMap, BTreeSet};

use kineo_delta::Frame;

use super::chains::Chain;
use crate::rewrite::plan::Input;
use crate::rewrite::source::{EventSource, TrackSource};
use crate::schema::Fields;
use crate::{Replay, Result};

/// Fresh ids count on from the largest id below this, so that JavaScript and Luau can hold them as numbers.
const LARGE_ID: u64 = 1 << 52;

/// Returns, for each input, the ids that it must give up, with their replacements.
pub(super) fn renumber(inputs: &[Input], chains: &[Chain]) -> Result<Vec<BTreeMap<u64, u64>>> {
    let mut new_ids = vec![BTreeMap::new(); inputs.len()];
    if chains.len() == 1 {
        return Ok(new_ids);
    }

    let mut entities = BTreeSet::new();
    let mut own_ids = Vec::new();
    for input in inputs {
        own_ids.push(mentioned_ids(&input.replay, &mut entities)?);
    }
    let first_fresh = entities.range(..LARGE_ID).next_back().map_or(1, |largest| largest + 1);
    let mut fresh = (first_fresh..).filter(|id| own_ids.iter().all(|ids| !ids.contains(id)));

    let mut taken = BTreeSet::new();
    for chain in chains {
        let mentioned = chain.iter().flatten().flat_map(|&input| &own_ids[input]);
        // An id that is no entity in any replay may be the game's way to say "nobody", so it stays.
        let ids: BTreeSet<u64> = mentioned.filter(|id| entities.contains(id)).copied().collect();
        let replaced: BTreeMap<_, _> = ids.intersection(&taken).copied().zip(&mut fresh).collect();
        for &input in chain.iter().flatten() {
            new_ids[input] = own_ids[input].iter().filter_map(|id| Some((*id, *replaced.get(id)?))).collect();
        }
        taken.extend(ids);
    }
    Ok(new_ids)
}

/// Returns every id that a replay mentions. Those that have a sample or a label are also added to `entities`.
fn mentioned_ids(replay: &Replay, entities: &mut BTreeSet<u64>) -> Result<BTreeSet<u64>> {
    let mut own: BTreeSet<_> = replay.notes.labels.keys().chain(replay.notes.earlier.keys()).copied().collect();
    let mut ids = BTreeSet::new();
    for (index, track) in replay.schema().tracks.iter().enumerate() {
        let mut source = TrackSource::new(replay, index)?;
        while source.advance()? {
            own.extend(source.frame.ids.iter().filter(|_| !track.global));
            add_from_fields(&mut ids, &track.fields, &source.frame);
        }
    }

    let mut source = EventSource::new(replay);
    while source.advance()? {
        ids.extend(&source.event.entities);
        if let Some(kind) = replay.schema().event(&source.event.kind) {
            add_from_fields(&mut ids, &kind.fields, &source.event.fields);
        }
    }
    entities.extend(&own);
    ids.extend(&own);
    Ok(ids)
}

fn add_from_fields(ids: &mut BTreeSet<u64>, fields: &Fields, frame: &Frame) {
    for field in fields.entity_fields() {
        ids.extend((0..frame.ids.len()).filter_map(|row| fields.entity(frame, row, field)));
    }
}
