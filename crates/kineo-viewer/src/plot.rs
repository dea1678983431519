//! Paths from above, as SVG.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Result, bail, ensure};
use glam::{DVec2, DVec3, Vec3Swizzles};
use kineo::Replay;

use crate::Settings;
use crate::level::Level;
use crate::level::boxes::Block;
use crate::scene::Scene;
use crate::scene::choices::Choices;
use crate::scene::family::can_have_parent;
use crate::scene::paths::Path;

const SIDE: f64 = 900.0;
const MARGIN: f64 = 50.0;
const LEGEND: f64 = 220.0;
const MOST_POINTS: usize = 120_000;
const MOST_NAMES: usize = 20;
const MOST_WALLS: usize = 10_000;

/// Text that is only text, and that XML allows.
fn escape(text: &str, most: usize) -> String {
    let escape = |character: char| match character {
        '<' | '>' | '&' | '"' | '\'' => format!("&#{};", u32::from(character)),
        '\u{fffe}' | '\u{ffff}' | '\0'..'\u{20}' => " ".into(),
        _ => character.into(),
    };
    text.chars().take(most).map(escape).chain(text.chars().nth(most).map(|_| "…".into())).collect()
}

/// The outline of a box from above. Its edges, in order of direction, go half-way round.
fn footprint(block: &Block) -> Vec<DVec2> {
    let mut edges = block.axes.map(DVec3::xz).map(|edge| if (edge.y, edge.x) < (0.0, 0.0) { -edge } else { edge });
    edges.sort_by(|one, other| one.abs().y.atan2(one.x).total_cmp(&other.abs().y.atan2(other.x)));
    let mut corner = block.centre.xz() - edges.iter().sum::<DVec2>();
    let go = |edge: DVec2| {
        corner += 2.0 * edge;
        corner
    };
    edges.into_iter().chain(edges.map(|edge| -edge)).map(go).collect()
}

/// The largest of a level's triangles that are nearer upright than flat, from above.
fn walls(level: &Level) -> Vec<Vec<DVec2>> {
    let normal = |[first, second, third]: &[DVec3; 3]| (*second - *first).cross(*third - *first);
    let triangles = (0..level.mesh.triangles.len()).map(|index| level.corners(index));
    let mut walls: Vec<_> =
        triangles.filter(|corners| normal(corners).xz().length() > normal(corners).y.abs()).collect();
    walls.sort_by(|one, other| normal(other).length().total_cmp(&normal(one).length()));
    walls.iter().take(MOST_WALLS).map(|corners| corners.map(DVec3::xz).into()).collect()
}

/// Who shares a colour and a line of the legend: a track, or one entity of it.
type Group = (Option<u64>, usize);

/// Draws where the entities went, or only the `chosen` ones, over the level. Lines break where playback does. Also
/// gives why the level is left out, if it is.
///
/// # Errors
/// If the replay cannot be read, or has nothing to draw.
pub fn plot(replay: Replay, chosen: &[u64], settings: &Settings) -> Result<(String, Option<String>)> {
    let scene = Scene::new(replay, settings, &Choices::default());
    let (replay, look, level) = (&scene.replay, &settings.look, Level::read(&scene.replay, &scene.space));
    let mut paths = scene.paths(MOST_POINTS, chosen)?.0;
    let has_parents = replay.schema().tracks().iter().any(can_have_parent);
    ensure!(
        !paths.is_empty(),
        "there is nothing to plot: {} no vec2 or vec3 samples in that span{}",
        if chosen.is_empty() { "its entities have".into() } else { format!("the entities {chosen:?} have") },
        if has_parents { ", or are attached to parents whose poses are unknown" } else { "" }
    );

    if let Some(absent) = chosen.iter().find(|&&id| paths.iter().all(|path| path.id.own != id)) {
        bail!("entity {absent} has no position in that span; `kineo info` lists the labels and their ids");
    }

    let line = |path: &Path| path.points.iter().map(|&(_, x, _, z)| DVec2::new(x, z)).collect::<Vec<_>>();
    let (low, high) =
        paths.iter().flat_map(line).fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let scale = (SIDE - 2.0 * MARGIN) / Some((high - low).max_element()).filter(|&size| size > 1e-9).unwrap_or(1.0);
    let size = ((high - low) * scale + 2.0 * MARGIN).max(DVec2::splat(520.0));
    let points = |line: Vec<DVec2>| {
        let place = |at: DVec2| (at - (low + high) / 2.0) * scale + size / 2.0;
        line.into_iter().map(place).map(|at| format!("{:.1},{:.1} ", at.x, at.y)).collect::<String>()
    };
    let colour = |name: &str| &look.colours[name];
    let (width, height) = (size.x + LEGEND, size.y);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0} {height:.0}" width="{width:.0}" height="{height:.0}" font-family="system-ui, sans-serif" font-size="14" fill="{}">
<rect width="100%" height="100%" fill="{}"/>
<g fill="{2}" fill-opacity=".12" stroke="{2}" stroke-opacity=".6">
"#,
        colour("text"),
        colour("background"),
        colour("level"),
    );
    for outline in level.boxes.iter().map(footprint).chain(walls(&level)) {
        writeln!(svg, r#"<polygon points="{}"/>"#, points(outline))?;
    }

    let ids: BTreeSet<_> = paths.iter().map(|path| path.id.own).collect();
    let is_one_track = scene.entity_tracks().count() == 1;
    let group = |path: &Path| -> Group {
        let is_named = ids.len() <= MOST_NAMES || replay.label(path.id.own).is_some() || is_one_track;
        (is_named.then_some(path.id.own), path.track)
    };
    let mut groups = Vec::from_iter(paths.iter().map(group).collect::<BTreeSet<_>>());
    groups.sort_by_key(|(id, _)| id.is_none());
    let ink = |index: usize| &look.ghosts[index % look.ghosts.len()];
    writeln!(svg, r#"</g><g fill="none" stroke-linejoin="round" stroke-linecap="round">"#)?;
    paths.sort_by_key(|path| group(path).0.is_some());
    for path in &paths {
        let (group, mut line) = (group(path), line(path));
        let index = groups.partition_point(|other| (other.0.is_none(), other) < (group.0.is_none(), &group));
        line.dedup();
        let (width, opacity) = match line.len() {
            1 => (4.0, 0.6),
            _ if group.0.is_some() => (1.3, 0.75),
            _ => (0.8, 0.3),
        };
        line.push(line[line.len() - 1]);
        writeln!(
            svg,
            r#"<polyline stroke="{}" stroke-width="{width}" opacity="{opacity}" points="{}"/>"#,
            ink(index),
            points(line)
        )?;
    }

    let (left, metadata) = (size.x + 20.0, replay.metadata());
    writeln!(svg, r#"</g><rect x="{:.0}" width="{LEGEND}" height="100%" fill="{}"/>"#, size.x, colour("panel"))?;
    let title = metadata.get("map").or(metadata.get("game")).map(|name| format!("{}, ", escape(name, 15)));
    writeln!(
        svg,
        r#"<text x="{left:.0}" y="34" font-weight="bold">{}{:.0} s</text>"#,
        title.unwrap_or_default(),
        replay.duration().as_secs_f64()
    )?;
    for (index, &(id, track)) in groups.iter().enumerate().take(MOST_NAMES) {
        let name =
            id.map(|id| replay.label_at(id, replay.end()).map_or_else(|| format!("#{id}"), |label| label.name.clone()));
        let name = escape(name.as_deref().unwrap_or(replay.schema().tracks()[track].name()), 20);
        let y = 64 + 22 * index;
        writeln!(
            svg,
            r#"<circle cx="{:.0}" cy="{}" r="5" fill="{}"/><text x="{:.0}" y="{y}">{name}</text>"#,
            left + 5.0,
            y - 5,
            ink(index),
            left + 18.0
        )?;
    }
    if groups.len() > MOST_NAMES {
        writeln!(svg, r#"<text x="{left:.0}" y="{}">+{}</text>"#, 64 + 22 * MOST_NAMES, groups.len() - MOST_NAMES)?;
    }
    let ruler = 10_f64.powf((250.0 / scale).log10().floor());
    let (bar, y) = (ruler * scale, height - 20.0);
    writeln!(
        svg,
        r#"<rect x="20" y="{y:.0}" width="{bar:.1}" height="2"/><text x="20" y="{:.0}">{}</text></svg>"#,
        y - 6.0,
        ruler as f32
    )?;
    Ok((svg, level.error))
}
