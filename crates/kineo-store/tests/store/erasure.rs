use kineo::Value;
use kineo_store::*;

use crate::common::*;

fn sayings(archive: &Archive, id: &str) -> Vec<String> {
    let frame = archive.replay(id).unwrap().1.state_at("players", 0.5).unwrap();
    let text = |sample: kineo::Sample| {
        if let Some(Value::Text(text)) = sample.get("says") { text.into() } else { String::new() }
    };
    frame.samples().map(text).collect()
}

#[test]
fn an_erased_account_is_in_no_file_and_everyone_else_stays() {
    let folder = tempfile::tempdir().unwrap();
    let writer = Archive::new(Directory::open(&folder).unwrap()).unwrap().with_player_indexes();
    let (own, shared) =
        (round(&["zelda"], |_| {}), round(&["zelda", "bob", "cy"], |it| _ = it.metadata_mut().add_tag("won-by-zelda")));
    writer.put_as("own", &own).unwrap();
    writer.pin("own", true).unwrap();
    let stored = writer.put_as("shared", &shared).unwrap().stored;
    let others = writer.put(&round(&["bob"], |_| {})).unwrap();
    writer.submit("laps", None, "zelda", 1.0, &shared).unwrap();
    let against = writer.report(&own, "bob", "zelda", "SIRZELDA flies, says Bob").unwrap().id;
    let by = writer
        .report(
            &round(&["bob"], |it| _ = it.metadata_mut().set("by", "zelda")),
            "zelda",
            "bob",
            "he called me Sirzelda",
        )
        .unwrap()
        .id;
    writer.settle(&by, Status::Upheld, Some("zelda"), "signed, zelda").unwrap();

    let archive = Archive::open(&folder).unwrap();
    let erased = archive.erase("zelda").unwrap();
    assert_eq!((erased.removed.len(), erased.pseudonymised.len()), (2, 3));
    for file in folder.path().read_dir().unwrap().map(|file| file.unwrap().path()) {
        let content = format!("{file:?}{}", String::from_utf8_lossy(&std::fs::read(&file).unwrap()));
        assert!(!content.to_lowercase().contains("zelda"), "{file:?}");
    }
    assert_eq!(sayings(&archive, "shared"), ["I am Player 1", "I am Sirbob", "I am Sircy"]);
    assert_eq!((archive.entry("shared").unwrap().stored, archive.entry(&others.id).unwrap()), (stored, others));
    let report = archive.entry(&against).unwrap().report.unwrap();
    assert_eq!([report.reporter, report.accused, report.reason], ["bob", "", "[erased] flies, says Bob"]);
    assert_eq!(archive.erase("zelda").unwrap(), Erased::default());

    archive.erase("cy").unwrap();
    assert_eq!(sayings(&archive, "shared"), ["I am Player 1", "I am Sirbob", "I am Player 2"]);
    assert!(archive.erase("bob").unwrap().removed.contains(&"shared".into()));
}

#[test]
fn a_replay_that_cannot_be_rewritten_fails_the_erasure_but_not_the_rest() {
    let store = Memory::default();
    let archive = Archive::new(store.clone()).unwrap();
    archive.put_as("lost", &round(&["ann", "bob"], |_| {})).unwrap();
    store.delete(&keys(&store, "b-")[0]).unwrap();
    archive.put_as("own", &round(&["ann"], |_| {})).unwrap();
    assert!(archive.erase("ann").unwrap_err().to_string().contains("-lost\" is missing"));
    assert_eq!(keys(&store, "r-"), ["r-lost"]);
}

#[test]
fn a_report_keeps_its_verdicts_and_erasure_reaches_them() {
    let archive = Archive::new(Memory::default()).unwrap();
    archive.put(&round(&["zelda", "bob"], |_| {})).unwrap();
    let clip = round(&["bob"], |recorder| recorder.attach("thumbnail.png", "picture").unwrap());
    let id = archive.report(&clip, "cy", "bob", "").unwrap().id;
    for _ in 0..2 {
        archive.settle(&id, Status::Upheld, Some("zelda"), "seen by Sirzelda").unwrap();
    }
    let history = |entry: Entry| {
        let verdicts = entry.report.unwrap().history.into_iter();
        verdicts.map(|verdict| (verdict.status, verdict.moderator, verdict.note)).collect::<Vec<_>>()
    };
    let dismissed = (Status::Dismissed, None, String::new());
    assert_eq!(
        history(archive.settle(&id, Status::Dismissed, None, "").unwrap()),
        [(Status::Upheld, Some("zelda".into()), "seen by Sirzelda".into()), dismissed.clone()]
    );
    archive.erase("zelda").unwrap();
    assert_eq!(history(archive.entry(&id).unwrap()), [(Status::Upheld, None, "seen by [erased]".into()), dismissed]);
    assert_eq!(archive.get(&id).unwrap(), clip, "a clip that she only watched is not rewritten");
}

#[test]
fn a_verdict_from_a_release_that_kept_no_history_joins_it() {
    let store = Memory::default();
    let archive = Archive::new(store.clone()).unwrap();
    let id = archive.report(&round(&["bob"], |_| {}), "cy", "bob", "").unwrap().id;
    let entry = String::from_utf8(store.get(&format!("r-{id}")).unwrap().unwrap().bytes).unwrap();
    let settled = entry.replace(r#""status":"open""#, r#""status":"upheld","moderator":"ann","note":"banned""#);
    store.put(&format!("r-{id}"), settled.as_bytes(), &Condition::Always).unwrap();

    let history = archive.settle(&id, Status::Open, None, "").unwrap().report.unwrap().history;
    let facts: Vec<_> =
        history.iter().map(|verdict| (verdict.status, &*verdict.note, verdict.time.is_some())).collect();
    assert_eq!(facts, [(Status::Upheld, "banned", false), (Status::Open, "", true)]);
}

#[test]
fn what_a_killed_erasure_left_in_a_folder_is_gone_when_the_next_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::open(&folder).unwrap();
    let store = Directory::open(&folder).unwrap();
    archive.put_as("own", &round(&["zelda"], |_| {})).unwrap();
    archive.put_as("shared", &round(&["zelda", "bob"], |_| {})).unwrap();
    let originals: Vec<_> =
        keys(&store, "b-").into_iter().map(|key| (store.get(&key).unwrap().unwrap(), key)).collect();
    archive.erase("zelda").unwrap();

    for (original, key) in originals {
        store.put(&key, &original.bytes, &Condition::Absent).unwrap();
    }
    let under_way = "b-fffffffffff000000-other";
    store.put(under_way, &round(&["bob"], |_| {}), &Condition::Absent).unwrap();
    std::fs::write(folder.path().join(".draft-held-abandoned"), "Sirzelda").unwrap();
    archive.erase("zelda").unwrap();

    for file in folder.path().read_dir().unwrap().map(|file| file.unwrap().path()) {
        assert!(!String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains("zelda"), "{file:?}");
    }
    assert!(archive.get("shared").is_ok() && store.get(under_way).unwrap().is_some());
}

/// Erases an account just before the first write of an entry.
struct Interrupted(Memory, std::sync::Once);

impl Store for Interrupted {
    fn get(&self, key: &str) -> Result<Option<Object>> {
        self.0.get(key)
    }

    fn put(&self, key: &str, bytes: &[u8], condition: &Condition) -> Result<bool> {
        if key.starts_with("r-") {
            self.1.call_once(|| _ = Archive::new(self.0.clone()).unwrap().erase("ann").unwrap());
        }
        self.0.put(key, bytes, condition)
    }

    fn delete(&self, key: &str) -> Result<()> {
        self.0.delete(key)
    }

    fn list(&self, prefix: &str) -> Result<Vec<Listed>> {
        self.0.list(prefix)
    }
}

#[test]
fn an_erasure_never_takes_the_body_from_under_a_put() {
    let replay = round(&["ann", "bob"], |_| {});
    for is_replacing in [false, true] {
        let store = Memory::default();
        if is_replacing {
            Archive::new(store.clone()).unwrap().put_as("x", &round(&["cy"], |_| {})).unwrap();
        }
        let archive = Archive::new(Interrupted(store, std::sync::Once::new())).unwrap();
        archive.put_as("x", &replay).unwrap();
        assert_eq!(archive.get("x").unwrap(), replay);
    }
}
