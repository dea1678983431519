//! Personal bests, beside the store that shares their folder.

use std::fs;
use std::path::{Path, PathBuf};

use kineo::{ErrorKind, Recorder, Replay};
use kineo_bests::{Bests, Wins};
use kineo_store::Archive;

fn run(name: &str) -> Replay {
    let mut recorder = Recorder::new(Vec::new(), &"".parse().unwrap()).unwrap();
    recorder.tick(0.0).unwrap();
    recorder.label(1, "Rival", Some("rival"));
    recorder.metadata_mut().set("map", name).set("date", "2026-03-01").add_tag("dry");
    for attachment in ["level.json", "level.glb", "setup.txt"] {
        recorder.attach(attachment, "{}").unwrap();
    }
    Replay::from_bytes(recorder.finish().unwrap()).unwrap()
}

fn files(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let files = folder.read_dir().unwrap().map(Result::unwrap);
    files.filter(|file| file.file_name().to_str().unwrap().starts_with(prefix)).map(|file| file.path()).collect()
}

#[test]
fn only_a_better_run_is_kept() {
    for (wins, kept, best) in
        [(Wins::Lower, [true, false, true, false], 4.0), (Wins::Higher, [true, false, false, true], 6.0)]
    {
        let folder = tempfile::tempdir().unwrap();
        let bests = Bests::open(&folder).unwrap();
        assert!(bests.best("../spa", "me").unwrap().is_none());
        let submit = |score: f64| bests.submit("../spa", wins, "me", score, &run(&score.to_string())).unwrap();
        assert_eq!([5.0, 5.0, 4.0, 6.0].map(submit), kept);

        let found = bests.best("../spa", "me").unwrap().unwrap();
        assert_eq!((found.score, found.replay.metadata().get("map")), (best, Some(&*best.to_string())));
        assert_eq!(files(folder.path(), "b-").len(), 1);
        assert!(bests.best("../spa", "you").unwrap().is_none());
    }
}

#[test]
fn the_level_is_left_out_unless_it_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    for (board, keeps_level, count) in [("without", false, 1), ("with", true, 3)] {
        let bests = Bests::open(&folder).unwrap().with_level(keeps_level);
        bests.submit(board, Wins::Higher, "me", 1.0, &run("spa")).unwrap();
        assert_eq!(bests.best(board, "me").unwrap().unwrap().replay.attachments().len(), count);
    }
}

#[test]
fn an_archive_writes_the_same_entry_and_each_reads_what_the_other_wrote() {
    let folder = tempfile::tempdir().unwrap();
    let (bests, archive) = (Bests::open(&folder).unwrap(), Archive::open(&folder).unwrap());
    bests.submit("spa", Wins::Lower, "me", 9.0, &run("spa")).unwrap();
    archive.sync().unwrap();
    let ours = archive.board("spa", 0, 10).unwrap().remove(0);

    let theirs = archive.submit("spa", None, "me", 8.0, &archive.get(&ours.id).unwrap()).unwrap().best;
    assert_eq!(bests.best("spa", "me").unwrap().unwrap().score, 8.0);
    let [mut ours, theirs] = [ours, theirs].map(|entry| serde_json::to_value(entry).unwrap());
    for differing in ["body", "stored", "score"] {
        ours[differing] = theirs[differing].clone();
    }
    assert_eq!(ours, theirs);

    archive.pin(theirs["id"].as_str().unwrap(), true).unwrap();
    assert!(bests.submit("spa", Wins::Lower, "me", 7.0, &run("spa")).unwrap());
    assert!(archive.best("spa", "me").unwrap().unwrap().pinned);
    archive.erase("me").unwrap();
    assert!(bests.best("spa", "me").unwrap().is_none());
}

#[test]
fn writers_that_race_leave_the_best_of_all() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for writer in 0..4 {
            let bests = Bests::open(&folder).unwrap();
            scope.spawn(move || {
                for score in (writer..40).step_by(4).map(f64::from) {
                    bests.submit("spa", Wins::Higher, "me", score, &run(&score.to_string())).unwrap();
                    let best = bests.best("spa", "me").unwrap().unwrap();
                    assert!(best.score >= score);
                    assert_eq!(best.replay.metadata().get("map"), Some(&*best.score.to_string()));
                }
            });
        }
    });
    assert_eq!(Bests::open(&folder).unwrap().best("spa", "me").unwrap().unwrap().score, 39.0);
    assert_eq!(files(folder.path(), "b-").len(), 1);
}

#[test]
fn misuse_and_damage_are_errors_of_their_kind() {
    let folder = tempfile::tempdir().unwrap();
    let bests = Bests::open(&folder).unwrap();
    bests.submit("spa", Wins::Lower, "me", 1.0, &run("spa")).unwrap();
    for (board, wins, score) in [("", Wins::Lower, 0.0), ("spa", Wins::Higher, 2.0), ("spa", Wins::Lower, f64::NAN)] {
        assert_eq!(bests.submit(board, wins, "me", score, &run("spa")).unwrap_err().kind(), ErrorKind::Usage);
    }

    let kind_of_error = || bests.best("spa", "me").unwrap_err().kind();
    let (body, entry) = (files(folder.path(), "b-").remove(0), files(folder.path(), "r-").remove(0));
    fs::write(&body, "other bytes").unwrap();
    assert_eq!(kind_of_error(), ErrorKind::Damaged);
    fs::remove_file(&body).unwrap();
    assert_eq!(kind_of_error(), ErrorKind::Damaged);
    for (json, kind) in [("[", ErrorKind::Damaged), ("7", ErrorKind::Damaged), (r#"{"v":2}"#, ErrorKind::Newer)] {
        fs::write(&entry, json).unwrap();
        assert_eq!(kind_of_error(), kind, "{json}");
    }
}
