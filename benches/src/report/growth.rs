//! How cost grows with the number of entities and with length.

use anyhow::Result;
use kineo::{Column, Recorder, Replay};
use kineo_demo::Swarm;

use super::{BENCHMARKS, fly, swarm_config};
use crate::measure::{counted, fastest, timed};
use crate::page::{Page, grouped};

/// Three for a position and three for a rotation.
const CELLS: usize = 6;
const CODECS: [&str; 3] = ["predictive", "balanced", "plain"];

/// Bits, and nanoseconds to record and to read, for each cell. All but one in `moving_one_in` are at rest.
fn crowd(entities: usize, moving_one_in: usize, codec: &str, ticks: usize) -> Result<[f64; 3]> {
    let config = swarm_config(60, &format!("codec = '{codec}'\nwindow_seconds = 0"))?;
    let (mut recorder, mut swarm, mut recording) = (Recorder::new(Vec::new(), &config)?, Swarm::new(entities, 1), 0.0);
    let (ids, mut positions, mut rotations): (Vec<_>, Vec<_>, Vec<_>) =
        swarm.entities().map(|(id, body)| (id, body.position.to_array(), body.rotation.to_array())).collect();
    for tick in 0..ticks {
        swarm.step(1.0 / 60.0);
        for (id, body) in swarm.entities().step_by(moving_one_in) {
            (positions[id as usize], rotations[id as usize]) = (body.position.to_array(), body.rotation.to_array());
        }
        let columns =
            [("position", Column::F32(positions.as_flattened())), ("rotation", Column::F32(rotations.as_flattened()))];
        recording += timed(|| {
            Ok(recorder.tick(tick as f64 / 60.0).and_then(|()| recorder.record_columns("swarm", &ids, &columns))?)
        })?
        .1;
    }
    let (file, finishing) = timed(|| Ok(recorder.finish()?))?;
    let (bits, replay) = (8.0 * file.len() as f64, Replay::from_bytes(file)?);
    let reading = timed(|| Ok(replay.frames("swarm")?.try_for_each(|frame| frame.map(drop))?))?.1;
    Ok([bits, 1e9 * (recording + finishing), 1e9 * reading].map(|total| total / (entities * ticks * CELLS) as f64))
}

pub(crate) fn tables(page: &Page) -> Result<()> {
    let mut rows = Vec::new();
    for (entities, moving_one_in) in [(10, 1), (100, 1), (1000, 1), (10_000, 1), (100_000, 1), (100_000, 100)] {
        let (ticks, mut row) = (page.size(3, (2_000_000 / entities).max(128)), grouped(entities));
        row += if moving_one_in > 1 { ", 1% moving" } else { "" };
        for codec in CODECS {
            let runs = (0..page.size(1, 2))
                .map(|_| crowd(entities, moving_one_in, codec, ticks))
                .collect::<Result<Vec<_>>>()?;
            let [bits, recording, reading] =
                [0, 1, 2].map(|at| runs.iter().map(|run| run[at]).fold(f64::INFINITY, f64::min));
            row += &format!(" | {bits:.2} | {recording:.1} | {reading:.1}");
        }
        rows.push(row);
    }
    let header = CODECS.map(|codec| format!(" | `{codec}`: bits | record, ns | read, ns")).concat();
    page.table((BENCHMARKS, "entities"), 1, &format!("Entities{header}"), &rows)?;

    rows.clear();
    for &minutes in page.size(&[1][..], &[1, 10, 60, 600]) {
        let (config, file) = (swarm_config(10, "")?, tempfile::NamedTempFile::new()?);
        let ((), allocations) = counted(|| fly(&mut Recorder::create(&file, &config)?, 20, 60 * minutes))?;
        let opening = fastest(5, || Ok(Replay::open(&file)?.state_at("swarm", f64::from(minutes) * 30.0 + 2.5)?))?;
        let size = file.as_file().metadata()?.len();
        rows.push(format!(
            "{minutes} | {} | {} | {} | {:.1}",
            grouped(size),
            grouped(size / u64::from(minutes)),
            grouped(allocations.bytes_max / 1000),
            1e3 * opening
        ));
    }
    page.table(
        (BENCHMARKS, "minutes"),
        1,
        "Minutes | Bytes | Bytes a minute | Recorder's peak KB | Open and show the middle, ms",
        &rows,
    )
}
