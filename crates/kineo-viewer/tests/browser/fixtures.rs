//! Writes the replays that the browser tests open, into the current folder.

#[path = "../worlds/mod.rs"]
mod worlds;

use glam::{DQuat, DVec3};
use kineo::{Merge, Recorder, Replay, Result, WriteOptions};
use serde_json::json;
use worlds::level::{Wall, as_boxes, as_meshes};
use worlds::round;

const CONFIG: &str = "
recording.late_event_seconds = 3
[tracks.people]
rate = 2
[tracks.people.fields]
'body.position' = { kind = 'vec3', tolerance = 0.001 }
parent = { kind = 'entity', role = 'parent' }
plane = { kind = 'vec4' }
tint = { kind = 'colour' }
state = { kind = 'any' }
ammo = { kind = 'int', count = 4 }
route = { kind = 'vec2', count = 2 }
[tracks.cars.fields]
position = { kind = 'vec3', tolerance = 0.001 }
rotation = { kind = 'rotation', tolerance = 0.01 }
fuel = { kind = 'int' }
[tracks.match]
global = true
fields = { score = { kind = 'int', count = 2 }, motto = { kind = 'text' } }
[events.chat.fields]
from = { kind = 'entity' }
text = { kind = 'text' }
dice = { kind = 'int', count = 3 }
";
const MARKUP: &str = "<img src=x onerror=alert(1)>";
const ANN: u64 = 1;
const JEEP: u64 = u64::MAX;
const ROAD: DVec3 = DVec3::new(20.0, 0.0, 0.0);
const SEAT: DVec3 = DVec3::new(8.0, 0.0, 0.0);
const TICKS_PER_SECOND: u32 = 20;
const LEAVING_SECONDS: f64 = 14.0;
const LAP_DELAY_SECONDS: f64 = 2.512;

/// For 20 s a jeep goes round the origin at one radian a second. Ann rides in it, and then stands where she got out.
fn ride() -> Result<Vec<u8>> {
    let mut recorder = Recorder::new(Vec::new(), &CONFIG.parse()?)?;
    recorder.label(ANN, "Ann", None);
    recorder.label(JEEP, "Jeep", None);
    for tick in 0..=20 * TICKS_PER_SECOND {
        let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        recorder.tick(seconds)?;

        let turn = DQuat::from_rotation_y(seconds);
        let jeep = json!({ "position": (turn * ROAD).to_array(), "rotation": turn.to_array(), "fuel": 9 });
        recorder.record("cars", [(JEEP, jeep)])?;

        let parent = (seconds < LEAVING_SECONDS).then_some(JEEP);
        let position = if parent.is_some() { SEAT } else { DQuat::from_rotation_y(LEAVING_SECONDS) * (ROAD + SEAT) };
        let ann = json!({
            "body": { "position": position.to_array() }, "parent": parent, "plane": [1, 2, 3, 4], "tint": [1, 0, 1],
            "state": { "Says": MARKUP }, "ammo": [6, 2], "route": [[1, 2], [3, 4]],
        });
        recorder.record("people", [(ANN, ann)])?;
        recorder.record_global("match", &json!({ "score": [seconds as u32, 7], "motto": MARKUP }))?;

        match seconds {
            0.0 => recorder.chapter("Warm-up")?,
            8.0 => recorder.chapter(MARKUP)?,
            16.0 => recorder.chapter("Last round")?,
            // The block that it belongs in has been written by now.
            7.0 => recorder.event_at(4.25, "chat", &[], &json!({ "from": JEEP, "text": MARKUP, "dice": [4, 5] }))?,
            12.0 => {
                for number in 0..6 {
                    recorder.event(&format!("firework {number}"), &[], &())?;
                }
            }
            _ => {}
        }
    }
    recorder.finish()
}

/// Writes a round with a cheat in it, and a wall and a roofed room as each kind of level.
fn levels() -> Result<()> {
    std::fs::write("cheat.kineo", round::play(10, 1, as_meshes(&round::walls(), |_| ()))?)?;
    let wall = Wall::new([50.0, 0.0, 10.0], [5.0, 10.0, 0.2]);
    let roof = Wall::new([50.0, 12.0, 10.0], [300.0, 1.0, 300.0]);
    for (name, walls) in [("wall", &[wall][..]), ("room", &[wall, roof])] {
        let with_markup = |level: &mut serde_json::Value| {
            level["nodes"][0]["name"] = MARKUP.into();
            level["images"] = json!([{ "uri": "http://127.0.0.1:1/picture.png" }]);
        };
        std::fs::write(format!("{name}.glb"), as_meshes(walls, with_markup).1)?;
        std::fs::write(format!("{name}.json"), as_boxes(walls).1)?;
    }
    Ok(())
}

fn main() -> Result<()> {
    if std::env::args().any(|argument| argument == "levels") {
        return levels();
    }
    let bytes = ride()?;
    std::fs::write("ride.kineo", &bytes)?;
    let ride = Replay::from_bytes(bytes)?;

    let only_ann = WriteOptions::default().entity(ANN).rebase(true);
    std::fs::write("filtered.kineo", ride.clip(5.0, 10.0).write(Vec::new(), &only_ann)?)?;

    let merge = Merge::default().with(ride.clone(), 0.0).with(ride, LAP_DELAY_SECONDS);
    let (merged, _) = merge.write(Vec::new(), &WriteOptions::default())?;
    Ok(std::fs::write("merged.kineo", merged)?)
}
