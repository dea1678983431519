//! What must stay linear: changes to metadata and labels, the number of tracks, and pruning a folder.

use anyhow::{Result, ensure};
use kineo::{Recorder, Replay, Value};
use kineo_store::{Archive, Settings};

use super::BENCHMARKS;
use crate::measure::{fastest, timed};
use crate::page::{Page, grouped};

/// Fills a recorder with so many of something.
type Game = fn(&mut Recorder<Vec<u8>>, u32) -> kineo::Result<()>;

fn steam_account(player: u32) -> String {
    format!("7656119800{player:07}")
}

fn scores(recorder: &mut Recorder<Vec<u8>>, seconds: u32) -> kineo::Result<()> {
    for player in 0..200 {
        recorder.metadata_mut().add_participant(steam_account(player));
    }
    for second in 0..seconds {
        recorder.tick(f64::from(second))?;
        recorder.metadata_mut().set("score", second);
    }
    Ok(())
}

fn joins(recorder: &mut Recorder<Vec<u8>>, players: u32) -> kineo::Result<()> {
    for player in 0..players {
        recorder.tick(f64::from(player))?;
        recorder.label(player.into(), &format!("player {player}"), Some(&steam_account(player)));
    }
    Ok(())
}

pub(crate) fn notes(page: &Page) -> Result<()> {
    // With the most bytes that each may take.
    let games: [(&str, Game, u32, usize); 3] = [
        ("Seconds with a new `score`, among 200 participants", scores, 3600, 200_000),
        ("Players who join, one a second", joins, 4000, 1_000_000),
        ("The same", joins, page.size(5000, 50_000), usize::MAX),
    ];
    let mut rows = Vec::new();
    for (name, game, count, most_bytes) in games {
        let record = |count| {
            let mut recorder = Recorder::new(Vec::new(), &"".parse()?)?;
            game(&mut recorder, count)?;
            Ok(recorder.finish()?)
        };
        let bytes = record(count)?.len();
        ensure!(bytes < most_bytes, "{name}: {bytes} bytes");
        let [whole, tenth] = [count, count / 10].map(|count| fastest(page.size(1, 5), || record(count)));
        let (whole, tenth) = (whole?, tenth?);
        rows.push(format!(
            "{name} | {} | {} | {:.1} | {:.1}x",
            grouped(count),
            grouped(bytes),
            1e3 * whole,
            whole / tenth
        ));
    }
    page.table((BENCHMARKS, "notes"), 1, "Changes | Count | Bytes | ms | Time over that of a tenth", &rows)
}

/// Seconds for all that `kineo info` reads.
fn inspect(tracks: usize) -> Result<f64> {
    let config: String = (0..tracks).map(|track| format!("tracks.t{track}.fields.x.kind = 'float'\n")).collect();
    let mut recorder = Recorder::new(Vec::new(), &config.parse()?)?;
    for tick in 0..60 {
        recorder.tick(f64::from(tick))?;
        for track in 0..tracks {
            recorder.record_values(&format!("t{track}"), [(1, [Value::Float(tick.into())])])?;
        }
    }
    let file = recorder.finish()?;
    fastest(3, || {
        let replay = Replay::from_bytes(&file[..])?;
        for track in replay.schema().tracks() {
            replay.cuts(track.name())?;
            replay.gaps(track.name())?;
        }
        Ok(replay.usage()?)
    })
}

/// Seconds to remove so many replays from a folder: one by one, and by pruning.
fn remove(count: usize) -> Result<[f64; 2]> {
    let replay = Recorder::new(Vec::new(), &"".parse()?)?.finish()?;
    let mut settings = Settings::default();
    settings.max_bytes = Some(0);
    let folder = tempfile::tempdir()?;
    let archive = Archive::open(&folder)?.with_settings(settings);
    let ids = (0..2 * count).map(|_| Ok(archive.put(&replay)?.id)).collect::<Result<Vec<_>>>()?;
    let ((), one_by_one) = timed(|| Ok(ids[..count].iter().try_for_each(|id| archive.remove(id))?))?;
    let (pruned, pruning) = timed(|| Ok(archive.prune()?))?;
    ensure!(pruned.removed.len() == count, "pruning removed {} of {count}", pruned.removed.len());
    Ok([one_by_one, pruning])
}

pub(crate) fn many(page: &Page) -> Result<()> {
    let (tracks, replays) = (page.size(100, 1000), page.size(20, 2000));
    let [one_by_one, pruning] = remove(replays)?;
    let comparisons = [
        (format!("Inspecting {} tracks | {}", grouped(tracks), tracks / 10), inspect(tracks)?, inspect(tracks / 10)?),
        (format!("Removing {} replays from a folder one by one | Pruning them", grouped(replays)), one_by_one, pruning),
    ];
    let rows = comparisons
        .map(|(names, slow, fast)| format!("{names} | {:.0} | {:.0} | {:.1}x", 1e3 * slow, 1e3 * fast, slow / fast));
    page.table((BENCHMARKS, "many"), 2, "This | Beside | ms | ms | Ratio", &rows)
}
