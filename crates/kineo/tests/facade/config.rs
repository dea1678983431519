//! `kineo.toml`.

use kineo::{Config, Role};

use crate::support::*;

#[test]
fn each_mistake_gets_its_line_column_and_cause() {
    let field = |entries: &str| format!("[tracks.t.fields]\nv = {{ {entries} }}");
    for (toml, expected) in [
        (
            field("kind = 'vec3', tolerence = 1"),
            "line 2, column 22: there is no key `tolerence`; did you mean `tolerance`?",
        ),
        (field("kind = 'vec4'"), "line 2, column 14: there is no kind `vec4`; did you mean `vec"),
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
