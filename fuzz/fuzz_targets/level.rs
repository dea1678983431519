//! Any level is safe to draw and to export, and a name stays text in the drawing.
#![no_main]

use kineo::{Recorder, Replay, Value};

fn replay(text: &str) -> kineo::Result<Replay> {
    let config = "recording.codec = 'plain'\ntracks.t.fields.position.kind = 'vec3'";
    let mut recorder = Recorder::new(Vec::new(), &config.parse()?)?;
    recorder.attach("level.json", text)?;
    recorder.label(1, text, None);
    recorder.metadata_mut().set("map", text);
    for time in [0.0, 0.1] {
        recorder.tick(time)?;
        recorder.record_values("t", [(1, [Value::Vec3([time, 0.0, 1.0])])])?;
    }
    Replay::from_bytes(recorder.finish()?)
}

/// Returns a binary glTF file that has this JSON, and three points and their indices for it to use.
fn glb(json: &str) -> Vec<u8> {
    let points = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes);
    let binary = [points.as_flattened(), &[0, 1, 2, 9]].concat();
    let chunk = |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes()[..], kind, data].concat();
    let chunks = [chunk(b"JSON", json.as_bytes()), chunk(b"BIN\0", &binary)].concat();
    [b"glTF\x02\0\0\0", &(12 + chunks.len() as u32).to_le_bytes()[..], &chunks].concat()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut with_level = replay(text).unwrap();
    kineo_gltf::export(&with_level, Default::default(), &drop).unwrap();
    with_level.attach("level.glb", glb(text)).unwrap();
    kineo_gltf::export(&with_level, Default::default(), &drop).unwrap();

    for replay in [replay(text).unwrap(), with_level] {
        let (svg, _) = kineo_viewer::plot(replay, &[], &"".parse().unwrap()).unwrap();
        let mut tags = svg.split('<').skip(1).map(|rest| rest.split('>').next().unwrap());
        assert!(tags.all(|tag| !tag.contains("NaN") && !tag.contains("inf") && !tag.contains("boxes")), "{svg}");
        assert!(!svg.contains(|c: char| c < ' ' && c != '\n' && c != '\t' && c != '\r'));
    }
});
