//! What `-o` may name, and what a command leaves behind.

use crate::{Desk, TABLE};

#[test]
fn an_output_that_is_an_input_is_refused_by_any_spelling() {
    let desk = Desk::new();
    desk.write("e.csv", "time,kind,entity\n0,start,1\n");
    desk.write("l.csv", "entity,name\n1,Ada\n");
    desk.write("level", "{}");
    desk.ok("pack t.csv --attach level.json=level -o a.kineo");
    desk.ok("text split a.kineo -o keys");
    desk.ok("store put store a.kineo --id one");
    std::fs::hard_link(desk.path("a.kineo"), desk.path("linked")).unwrap();

    for (command, input) in [
        ("unpack a.kineo --events", "a.kineo"),
        ("unpack linked", "a.kineo"),
        ("plot a.kineo", "a.kineo"),
        ("attachment get a.kineo level.json", "a.kineo"),
        ("pack t.csv", "t.csv"),
        ("pack t.csv --schema s.toml", "s.toml"),
        ("pack t.csv --events e.csv", "e.csv"),
        ("pack t.csv --labels l.csv", "l.csv"),
        ("repack a.kineo --attach x=level", "level"),
        ("text join keys", "keys/replay"),
        ("store get store one", "store/r-one"),
    ] {
        let before = desk.read(input);
        for spelling in [input.to_string(), format!("./keys/../{input}")] {
            let message = desk.fails(&format!("{command} -o {spelling}"));
            assert!(message.contains("would destroy the input"), "{command}: {message}");
        }
        assert_eq!(desk.read(input), before);
    }
    assert!(desk.fails("text split keys/replay -o keys").contains("would destroy the input"));
    let table = std::fs::File::open(desk.path("t.csv")).unwrap();
    assert!(!desk.command("pack - -o t.csv").stdin(table).output().unwrap().status.success());
    let table = std::fs::File::options().write(true).open(desk.path("t.csv")).unwrap();
    assert!(!desk.command("pack t.csv -o -").stdout(table).output().unwrap().status.success());
    assert_eq!(desk.read("t.csv"), TABLE.as_bytes());
}

#[test]
fn a_replay_can_be_rewritten_in_place_whatever_its_name() {
    let desk = Desk::new();
    desk.ok("pack t.csv --schema s.toml -o a.kineo");
    desk.write("a.json", desk.read("a.kineo"));
    for command in ["repack", "repair", "clip"] {
        for file in ["a.kineo", "a.json"] {
            desk.ok(&format!("{command} {file} -o ./{file}"));
            desk.ok(&format!("verify {file} --against t.csv"));
        }
    }
}

#[test]
fn standard_output_gets_the_output_alone() {
    let desk = Desk::new();
    desk.ok("pack t.csv --attach note=s.toml -o a.kineo");
    desk.ok("text split a.kineo -o keys");
    desk.ok("store put store a.kineo --id one");
    let spellings = if cfg!(unix) { &["-", "/dev/stdout"][..] } else { &["-"] };
    for command in [
        "demo --seconds 1",
        "pack t.csv",
        "repack a.kineo",
        "clip a.kineo --to 0.3",
        "repair a.kineo",
        "unpack a.kineo",
        "plot a.kineo",
        "attachment get a.kineo note",
        "text join keys",
        "store get store one",
    ] {
        desk.ok(&format!("{command} -o expected"));
        for spelling in spellings {
            let output = desk.run(&format!("{command} -o {spelling}"));
            assert!(output.status.success() && output.stdout == desk.read("expected"), "{command} -o {spelling}");
        }
    }
    assert!(!desk.path("-").exists());
}

#[test]
fn an_extension_that_names_another_format_is_refused() {
    let desk = Desk::new();
    desk.ok("pack t.csv -o a.replay");
    for line in [
        "pack t.csv -o u.csv",
        "repack a.replay -o b.kineo.gz",
        "unpack a.replay -o u.XLSX",
        "unpack a.replay -o b.kineo",
        "plot a.replay -o p.png",
    ] {
        assert!(desk.fails(line).contains("this command writes"), "{line}");
    }
    desk.ok("unpack a.replay -o u.jsonl.gz");
}

#[cfg(unix)]
#[test]
fn an_interrupt_removes_the_draft() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let desk = Desk::new();
        // Nobody writes to this pipe, so `pack` waits on it with its draft open.
        assert!(Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
        let before = desk.list(".");
        let mut pack = desk.command("pack t.csv --attach level.json=pipe -o a.kineo").spawn().unwrap();
        while desk.list(".") == before {
            assert_eq!(pack.try_wait().unwrap(), None);
        }
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", pack.id())]).status().unwrap().success());
        assert_eq!(pack.wait().unwrap().signal(), Some(number));
        assert_eq!(desk.list("."), before);
    }
}

#[test]
fn what_pack_and_repack_write_opens_under_the_same_limits() {
    let desk = Desk::new();
    let named: String = (0..300).map(|row| format!("{row},entity-number-{row},1\n")).collect();
    desk.write("named.csv", format!("time,entity,x\n{named}"));
    assert!(desk.fails("pack named.csv --max note_bytes=5000 -o a.kineo").contains("`note_bytes` of 5000"));

    let idle: String = (0..100).flat_map(|time| (0..400).map(move |id| format!("{time},{id},1\n"))).collect();
    desk.write("idle.csv", format!("time,entity,x\n{idle}"));
    desk.ok("pack idle.csv --max expansion=2 -o a.kineo");
    desk.ok("repack a.kineo --codec plain --compression zstd --max expansion=2 -o a.kineo");
    desk.ok("verify a.kineo --against idle.csv --max expansion=2");
}

#[test]
fn verify_counts_the_values_that_became_unknown() {
    let desk = Desk::new();
    desk.write("s.toml", "tracks.t.fields.x = { kind = 'float', tolerance = 0.01 }");
    desk.write("t.csv", "time,entity,x\n0,1,1\n1,1,NaN\n2,1,50000000\n3,1,-50000000\n");
    desk.ok("pack t.csv --schema s.toml -o a.kineo");
    let (report, _) = desk.exits(1, "verify a.kineo --against t.csv");
    assert!(report.contains("2 lost, and unknown in the replay, first at 2 s, entity 1"), "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn many_tracks_take_no_more_threads_than_asked_for() {
    use std::io::Read;

    let desk = Desk::new();
    let schema: String = (0..200).map(|track| format!("tracks.t{track}.fields.x.kind = 'float'\n")).collect();
    let mut recorder = kineo::Recorder::create(desk.path("a.kineo"), &schema.parse().unwrap()).unwrap();
    for tick in 0..200_u32 {
        recorder.tick(f64::from(tick)).unwrap();
        for track in 0..200 {
            let value = kineo::Value::Float(f64::from(tick * track).sin());
            recorder.record_values(&format!("t{track}"), [(1, [value])]).unwrap();
        }
    }
    recorder.finish().unwrap();

    let mut repack = desk.command("repack a.kineo --threads 2 -o /dev/stdout");
    let mut repack = repack.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let (mut pipe, mut threads) = (repack.stdout.take().unwrap(), std::collections::HashSet::new());
    while pipe.read(&mut [0; 1000]).unwrap() > 0 {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", repack.id())).unwrap();
        threads.extend(tasks.flatten().map(|task| task.file_name()));
    }
    assert!(repack.wait().unwrap().success());
    assert_eq!(threads.len(), 2);
}
