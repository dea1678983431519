//! `kineo.toml`.

use std::collections::BTreeMap;
use std::time::Duration;

use kineo::{Config, ErrorKind, Kind, Role};

use crate::support::*;

#[test]
fn each_mistake_gets_its_line_column_and_cause() {
    let field = |entries: &str| format!("[tracks.t.fields]\nv = {{ {entries} }}");
    for (toml, expected) in [
        (
            field("kind = 'vec3', tolerence = 1"),
            "line 2, column 22: there is no key `tolerence`; did you mean `tolerance`?",
        ),
        (field("kind = 'vec5'"), "line 2, column 14: there is no kind `vec5`; did you mean `vec"),
        (field("tolerance = 1"), "line 2, column 1: field `v` needs a `kind`"),
        (field("kind = 'float', tolerance = -1"), "line 2, column 35: `tolerance` must be a number, 0 or more"),
        (field("kind = 'float', tolerance = nan"), "line 2, column 35: `tolerance` must be"),
        (field("kind = 'angle', tolerance = 1e-12"), "line 2, column 35: 32-bit cells cannot honour this tolerance"),
        (field("kind = 'int', tolerance = 1"), "line 2, column 21: a field of kind `int` takes no `tolerance`"),
        (field("kind = 'vec3', personal = false"), "line 2, column 22: a field of kind `vec3` takes no `personal`"),
        (field("kind = 'angle', range = [0, 90]"), "line 2, column 31: `range` must be one whole turn"),
        (field("kind = 'vec3', columns = ['x']"), "line 2, column 32: a field of kind `vec3` takes 3 columns, not 1"),
        (field("kind = 'bool', role = 'position'"), "line 2, column 29: a field of kind `bool` cannot play this role"),
        ("\r\n[tracks.t]\r\nrate = 0".into(), "line 3, column 8: `rate` must be"),
        ("[recordings]".into(), "line 1, column 2: there is no key `recordings`; did you mean `recording`?"),
        ("limits.entitys = 1".into(), "line 1, column 8: there is no limit `entitys`; did you mean `entities`?"),
        ("up = 'y'\nup = 'z'".into(), "line 2, column 1: duplicate key"),
        ("tracks.'é' = 3".into(), "line 1, column 14: `é` must be a table"),
    ] {
        let message = toml.parse::<Config>().unwrap_err().to_string();
        assert!(message.starts_with(expected), "{toml}: {message}");
    }
}

#[test]
fn other_crates_tables_are_skipped_and_defaults_apply() {
    let config = config("\u{feff}[storage]\nx = 1\n[viewer.y]\n[roles]\n[tracks.z]\n[tracks.a]\nrate = 0.5");
    let gaps: Vec<_> = config.schema().tracks().iter().map(|track| (track.name(), track.max_gap().as_secs())).collect();
    assert_eq!(gaps, [("z", 1), ("a", 6)]);
}

#[test]
fn a_file_keeps_its_whole_schema() {
    let toml = r#"
        up = "z"
        forward = "-x"
        handedness = "left"
        recording.time_tolerance = 0.0005
        [tracks.t]
        rate = 29.97
        sparse = true
        max_gap = inf
        [tracks.t.fields]
        velocity = { kind = "vec3", tolerance = 0.3, interpolation = "linear" }
        where = { kind = "vec2", tolerance = 0.1, max_speed = inf, role = "position", columns = ["x", "y"] }
        Yaw = { kind = "angle", tolerance = 0.01, unit = "radians", range = [0, 6.283] }
        q = { kind = "rotation", tolerance = 0.5 }
        [events.e.fields]
        note = { kind = "text", columns = ["Note"] }
    "#;
    let replay = replay(toml, 1.0, 0, |_, _| Ok(()));
    assert_eq!(replay.schema(), config(toml).schema());
    let roles = [Role::Position, Role::Yaw, Role::Pitch].map(|role| replay.schema().tracks()[0].field_with_role(role));
    assert_eq!(roles, [Some(1), Some(2), None]);
}

#[test]
fn tracks_are_in_the_order_of_their_own_headers_and_a_huge_number_is_infinite() {
    let config = config("[tracks.z.fields]\n[tracks.m]\nmax_gap = 1e999\n[tracks.a]\n[tracks.z]");
    let names: Vec<_> = config.schema().tracks().iter().map(|track| track.name()).collect();
    assert_eq!(names, ["m", "a", "z"]);
    assert!(config.schema().tracks()[0].max_gap() > Duration::from_secs(1 << 32));
}

#[test]
fn a_config_built_in_code_equals_the_same_in_toml() {
    let built = Config::builder()
        .field("z.z", "yaw", Kind::Angle, 0.5)
        .field("z.z", "ammo", Kind::Int, 0.0)
        .field("a", "position", Kind::Vec3, 0.01)
        .event_field("kill", "weapon", Kind::Text, 0.0)
        .set(&["tracks", "z.z", "fields", "yaw", "range"], [0, 360])
        .set(&["tracks", "a", "max_gap"], f64::INFINITY)
        .set(&["recording"], BTreeMap::from([("codec", "plain")]))
        .set(&["up"], "y")
        .set(&["up"], "z")
        .build();
    let toml = r#"
        up = "z"
        recording.codec = "plain"
        tracks."z.z".fields.yaw = { kind = "angle", tolerance = 0.5, range = [0, 360] }
        tracks."z.z".fields.ammo = { kind = "int" }
        tracks.a = { max_gap = inf, fields.position = { kind = "vec3", tolerance = 0.01 } }
        events.kill.fields.weapon = { kind = "text" }
    "#;
    assert_eq!(built.unwrap(), config(toml));
}

#[test]
fn a_mistake_in_code_names_its_key() {
    let start = Config::builder;
    for (builder, expected) in [
        (
            start().set(&["tracks", "a", "rat"], 5),
            "config, at tracks.a.rat: there is no key `rat`; did you mean `rate`?",
        ),
        (start().field("a", "hp", Kind::Int, 1.0), "config, at tracks.a.fields.hp.tolerance: a field of kind `int`"),
        (
            start().set(&["up"], "z").set(&["up", "x"], 1),
            "config, at up.x: `up` was set to a value that is not a table",
        ),
        (start().set(&["up"], ()).set(&["up"], "z"), "config, at up: a config cannot hold this value"),
        (start().set(&[], 1), "config, at : the path must name a key"),
    ] {
        let error = builder.build().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Config);
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}

#[derive(Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
struct Section {
    count: u8,
    scale: f32,
    pair: [i32; 2],
    side: Option<Side>,
    names: BTreeMap<String, String>,
    inner: Option<Inner>,
}

#[derive(Debug, PartialEq, serde::Deserialize)]
enum Side {
    Left,
    Right,
}

#[derive(Debug, PartialEq, serde::Deserialize)]
struct Inner {
    on: bool,
}

#[test]
fn a_section_is_read_into_any_type_and_the_rest_is_not_checked() {
    let toml =
        "nonsense = 1\n[mine]\ncount = 1e2\nscale = 2\npair = [-1, 1]\nside = 'left'\nnames.a = 'b'\ninner.on = true";
    let expected = Section {
        count: 100,
        scale: 2.0,
        pair: [-1, 1],
        side: Some(Side::Left),
        names: BTreeMap::from([("a".into(), "b".into())]),
        inner: Some(Inner { on: true }),
    };
    assert_eq!(Config::parse_section::<Section>(toml, "mine").unwrap(), expected);
    assert_eq!(Config::parse_section::<Section>(toml, "absent").unwrap(), Section::default());
}

#[test]
fn a_mistake_in_a_section_gets_its_line_column_and_cause() {
    for (toml, expected) in [
        ("mine = 1", "line 1, column 8: `mine` must be a table"),
        ("[mine]\ncuont = 1", "line 2, column 1: there is no key `cuont`; did you mean `count`?"),
        ("[mine]\ncount = -1", "line 2, column 9: `count` must be a whole number, 0 or more"),
        ("[mine]\ncount = 256", "line 2, column 9: `count` must be u8"),
        ("[mine]\npair = [1, 2, 3]", "line 2, column 8: `pair` must be a list of 2"),
        ("[mine]\npair = [1, 'b']", "line 2, column 12: `pair` must be i32"),
        ("[mine]\nside = 'lft'", "line 2, column 8: there is no side `lft`; did you mean `Left`?"),
        ("[mine]\nnames.a = 1", "line 2, column 11: `a` must be text in quotes"),
        ("[mine]\ninner = {}", "line 2, column 1: the key `on` is missing"),
    ] {
        assert_eq!(Config::parse_section::<Section>(toml, "mine").unwrap_err().to_string(), expected);
    }
}

#[test]
fn an_update_interval_lengthens_only_the_default_gap() {
    let mut config = config("[tracks.turns]\nrate = 10\n[tracks.fixed]\nmax_gap = 2");
    config.set_update_interval("turns", Duration::from_secs(5)).unwrap();
    config.set_update_interval("fixed", Duration::from_secs(5)).unwrap();
    let gaps: Vec<_> = config.schema().tracks().iter().map(|track| track.max_gap().as_secs()).collect();
    assert_eq!(gaps, [15, 2]);
}
