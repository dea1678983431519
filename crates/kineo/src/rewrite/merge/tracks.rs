//! Lays out the tracks and kinds of event of a merged file.

use std::collections::HashSet;

use super::chains::Chain;
use super::grids;
use crate::file::Span;
use crate::rewrite::plan::{Input, Layer, Piece, Plan, claim_name};
use crate::schema::Fields;
use crate::{Error, EventKind, Field, Result, Track};

/// The layers that one track of the new file will have.
struct Group {
    name: String,
    /// A global track has one row, so each chain needs its own.
    global_chain: Option<usize>,
    layers: Vec<Layer>,
}

pub(super) fn plan(inputs: Vec<Input>, chains: &[Chain], warnings: &mut Vec<String>) -> Result<Plan> {
    check_axes(&inputs)?;
    let mut groups = gather_layers(&inputs, chains)?;
    let mut names: HashSet<_> = groups.iter().map(|group| group.name.clone()).collect();
    let mut used_names = HashSet::new();
    for group in &mut groups {
        reconcile_fields(&inputs, group, warnings)?;
        if !used_names.insert(group.name.clone()) {
            let name = claim_name(&mut names, &group.name);
            let number = group.layers[0].pieces[0].input + 1;
            warnings.push(format!("the global track `{}` of replay {number} is now `{name}`", group.name));
            group.layers[0].track.name = name;
        }
    }

    let events = merge_kinds(&inputs, warnings)?;
    let span = whole_span(&inputs, chains);
    Ok(Plan::new(inputs, span, groups.into_iter().map(|group| group.layers).collect(), events))
}

fn check_axes(inputs: &[Input]) -> Result<()> {
    let axes = |input: &Input| (input.replay.schema().up, input.replay.schema().handedness);
    match inputs.iter().position(|input| axes(input) != axes(&inputs[0])) {
        Some(index) => Err(Error::Usage(format!("replays 1 and {} differ in `up` or `handedness`", index + 1))),
        None => Ok(()),
    }
}

fn is_one_run(chains: &[Chain]) -> bool {
    chains.iter().flatten().count() == 1
}

fn whole_span(inputs: &[Input], chains: &[Chain]) -> Span {
    let from = inputs.iter().map(Input::start).min();
    let to = inputs.iter().map(Input::end).max();
    if is_one_run(chains) {
        let first = &inputs[chains[0][0][0]].replay.span;
        return Span { from: first.from.and(from), to: first.to.and(to) };
    }
    // Without a span, a clip's hidden frames would count as part of the file.
    let is_any_cut_off = inputs.iter().any(|input| input.replay.span.to.is_some());
    let is_any_clip = inputs.iter().any(|input| input.replay.is_clip());
    Span { from: from.filter(|_| is_any_clip), to: to.filter(|_| is_any_cut_off) }
}

fn gather_layers(inputs: &[Input], chains: &[Chain]) -> Result<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    for (chain_index, chain) in chains.iter().enumerate() {
        for (run_index, run) in chain.iter().enumerate() {
            let first = &inputs[run[0]];
            // An id cannot have two values at once, so a moment that two runs share goes to the later.
            let next_start = chain.get(run_index + 1).map_or(i64::MAX, |next| inputs[next[0]].start());
            let end = run.iter().map(|&input| inputs[input].end().min(next_start - 1)).max();
            let run_span =
                if is_one_run(chains) { Span::default() } else { Span { from: Some(first.start()), to: end } };

            let schema = first.replay.schema();
            for (index, main) in schema.tracks().iter().enumerate() {
                let group = find_group(&mut groups, main, chain_index)?;
                for track in schema.layers_of(index) {
                    let stored = &schema.tracks[track];
                    let span = stored.span.shifted(first.offset).within(run_span);
                    group.layers.push(Layer {
                        track: Track { name: main.name.clone(), span, ..stored.clone() },
                        pieces: run.iter().map(|&input| Piece { input, track }).collect(),
                    });
                }
            }
        }
    }
    Ok(groups)
}

fn find_group<'a>(groups: &'a mut Vec<Group>, track: &Track, chain: usize) -> Result<&'a mut Group> {
    if groups.iter().any(|group| group.name == track.name && group.global_chain.is_some() != track.global) {
        return Err(Error::Usage(format!(
            "track `{}` cannot be merged: it is global in only some replays",
            track.name
        )));
    }
    let global_chain = track.global.then_some(chain);
    let found = groups.iter().position(|group| group.name == track.name && group.global_chain == global_chain);
    let index = found.unwrap_or(groups.len());
    if found.is_none() {
        groups.push(Group { name: track.name.clone(), global_chain, layers: Vec::new() });
    }
    Ok(&mut groups[index])
}

fn reconcile_fields(inputs: &[Input], group: &mut Group, warnings: &mut Vec<String>) -> Result<()> {
    let place = format!("track `{}`", group.name);
    let pieces = group.layers.iter().flat_map(|layer| &layer.pieces);
    let sets: Vec<_> =
        pieces.map(|piece| (piece.input + 1, inputs[piece.input].replay.schema().field_set(piece.track))).collect();
    let list = grids::reconcile(&place, &sets, warnings)?;
    for layer in &mut group.layers {
        layer.track.fields = lay_out(&place, list.clone(), layer.track.sparse)?;
    }
    Ok(())
}

fn merge_kinds(inputs: &[Input], warnings: &mut Vec<String>) -> Result<Vec<EventKind>> {
    let mut kinds = Vec::new();
    let mut seen = HashSet::new();
    let declared = inputs.iter().flat_map(|input| input.replay.schema().events());
    for name in declared.map(EventKind::name).filter(|&name| seen.insert(name)) {
        let place = format!("event `{name}`");
        let numbered = (1..).zip(inputs);
        let sets: Vec<_> =
            numbered.filter_map(|(number, input)| Some((number, &input.replay.schema().event(name)?.fields))).collect();
        let is_sparse = false;
        let fields = lay_out(&place, grids::reconcile(&place, &sets, warnings)?, is_sparse)?;
        kinds.push(EventKind { name: name.into(), fields });
    }
    Ok(kinds)
}

fn lay_out(place: &str, list: Vec<Field>, is_sparse: bool) -> Result<Fields> {
    Fields::new(list, is_sparse).ok_or_else(|| Error::Usage(format!("{place}: its fields cannot be laid out in a row")))
}
