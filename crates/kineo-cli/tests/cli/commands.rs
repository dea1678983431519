use crate::{Desk, TABLE};

fn packed() -> Desk {
    let desk = Desk::new();
    desk.ok("pack t.csv --schema s.toml --meta map=pit --meta tags=a,b -o r.kineo");
    desk
}

#[test]
fn the_demo_has_every_track_and_all_eighteen_kinds_of_event() {
    let desk = Desk::new();
    assert!(desk.ok("demo -o run.kineo").contains("smaller than JSON+gzip"));
    let events = desk.ok("unpack run.kineo --events");
    let kinds: std::collections::BTreeSet<_> = events.lines().skip(1).map(|line| line.split(',').nth(1)).collect();
    assert_eq!(kinds.len(), 18);
    let report = desk.info("run.kineo");
    let tracks = report["tracks"].as_array().unwrap();
    assert_eq!(
        tracks.iter().map(|track| track["frames"].as_u64().unwrap()).collect::<Vec<_>>(),
        [6001, 3001, 3001, 3001, 3001, 3001, 3001]
    );
    assert!(tracks.iter().all(|track| track["samples"].as_u64() > Some(0)));
    assert!(desk.fails("unpack run.kineo").contains("--track: player, enemies"));
}

#[test]
fn init_writes_a_config_that_works_and_never_overwrites() {
    let desk = Desk::new();
    desk.ok("init");
    let written = String::from_utf8(desk.read("kineo.toml")).unwrap();
    let uncommented: Vec<_> = written
        .lines()
        .map(|line| line.strip_prefix("# ").filter(|rest| rest.split(' ').nth(1) == Some("=")).unwrap_or(line))
        .collect();
    let [defaults, spelled_out] = [written.replace("rate = 20", "max_gap = 1\nrate = 20"), uncommented.join("\n")]
        .map(|toml| toml.parse::<kineo::Config>().unwrap());
    assert_eq!(defaults, spelled_out);
    desk.write("kineo.toml", "mine");
    assert!(desk.fails("init").contains("already exists"));
    assert_eq!(desk.read("kineo.toml"), b"mine");
}

#[test]
fn every_codec_and_compression_gives_the_table_back() {
    let desk = packed();
    for (codec, compression) in ["plain", "predictive", "balanced"]
        .into_iter()
        .flat_map(|codec| ["none", "gzip", "zstd"].map(|method| (codec, method)))
    {
        desk.ok(&format!("repack r.kineo --codec {codec} --compression {compression} --meta score=3 -o r.kineo"));
        assert_eq!(desk.ok("unpack r.kineo"), TABLE);
        assert_eq!(desk.info("r.kineo")["tracks"][0]["codecs"][0], codec);
    }
    let report = desk.info("r.kineo");
    assert_eq!(
        (report["metadata"].to_string(), report["tags"].to_string()),
        (r#"{"map":"pit","score":"3"}"#.into(), r#"["a","b"]"#.into())
    );
}

#[test]
fn block_seconds_sets_the_length_of_the_blocks() {
    let desk = packed();
    let blocks = |name: &str| desk.info(name)["tracks"][0]["blocks"].as_u64().unwrap();
    desk.ok("pack t.csv --schema s.toml --codec balanced --block-seconds 0.2 -o packed.kineo");
    desk.ok("repack r.kineo --block-seconds 0.2 -o repacked.kineo");
    assert_eq!(["r.kineo", "packed.kineo", "repacked.kineo"].map(blocks), [1, 3, 3]);
    assert_eq!(desk.ok("unpack packed.kineo"), TABLE);
    for wrong in ["0", "-1", "1e-9", "soon", "1e99", "nan"] {
        let (_, refusal) = desk.exits(2, &format!("repack r.kineo --block-seconds {wrong} -o x.kineo"));
        assert!(refusal.contains("seconds from 0.000001 to"), "{refusal}");
    }
}

#[test]
fn unpack_at_a_rate_shows_what_a_player_does() {
    let desk = packed();
    let row_at = |mode: &str| {
        desk.ok(&format!("unpack r.kineo --rate 16 --interpolation {mode}")).lines().nth(3).map(String::from).unwrap()
    };
    assert_eq!(
        ["hold", "linear", "smoothstep"].map(row_at),
        ["0.0625,1,0.5,2,100,1", "0.0625,1,0.75,2.025,100,1", "0.0625,1,0.65625,2.015625,100,1"]
    );
    assert_eq!(desk.ok("unpack r.kineo --rate 16").lines().count(), 1 + 9 + 4);
}

#[test]
fn a_clip_has_the_samples_in_its_span_with_their_times() {
    let desk = packed();
    desk.ok("clip r.kineo --from 0.25 --to 0.5 -o c.kineo");
    assert!(desk.ok("unpack c.kineo").lines().skip(1).eq(TABLE.lines().skip(3)));
    desk.ok("verify c.kineo --against t.csv");
    assert!(desk.fails("clip r.kineo --from 9 --to 10 -o d.kineo").contains("runs from 0 s to 0.5 s"));
    assert!(desk.fails("clip r.kineo --from 0.5 --to -1 -o d.kineo").contains("is after"));
}

#[test]
fn verify_finds_each_way_that_a_table_can_differ() {
    let desk = packed();
    assert!(desk.ok("verify r.kineo --against t.csv").contains("position: worst error 0, tolerance 0.05"));
    for (table, expected) in [
        (
            TABLE.replace("2.2", "2.26"),
            "position: worst error 0.06, tolerance 0.05: 1 outside it, first at 0.5 s, entity 1",
        ),
        (TABLE.replace("90", "91"), "health: worst error inf"),
        (format!("{TABLE}9,1,0,0,0,0\n"), "1 lost"),
        (TABLE.replace("0,7,-3,0,50,1\n", ""), "1 not in the table"),
    ] {
        desk.write("u.csv", table);
        let report = desk.exits(1, "verify r.kineo --against u.csv").0;
        assert!(report.contains(expected), "{report}");
    }
}

#[test]
fn damage_fails_verify_is_named_and_repairs() {
    let desk = Desk::new();
    desk.write(
        "t.csv",
        (0..900).fold("time,entity,x\n".to_string(), |table, row| {
            table + &format!("{},1,{}\n", f64::from(row) / 10.0, row * row % 997)
        }),
    );
    desk.ok("pack t.csv -o r.kineo");
    let whole = desk.read("r.kineo");
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for (broken, lost, rows) in
        [(&flipped[..], "lost 30 s to 59.9 s", 600), (&whole[..whole.len() / 2], "after 29.9 s", 300)]
    {
        desk.write("b.kineo", broken);
        assert!(desk.exits(1, "verify b.kineo").0.contains(lost));
        let (table, warnings) = desk.exits(0, "unpack b.kineo");
        assert!(warnings.contains(lost) && table.lines().count() == 1 + rows);
        assert!(desk.ok("repair b.kineo -o f.kineo").contains(lost));
        desk.ok("verify f.kineo");
        assert_eq!(desk.ok("unpack f.kineo"), table);
    }
}

#[test]
fn text_splits_joins_and_names_a_missing_chunk() {
    let desk = packed();
    desk.ok("text split r.kineo --limit 100 -o keys");
    let keys = desk.list("keys");
    assert!(keys.len() > 3 && keys.iter().all(|key| key.len() <= 50 && desk.read(&format!("keys/{key}")).len() <= 100));
    desk.ok("text join keys -o j.kineo");
    assert_eq!(desk.read("j.kineo"), desk.read("r.kineo"));

    std::fs::remove_file(desk.path("keys").join(&keys[2])).unwrap();
    assert!(desk.fails("text join keys -o k.kineo").contains(&keys[2]));
    desk.ok("text split t.csv -o keys");
    assert_eq!(desk.list("keys"), ["replay"]);
}

#[test]
fn anonymising_hides_a_tables_names() {
    let desk = Desk::new();
    desk.write("t.csv", "time,entity,target\n0,Alice,Bob\n0,Bob,nobody\n");
    desk.ok("pack t.csv --meta winner=Bob -o r.kineo");
    desk.ok("repack r.kineo --anonymise -o a.kineo");
    assert_eq!(desk.ok("unpack a.kineo"), "time,entity,target\n0,Player 1,Player 2\n0,Player 2,nobody\n");
    assert!(desk.ok("info a.kineo").contains("winner: Player 2"));
}

#[test]
fn a_rate_excuses_only_the_rows_between_its_samples() {
    let desk = Desk::new();
    let table = |rows: u32| {
        (0..rows)
            .fold("time,entity,x\n".to_string(), |table, row| table + &format!("{},1,{row}\n", f64::from(row) / 50.0))
    };
    desk.write("t.csv", table(100));
    desk.ok("pack t.csv --rate 5 -o r.kineo");
    desk.ok("verify r.kineo --against t.csv");
    desk.write("t.csv", table(200));
    assert!(desk.exits(1, "verify r.kineo --against t.csv").0.contains(" lost"));
}

#[test]
fn anonymising_while_clipping_knows_those_who_are_not_in_the_clip() {
    let desk = Desk::new();
    desk.write(
        "t.csv",
        (1..50).fold("time,entity,say\n0,Bobby,hi\n".to_string(), |table, time| {
            table + &format!("{time},Ann,Bobby cheats\n")
        }),
    );
    desk.ok("pack t.csv -o r.kineo");
    desk.ok("clip r.kineo --from 40 --to 40 --anonymise -o c.kineo");
    assert_eq!(desk.ok("unpack c.kineo"), "time,entity,say\n40,Player 1,Player 2 cheats\n");
}
