//! Whole files: memory against length, and speed against threads.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use kineo::{Player, Recorder, Replay};
use kineo_demo::Mover;
use kineo_table::{Dialect, Format, Import, Table};

use super::{BENCHMARKS, fly, swarm_config};
use crate::measure::{counted, timed};
use crate::page::{Page, grouped};

fn record(entities: usize, seconds: u32, path: &Path) -> Result<()> {
    fly(&mut Recorder::create(path, &swarm_config(60, "")?)?, entities, seconds)
}

fn play(path: &Path) -> Result<()> {
    let mut player = Player::new(Replay::open(path)?);
    while !player.advance(Duration::from_millis(50))?.ended {
        player.entities::<Mover>("swarm")?;
    }
    Ok(())
}

fn unpack(path: &Path, table: impl io::Write, threads: usize) -> Result<()> {
    let replay = Replay::open(path)?.with_threads(threads);
    Ok(kineo_table::write_recorded(&replay, replay.schema().track("swarm")?, Format::CSV, threads, table)?)
}

fn pack<W: io::Write>(table: &Path, file: W, threads: usize) -> Result<W> {
    let table = Table::open(table, &Dialect::default(), Arc::new(|_| {}))?.with_threads(threads);
    let mut import =
        Import::survey(vec![table], None, Some(swarm_config(60, "block_seconds = 30\nwindow_seconds = 0")?))?;
    import.config.set_threads(threads);
    let mut recorder = Recorder::new(file, &import.config)?;
    import.record(&mut recorder)?;
    Ok(recorder.finish()?)
}

pub(crate) fn memory(page: &Page) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (replay, table) = (folder.path().join("swarm.kineo"), folder.path().join("swarm.csv"));
    let peaks = |seconds: u32| {
        let jobs: [&dyn Fn() -> Result<()>; 4] = [
            &|| record(20, seconds, &replay),
            &|| play(&replay),
            &|| unpack(&replay, File::create(&table)?, 1),
            &|| pack(&table, io::sink(), 1).map(drop),
        ];
        jobs.into_iter().map(|job| Ok(counted(job)?.1.bytes_max)).collect::<Result<Vec<_>>>()
    };
    let (short, long, mut rows) = (peaks(60)?, peaks(600)?, Vec::new());
    for ((name, short), long) in ["Recording", "Playing", "`unpack`", "`pack`"].into_iter().zip(short).zip(long) {
        let growth = 100.0 * (long as f64 / short as f64 - 1.0);
        ensure!(growth < 20.0, "{name} takes {short} bytes for one minute, and {long} for ten");
        rows.push(format!("{name} | {} | {} | {growth:.1}%", grouped(short / 1000), grouped(long / 1000)));
    }
    page.table((BENCHMARKS, "memory"), 1, "Peak KB | 1 minute | 10 minutes | Growth", &rows)
}

pub(crate) fn threads(page: &Page) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (replay, table) = (folder.path().join("swarm.kineo"), folder.path().join("swarm.csv"));
    record(100, page.size(40, 600), &replay)?;
    unpack(&replay, File::create(&table)?, 2)?;
    let open = |threads| Replay::open(&replay).map(|replay| replay.with_threads(threads));
    type Job<'a> = &'a dyn Fn(usize) -> Result<Vec<u8>>;
    let jobs: [(&str, Job); 4] = [
        ("pack", &|threads| pack(&table, Vec::new(), threads)),
        ("repack", &|threads| Ok(open(threads)?.write(Vec::new(), &Default::default())?)),
        ("verify", &|threads| Ok(vec![open(threads)?.verify()?.len() as u8])),
        ("unpack", &|threads| {
            let mut checksum = flate2::CrcWriter::new(io::sink());
            unpack(&replay, &mut checksum, threads).map(|()| checksum.crc().sum().to_le_bytes().into())
        }),
    ];
    let mut rows = Vec::new();
    for (name, job) in jobs {
        let (mut alone, mut together) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..page.size(1, 3) {
            let (one, two) = (timed(|| job(1))?, timed(|| job(2))?);
            ensure!(one.0 == two.0, "`{name}` gives other bytes on two threads");
            (alone, together) = (alone.min(one.1), together.min(two.1));
        }
        rows.push(format!("`{name}` | {alone:.2} | {together:.2} | {:.2}x", alone / together));
    }
    page.table((BENCHMARKS, "threads"), 1, "Command | One thread, s | Two, s | Gain", &rows)
}
