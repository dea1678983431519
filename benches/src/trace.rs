//! A recording's values in memory, as every contestant gets them.

use std::fs::{self, File};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use kineo::{Config, Field, Kind, Recorder, Replay, Time, Track, Value};

/// Rows by time. Each field's numbers lie together, row after row.
#[derive(Clone)]
pub(crate) struct Trace {
    pub(crate) name: String,
    toml: String,
    pub(crate) config: Config,
    pub(crate) frames: Vec<(Time, Range<usize>)>,
    pub(crate) ids: Vec<u64>,
    pub(crate) values: Vec<Vec<f64>>,
}

/// How many numbers a field has in each row.
pub(crate) fn width(field: &Field) -> usize {
    field.kind().components().max(1)
}

/// Appends the numbers of a value.
#[inline]
pub(crate) fn push_numbers(value: Value<'_>, numbers: &mut Vec<f64>) {
    match value {
        Value::Int(whole) => numbers.push(whole as f64),
        Value::Bool(flag) => numbers.push(f64::from(u8::from(flag))),
        Value::Float(number) => numbers.push(number),
        Value::Vec2(xy) => numbers.extend(xy),
        Value::Vec3(xyz) => numbers.extend(xyz),
        Value::Rotation(q) => numbers.extend(q),
        _ => numbers.push(f64::NAN),
    }
}

/// The value that these numbers stand for, as far as distances go.
pub(crate) fn value(numbers: &[f64]) -> Value<'static> {
    match *numbers {
        [x, y] => Value::Vec2([x, y]),
        [x, y, z] => Value::Vec3([x, y, z]),
        [x, y, z, w] => Value::Rotation([x, y, z, w]),
        _ => Value::Float(numbers[0]),
    }
}

/// The TOML with each tolerance multiplied.
fn scale_tolerances(toml: &str, factor: f64) -> String {
    let mut parts = toml.split("tolerance = ");
    let first = parts.next().unwrap_or_default().to_string();
    parts.fold(first, |text, part| {
        let (number, rest) = part.split_at(part.find([',', ' ', '}', '\n']).unwrap_or(part.len()));
        let scaled = format!("{:.12e}", number.parse::<f64>().unwrap_or(f64::NAN) * factor);
        format!("{text}tolerance = {scaled}{rest}")
    })
}

impl Trace {
    fn new(name: &str, toml: &str) -> Result<Self> {
        let mut config: Config = toml.parse()?;
        config.set_block_length(Duration::from_secs(30));
        config.set_window_length(Duration::ZERO);
        let [track] = config.schema().tracks() else { anyhow::bail!("{name}: a trace has one track") };
        ensure!(
            track.fields().iter().all(|field| !matches!(field.kind(), Kind::Text | Kind::Bytes)),
            "{name}: the peers take numbers only"
        );
        let values = vec![Vec::new(); track.fields().len()];
        Ok(Trace { name: name.into(), toml: toml.into(), config, frames: Vec::new(), ids: Vec::new(), values })
    }

    fn begin_row(&mut self, time: Time, id: u64) {
        match self.frames.last_mut() {
            Some((last, rows)) if *last == time => rows.end += 1,
            _ => self.frames.push((time, self.ids.len()..self.ids.len() + 1)),
        }
        self.ids.push(id);
    }

    pub(crate) fn track(&self) -> &Track {
        &self.config.schema().tracks()[0]
    }

    /// The numbers of one field in some rows.
    #[inline]
    pub(crate) fn numbers(&self, field: usize, rows: Range<usize>) -> &[f64] {
        let width = width(&self.track().fields()[field]);
        &self.values[field][rows.start * width..rows.end * width]
    }

    /// How many numbers the fields hold.
    pub(crate) fn size(&self) -> usize {
        self.values.iter().map(Vec::len).sum()
    }

    pub(crate) fn with_tolerances_times(&self, factor: f64) -> Result<Self> {
        let Trace { toml, config, .. } = Trace::new(&self.name, &scale_tolerances(&self.toml, factor))?;
        Ok(Trace { toml, config, ..self.clone() })
    }

    /// Only the frames at the times that are `kept`.
    pub(crate) fn with_frames(&self, kept: impl Fn(Time) -> bool) -> Result<Self> {
        let mut trace = Trace::new(&self.name, &self.toml)?;
        for (time, rows) in self.frames.iter().filter(|(time, _)| kept(*time)) {
            self.ids[rows.clone()].iter().for_each(|&id| trace.begin_row(*time, id));
            trace
                .values
                .iter_mut()
                .enumerate()
                .for_each(|(field, numbers)| numbers.extend(self.numbers(field, rows.clone())));
        }
        Ok(trace)
    }
}

fn load(folder: &Path) -> Result<Trace> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut trace = Trace::new(&name, &fs::read_to_string(folder.join("schema.toml"))?)?;
    let mut reader =
        csv::Reader::from_reader(flate2::read::MultiGzDecoder::new(File::open(folder.join("samples.csv.gz"))?));
    let header = reader.headers()?.clone();
    let find =
        |name: &str| header.iter().position(|column| column == name).with_context(|| format!("no column `{name}`"));
    let columns = |field: &Field| match field.columns() {
        [] => Ok(vec![find(field.name())?]),
        names => names.iter().map(|name| find(name)).collect(),
    };
    let fields: Vec<Vec<usize>> = trace.track().fields().iter().map(columns).collect::<Result<_>>()?;

    let (time, entity, mut rows) = (find("time")?, find("entity")?, Vec::new());
    for row in reader.records() {
        let row = row?;
        rows.push((Time::from(row[time].parse::<f64>()?), row[entity].parse::<u64>()?, row));
    }
    rows.sort_by_key(|&(time, id, _)| (time, id));
    for (time, id, row) in rows {
        trace.begin_row(time, id);
        for (numbers, columns) in trace.values.iter_mut().zip(&fields) {
            for &column in columns {
                numbers.push(row[column].parse().or_else(|error| {
                    row[column].parse().map(|flag: bool| f64::from(u8::from(flag))).map_err(|_| error)
                })?);
            }
        }
    }
    Ok(trace)
}

/// Every trace in the folders under `corpus`.
pub(crate) fn load_all(corpus: &Path) -> Result<Vec<Trace>> {
    let mut folders: Vec<_> =
        fs::read_dir(corpus)?.filter_map(|entry| Some(entry.ok()?.path())).filter(|path| path.is_dir()).collect();
    ensure!(!folders.is_empty(), "{} holds no traces", corpus.display());
    folders.sort();
    folders.iter().map(|folder| load(folder).with_context(|| folder.display().to_string())).collect()
}

/// The player and the enemies of a simulated run, at every tick.
pub(crate) fn simulated() -> Result<Vec<Trace>> {
    let every_tick: String =
        kineo_demo::CONFIG.split_inclusive('\n').filter(|line| !line.starts_with("rate")).collect();
    let mut recorder = Recorder::new(Vec::new(), &scale_tolerances(&every_tick, 0.0).parse()?)?;
    kineo_demo::play(&mut recorder, 300, 1)?;
    let exact = Replay::from_bytes(recorder.finish()?)?;
    let extract = |track: &str| {
        let table = every_tick
            .split("\n\n")
            .find(|table| table.starts_with(&format!("[tracks.{track}]")))
            .context("no such track")?;
        let numeric: String = table.split_inclusive('\n').filter(|line| !line.contains("\"text\"")).collect();
        let mut trace = Trace::new(&format!("simulated-{track}"), &numeric)?;
        let fields = trace.track().fields().to_vec();
        for frame in exact.frames(track)? {
            let frame = frame?;
            for sample in frame.samples() {
                trace.begin_row(frame.time(), sample.id());
                for (field, numbers) in fields.iter().zip(&mut trace.values) {
                    push_numbers(sample.get(field.name()).context("no such field")?, numbers);
                }
            }
        }
        Ok(trace)
    };
    ["player", "enemies"].into_iter().map(extract).collect()
}
