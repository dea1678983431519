use std::collections::BTreeSet;
use std::net::TcpListener;
use std::time::Duration;

use kineo::Replay;
use kineo_store::{Archive, Memory, Tokens};
use kineo_viewer::{Access, Server, Settings, Source};
use serde_json::json;

use crate::{Site, WALKER, record};

fn tokens() -> Tokens {
    Tokens::new(&[7; 32]).unwrap()
}

fn bearer(account: &str, rank: u32) -> String {
    format!("Authorization: Bearer {}\r\n", tokens().mint(account, rank, Duration::from_secs(600)).unwrap())
}

fn round(account: &str) -> Vec<u8> {
    record(WALKER, 5, |tick, recorder| {
        recorder.label(1, "Someone", Some(account));
        recorder.attach("chat.txt", "for staff").unwrap();
        recorder.attach("level.glb", "for all").unwrap();
        json!({ "position": [tick, 0, 0] })
    })
}

/// With a round of Ann's, one of Bob's, a report that Ann is in, and Bob's best. Gives the ids of the last two.
fn store(config: &str) -> (Site, String, String) {
    let archive = Archive::new(Memory::default()).unwrap();
    ["ann", "bob"].iter().for_each(|account| _ = archive.put_as(account, &round(account)).unwrap());
    let report = archive.report(&round("ann"), "ann", "ann", "secret").unwrap().id;
    let best = archive.submit("laps", None, "bob", 1.0, &round("bob")).unwrap().best.id;
    let access = Access::Tokens { tokens: tokens(), hosts: vec!["replays.test".into()] };
    (Site::start(Source::Store(archive.into()), config, access), report, best)
}

#[test]
fn every_route_against_every_role() {
    let (site, report, best) =
        store("[roles]\nwatch_own = 1\nboards = 1\nclip = 2\nwatch_all = 50\nreports = 100\nsettle = 200");
    let forged = Tokens::new(&[8; 32]).unwrap().mint("ann", 255, Duration::from_secs(600)).unwrap();
    let expired = tokens().mint("ann", 255, Duration::ZERO).unwrap();
    let strangers =
        [String::new(), format!("Authorization: Bearer {forged}\r\n"), format!("Authorization: Bearer {expired}\r\n")];
    let ranks = [0, 1, 2, 50, 100, 200];

    let mut table: Vec<(String, [u16; 6])> = [
        ("GET /api/session", [200, 200, 200, 200, 200, 200]),
        ("GET /api/search?scope=mine", [403, 200, 200, 200, 200, 200]),
        ("GET /api/search?scope=all", [403, 403, 403, 200, 200, 200]),
        ("GET /api/search", [403, 403, 403, 200, 200, 200]),
        ("GET /api/search?scope=reports", [403, 403, 403, 403, 200, 200]),
        ("GET /api/boards", [403, 200, 200, 200, 200, 200]),
        ("GET /api/board?name=laps", [403, 200, 200, 200, 200, 200]),
        ("POST /api/settle", [403, 403, 403, 403, 403, 200]),
    ]
    .map(|(line, statuses)| (line.into(), statuses))
    .into();
    let watching = "replay frames step paths motion events survey clip kinds find level triangles evidence race";
    for route in watching.split(' ') {
        for (id, mut statuses) in [
            ("ann", [404, 200, 200, 200, 200, 200]),
            ("bob", [404, 404, 404, 200, 200, 200]),
            (&best, [404, 200, 200, 200, 200, 200]),
            (&report, [404, 404, 404, 404, 200, 200]),
            ("nobody", [404; 6]),
        ] {
            if route == "clip" {
                statuses[..2].fill(403);
            }
            table.push((format!("GET /api/{route}?id={id}&time=0&from=0&to=100000&track=0&entity=1"), statuses));
            // A replay is no easier to see beside another.
            let beside = format!("id=ann&with=%5B%22{id}%22%5D&time=0&from=0&to=100000&track=0&entity=1");
            table.push((format!("GET /api/{route}?{beside}"), statuses));
        }
    }
    let verdict = json!({ "id": report, "status": "upheld" }).to_string();
    for (line, statuses) in &table {
        // From the top down, so that what staff have opened is in the cache when others ask.
        for (rank, status) in ranks.into_iter().zip(statuses).rev() {
            assert_eq!(site.call(line, &bearer("ann", rank), &verdict).0, *status, "{line} at rank {rank}");
        }
        strangers.iter().for_each(|headers| assert_eq!(site.call(line, headers, &verdict).0, 401, "{line}"));
        for foreign in ["Host: evil.test", "Origin: https://evil.test", "Origin: null", "Sec-Fetch-Site: cross-site"] {
            assert_eq!(
                site.call(line, &format!("{foreign}\r\n{}", bearer("ann", 200)), &verdict).0,
                403,
                "{line}, {foreign}"
            );
        }
    }
    let routes = |text: &str| {
        text.split("/api/")
            .skip(1)
            .map(|rest| rest.split(['"', '?']).next().unwrap().to_string())
            .collect::<BTreeSet<_>>()
    };
    let tested = table.iter().fold("/api/look?".to_string(), |all, (line, _)| format!("{all}{line}?"));
    assert_eq!(routes(&tested), routes(include_str!("../../src/server/page.rs")));
    for open in ["/", "/main.js", "/api/look"] {
        assert!(site.call(&format!("GET {open}"), "", "").1.contains("content-security-policy: default-src 'self'"));
        assert_eq!(site.call(&format!("GET {open}"), "Host: evil.test\r\n", "").0, 403);
    }
    assert_eq!(
        site.json(&format!("replay?id={report}"), &bearer("mod", 100))["runs"][0]["entry"]["report"]["moderator"],
        "ann"
    );
}

#[test]
fn by_default_players_see_their_own_rounds_and_no_filter_shows_them_more() {
    let (site, ..) = store("");
    let found = |query: &str, rank| {
        let page = site.json(&format!("search?{query}"), &bearer("ann", rank));
        Vec::from_iter(page["entries"].as_array().unwrap().iter().map(|entry| entry["id"].to_string()))
    };
    assert_eq!(found("scope=mine", 0), ["\"ann\""]);
    for filter in ["player=bob", "status=open", "accused=ann"] {
        assert_eq!(found(&format!("scope=mine&{filter}"), 99), [""; 0]);
    }
    assert_eq!((found("scope=all", 100).len(), found("scope=reports", 100).len()), (3, 1));
    assert_eq!(site.call("GET /api/search?scope=reports", &bearer("ann", 99), "").0, 403);
    let has_chat =
        |rank| site.call("GET /api/clip?id=ann&from=0&to=1", &bearer("ann", rank), "").1.contains("for staff");
    assert_eq!([0, 100].map(has_chat), [false, true]);
    assert!(site.call("GET /api/clip?id=ann&from=0&to=1", &bearer("ann", 0), "").1.contains("for all"));
    let own_page = format!("Host: Replays.test\r\nOrigin: https://replays.test\r\n{}", bearer("ann", 0));
    assert_eq!(site.json("session", &own_page)["account"], "ann");
}

#[test]
fn one_file_is_for_its_participants_and_staff() {
    let source = Source::File(Replay::from_bytes(round("ann")).unwrap(), String::new());
    let site = Site::start(source, "", Access::Tokens { tokens: tokens(), hosts: Vec::new() });
    let status = |(account, rank)| site.call("GET /api/replay", &bearer(account, rank), "").0;
    assert_eq!([("ann", 0), ("bob", 0), ("bob", 100)].map(status), [200, 404, 200]);
}

#[test]
fn without_tokens_only_this_machine_is_served() {
    let replay = Replay::from_bytes(round("ann")).unwrap();
    let site = Site::of(replay.clone());
    for (header, status) in [
        ("Host: localhost:9", 200),
        ("Host: [::1]:9", 200),
        ("Host: 192.0.2.1", 403),
        ("Host: localhost.evil.test", 403),
        ("Host: evil.test@localhost", 403),
        ("X-Forwarded-For: 192.0.2.1", 403),
        ("Origin: http://127.0.0.1:9", 403),
    ] {
        assert_eq!(site.call("GET /api/replay", &format!("{header}\r\n"), "").0, status, "{header}");
    }
    let (everywhere, source) = (TcpListener::bind("0.0.0.0:0").unwrap(), Source::File(replay, String::new()));
    assert!(Server::new(everywhere, source, "".parse().unwrap(), Access::Local { account: None }).is_err());
}

#[test]
fn oversized_and_malformed_requests_are_refused() {
    let site = Site::of(Replay::from_bytes(round("ann")).unwrap());
    // The body never comes, so an answer shows that it was not waited for.
    assert_eq!(site.send("POST /api/settle HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999999\r\n\r\n").0, 413);
    let endless = format!(
        "POST /api/settle HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\nffffff\r\n{}",
        "x".repeat(17_000)
    );
    assert_eq!(site.send(&endless).0, 413);
    assert_eq!(site.call(&format!("GET /api/search?tag={}", "x".repeat(5000)), "", "").0, 414);
    assert_eq!(site.call("GET /", &format!("Cookie: {}\r\n", "x".repeat(100_000)), "").0, 431);
    for (line, status) in [
        ("GET /api/frames?time=0&count=61", 400),
        ("GET /api/frames?time=0&step=-1", 400),
        ("GET /api/frames?time=soon", 400),
        ("GET /api/frames?time=9223372036854775807&step=1000000&count=60", 200),
        ("GET /api/paths?from=-9223372036854775808&to=9223372036854775807", 400),
        ("GET /api/paths?from=-9223372036854775808&to=-9223372036854775808", 200),
        ("GET /api/events?from=0&to=31000000", 400),
        ("GET /api/survey?from=0&to=999000000", 400),
        ("GET /api/clip?from=5&to=0", 400),
        ("GET /api/motion?from=0&to=1&entity=1&track=1", 400),
        ("GET /../Cargo.toml", 404),
        ("GET /api/boards", 404),
        ("GET /api/settle", 405),
    ] {
        assert_eq!(site.call(line, "", "").0, status, "{line}");
    }
}

#[test]
fn a_mistake_in_the_config_is_placed() {
    for (config, message) in [
        ("[viewer.strings]\nuphodl = 'Yes'", "line 2, column 1: there is no key `uphodl`; did you mean `uphold`?"),
        ("viewer.colours.text = 'red\"/>'", "line 1, column 23: `text` must be a colour such as \"#5ec8ff\""),
        ("viewer.ghost_colours = []", "line 1, column 24: `ghost_colours` must be a list of at least one colour"),
        ("roles.report = 5", "line 1, column 7: there is no key `report`; did you mean `reports`?"),
    ] {
        assert_eq!(config.parse::<Settings>().unwrap_err().to_string(), message);
    }
}
