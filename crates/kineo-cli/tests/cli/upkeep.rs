//! Stores that are damaged or full, and what erasing says.

use crate::Desk;

/// A store with Ada and Bob's `round-1`, a report, and a board on which the lower score wins.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("l.csv", "entity,name,account\n1,Adalind,ada-1\n7,Bob,bob-7\n");
    desk.ok("pack t.csv --schema s.toml --labels l.csv -o a.kineo");
    desk.ok("store put vault a.kineo --id round-1");
    desk.ok("store report vault a.kineo --reporter bob-7 --accused ada-1 --reason Adalind");
    desk.ok("store board vault laps --submit a.kineo --account bob-7 --score 9 --wins lower");
    desk
}

fn files_that_hold(desk: &Desk, text: &str) -> Vec<String> {
    let holds = |name: &String| String::from_utf8_lossy(&desk.read(&format!("vault/{name}"))).contains(text);
    desk.list("vault").into_iter().filter(holds).collect()
}

#[test]
fn stray_and_empty_entries_are_named_and_stop_no_erasure() {
    let desk = desk();
    desk.write("vault/r-round-1~", desk.read("vault/r-round-1"));
    for key in ["r-", "r-empty", "r-other~"] {
        desk.write(&format!("vault/{key}"), "");
    }
    let (_, warnings) = desk.exits(0, "store erase vault ada-1");
    assert!(warnings.contains("key \"r-empty\" is not a replay's entry"), "{warnings}");
    assert!(warnings.contains("run `kineo store mend vault`"), "{warnings}");
    assert_eq!(files_that_hold(&desk, "Adalind"), [""; 0]);

    desk.ok("store rm vault other~");
    desk.ok("store rm vault r-empty");
    assert_eq!(desk.ok("store mend vault"), "Removed key \"r-\".\n");
    assert_eq!(desk.exits(0, "store list vault").1, "");
}

#[test]
fn a_damaged_entry_whose_body_names_the_account_fails_the_erasure_until_it_is_mended() {
    let desk = desk();
    desk.write("vault/r-round-1", "");
    assert!(desk.fails("store erase vault ada-1").contains("run `kineo store mend vault`"));
    assert!(desk.ok("store mend vault").contains("as the pinned replay \"round-1\""));
    desk.ok("store get vault round-1 -o back.kineo");
    assert_eq!(desk.read("back.kineo"), desk.read("a.kineo"));
    desk.ok("store erase vault ada-1");
    assert_eq!(files_that_hold(&desk, "Adalind"), [""; 0]);
}

#[test]
fn a_backup_takes_the_place_of_its_entry_if_that_is_empty_or_gone() {
    let desk = desk();
    let entry = desk.read("vault/r-round-1");
    for is_gone in [true, false] {
        std::fs::rename(desk.path("vault/r-round-1"), desk.path("vault/r-round-1~")).unwrap();
        if !is_gone {
            desk.write("vault/r-round-1", "");
        }
        assert_eq!(desk.ok("store mend vault"), "Restored replay \"round-1\" from its backup \"r-round-1~\".\n");
        assert_eq!(desk.read("vault/r-round-1"), entry);
    }
}

#[test]
fn an_empty_board_or_count_of_reports_is_named_and_mended() {
    let desk = desk();
    let report = "store report vault a.kineo --reporter bob-7 --accused ada-1";
    let submit = "store board vault laps --submit a.kineo --account bob-7 --score 5";
    for (key, line) in [("l-bob-7", report), ("d-laps", submit)] {
        desk.write(&format!("vault/{key}"), "");
        let message = desk.fails(line);
        assert!(message.contains(key) && message.contains("run `kineo store mend vault`"), "{message}");
    }
    assert_eq!(desk.ok("store mend vault").lines().count(), 2);
    desk.ok(report);
    assert!(desk.ok(submit).starts_with("Kept"), "the lower score still wins");
}

#[test]
fn erasing_warns_of_what_may_remain() {
    let desk = desk();
    for name in ["Bob", "Adalind"] {
        let (_, warnings) = desk.exits(0, &format!("store erase vault {name}"));
        assert!(warnings.contains(&format!("no replay lists the account {name:?}")), "{warnings}");
        assert!(warnings.contains("may remain. An account is"), "{warnings}");
    }
    assert!(desk.ok("store search vault --accused ada-1").ends_with(": Adalind\n"), "a slip changes nothing");

    desk.ok("repack a.kineo --meta participants=cy-9 -o b.kineo");
    desk.ok("store put vault b.kineo --id round-2");
    let (_, warnings) = desk.exits(0, "store erase vault cy-9");
    assert!(
        warnings.starts_with("warning: replay \"round-2\": no label is linked to the account `cy-9`"),
        "{warnings}"
    );
}

/// A limit of no bytes on each file makes every write fail, as a full disk does.
#[cfg(unix)]
#[test]
fn a_store_on_a_full_disk_lists_prunes_and_erases_what_it_can() {
    let desk = desk();
    let without_room = |line: &str| {
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_kineo")]).current_dir(&desk.0).output().unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    desk.ok("pack t.csv --meta participants=loner-3 -o own.kineo");
    desk.ok("store put vault own.kineo --id own");
    assert!(!without_room("store put vault a.kineo").0);

    let (has_listed, ids) = without_room("store list vault");
    assert!(has_listed && ids.lines().count() == 4, "{ids}");
    let (has_erased, message) = without_room("store erase vault loner-3");
    assert!(has_erased && files_that_hold(&desk, "loner-3").is_empty(), "{message}");
    let (has_pruned, message) = without_room("store prune vault --max-bytes 0");
    assert!(has_pruned && message.starts_with("round-1\n"), "{message}");
    assert!(!desk.list("vault").iter().any(|key| key.ends_with("round-1")));
}
