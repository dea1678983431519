//! Each stage alone, on the simulated swarm.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use kineo_delta::{Codec, Decoder, Encoder, Frame, Layout, Shape};
use kineo_demo::Swarm;
use kineo_interp::{Mode, Segment};
use kineo_quant::{AngleGrid, Grid, RotationGrid};
use kineo_text::{Encoding, Options};
use kineo_wire::{Compression, Writer};

const ENTITIES: usize = 20;
const TICKS: usize = 300;

/// The position and rotation of each entity in each tick.
type Poses = [([f64; 3], [f64; 4])];

fn poses() -> Vec<([f64; 3], [f64; 4])> {
    let (mut swarm, mut poses) = (Swarm::new(ENTITIES, 1), Vec::new());
    for _ in 0..TICKS {
        swarm.step(1.0 / 60.0);
        poses.extend(
            swarm
                .entities()
                .map(|(_, body)| (body.position.to_array().map(f64::from), body.rotation.to_array().map(f64::from))),
        );
    }
    poses
}

fn quant(criterion: &mut Criterion, poses: &Poses) {
    let (line, circle, sphere) =
        (Grid::new(0.01).unwrap(), AngleGrid::new(0.5, -180.0, 360.0).unwrap(), RotationGrid::new(0.0087).unwrap());
    let mut group = criterion.benchmark_group("quant");
    group.throughput(Throughput::Elements(poses.len() as u64));
    group.bench_function("scalar", |b| b.iter(|| poses.iter().for_each(|(p, _)| _ = black_box(line.quantise(p[0])))));
    group.bench_function("angle", |b| b.iter(|| poses.iter().for_each(|(p, _)| _ = black_box(circle.quantise(p[0])))));
    group.bench_function("rotation", |b| b.iter(|| poses.iter().for_each(|(_, q)| _ = black_box(sphere.quantise(*q)))));
    group.bench_function("pack32", |b| {
        b.iter(|| poses.iter().for_each(|(_, q)| _ = black_box(kineo_quant::pack32(*q))))
    });
}

/// Gives a plain payload, for the later stages.
fn delta(criterion: &mut Criterion, poses: &Poses) -> Vec<u8> {
    let (line, sphere) = (Grid::new(0.01).unwrap(), RotationGrid::new(0.0087).unwrap());
    let shape = Shape::dense(&[Layout::Smooth { axes: 3, step: 20_000 }, Layout::Rotation]).unwrap();
    let row = |(p, q): &([f64; 3], [f64; 4])| {
        [&p.map(|x| line.quantise(x).unwrap())[..], &sphere.quantise(*q).unwrap(), &[0]].concat()
    };
    let frame = |(rows, tick): (&Poses, i64)| Frame {
        time: tick * 16_667,
        ids: (0..ENTITIES as u64).collect(),
        cells: rows.iter().flat_map(row).collect(),
        ..Frame::default()
    };
    let frames: Vec<_> = poses.chunks(ENTITIES).zip(0..).map(frame).collect();

    let mut group = criterion.benchmark_group("delta");
    // The later stages are measured on this, since compression gains nothing on another codec's.
    let mut plain_payload = Vec::new();
    group.throughput(Throughput::Elements(6 * poses.len() as u64));
    for &codec in Codec::ALL {
        let name = codec.name();
        let mut encoder = Encoder::new(codec, &shape);
        let mut encode = || {
            encoder.reset();
            frames.iter().for_each(|frame| encoder.push(frame).unwrap());
        };
        encode();
        group.bench_function(format!("{name}/encode"), |b| b.iter(&mut encode));
        let mut payload = Vec::new();
        encoder.payload(&mut payload);
        if codec == Codec::Plain {
            plain_payload.clone_from(&payload);
        }
        group.bench_function(format!("{name}/decode"), |b| {
            b.iter(|| {
                let mut decoder = Decoder::new(codec, &shape, encoder.summary(), payload.clone(), Default::default());
                let mut frame = Frame::default();
                while decoder.next(&mut frame).unwrap() {}
            });
        });
    }
    plain_payload
}

fn wire(criterion: &mut Criterion, payload: &[u8]) {
    let (mut group, limits) = (criterion.benchmark_group("wire"), kineo_wire::Limits::default());
    group.throughput(Throughput::Bytes(payload.len() as u64));
    for (name, method) in [("none", Compression::None), ("gzip", Compression::Gzip), ("zstd", Compression::Zstd)] {
        let write = || {
            let mut writer = Writer::new(Vec::new());
            writer.push(1, b"head", payload, method).unwrap();
            writer.finish().unwrap()
        };
        let file = write();
        let read = || kineo_wire::read(&file, kineo_wire::list(&file, &limits)?.entries[0].place, &limits);
        group.bench_function(format!("{name}/write"), |b| b.iter(write));
        group.bench_function(format!("{name}/read"), |b| b.iter(|| read().unwrap()));
    }
    let damaged = [&Writer::new(Vec::new()).finish().unwrap()[..8], payload].concat();
    group.bench_function("scan damage", |b| b.iter(|| kineo_wire::scan(&damaged, 0, &limits).unwrap()));
}

fn text(criterion: &mut Criterion, payload: &[u8]) {
    let mut group = criterion.benchmark_group("text");
    group.throughput(Throughput::Bytes(payload.len() as u64));
    for (name, encoding) in [("base91", Encoding::Base91), ("base64", Encoding::Base64)] {
        let split = || {
            kineo_text::split("key", payload, &Options::default().with_encoding(encoding).with_limit(10_000)).unwrap()
        };
        let entries = split();
        let get = |key: &str| entries.iter().find(|entry| entry.key == key).map(|entry| &entry.value);
        group.bench_function(format!("{name}/split"), |b| b.iter(split));
        group.bench_function(format!("{name}/join"), |b| {
            b.iter(|| kineo_text::join("key", get("key").unwrap(), get).unwrap())
        });
    }
}

fn interp(criterion: &mut Criterion, poses: &Poses) {
    fn segment<T>(value: impl Fn(usize) -> T) -> Segment<T> {
        let key = |tick: usize| (tick as f64, value(6 * tick * ENTITIES));
        Segment { before: Some(key(0)), from: key(1), to: key(2), after: Some(key(3)) }
    }
    let (scalars, rotations) = (segment(|at| poses[at].0[0]), segment(|at| poses[at].1));
    let mut group = criterion.benchmark_group("interp");
    for (name, mode) in [("linear", Mode::Linear), ("smoothstep", Mode::Smoothstep), ("cubic", Mode::Cubic)] {
        group.bench_function(format!("{name}/scalar"), |b| {
            b.iter(|| kineo_interp::scalar(mode, black_box(&scalars), 1.4))
        });
        group.bench_function(format!("{name}/angle"), |b| {
            b.iter(|| kineo_interp::angle(mode, black_box(&scalars), 360.0, 1.4))
        });
        group.bench_function(format!("{name}/rotation"), |b| {
            b.iter(|| kineo_interp::rotation(mode, black_box(&rotations), 1.4))
        });
    }
}

fn main() {
    let second = std::time::Duration::from_secs(1);
    let mut criterion = Criterion::default().warm_up_time(second / 4).measurement_time(second).configure_from_args();
    let poses = poses();
    quant(&mut criterion, &poses);
    let payload = delta(&mut criterion, &poses);
    wire(&mut criterion, &payload);
    text(&mut criterion, &payload);
    interp(&mut criterion, &poses);
    criterion.final_summary();
}
