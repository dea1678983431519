//! Arguments that several commands share.

use std::ops::RangeInclusive;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kineo::{Codec, Compression, Limits, Metadata, WriteOptions};

#[derive(Args)]
pub(crate) struct Resources {
    /// Change a limit on what is read or recorded, such as entities=2000000
    #[arg(long = "max", value_name = "NAME=VALUE", global = true, value_parser = limit)]
    changes: Vec<(String, u64)>,
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", global = true, value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
}

/// The one limit that is not the facade's.
const CHUNKS: &str = "chunks";

fn limit(text: &str) -> Result<(String, u64), String> {
    let (name, value) = key_and_value(text)?;
    let value = value.parse().map_err(|_| format!("`{value}` is not a whole number"))?;
    if name != CHUNKS {
        Limits::default().set(&name, value).map_err(|error| error.to_string())?;
    }
    Ok((name, value))
}

impl Resources {
    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    pub(crate) fn limits(&self, mut limits: Limits) -> kineo::Result<Limits> {
        let mut changes = self.changes.iter().filter(|(name, _)| name != CHUNKS);
        changes.try_for_each(|(name, value)| limits.set(name, *value)).map(|()| limits)
    }

    pub(crate) fn most_chunks(&self) -> u64 {
        self.changes.iter().rfind(|(name, _)| name == CHUNKS).map_or(u64::MAX, |&(_, most)| most)
    }
}

/// Parses one of the library's choices by its name, so that a new one needs no change here.
pub(crate) fn choice<T>(all: &'static [T], name_of: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync,
{
    let names = PossibleValuesParser::new(all.iter().copied().map(name_of));
    names.try_map(move |name| all.iter().copied().find(|&choice| name_of(choice) == name).ok_or("it is not listed"))
}

#[derive(Args)]
pub(crate) struct Encoding {
    /// How frames become bytes: plain takes the least CPU, predictive the fewest bytes, and balanced a few more
    /// for less than half the CPU [default: predictive, or for pack, the config's]
    #[arg(long, value_parser = choice(Codec::ALL, Codec::name))]
    pub(crate) codec: Option<Codec>,
    /// How blocks are compressed, which helps only the plain codec [default: none]
    #[arg(long, value_parser = choice(Compression::ALL, Compression::name))]
    pub(crate) compression: Option<Compression>,
    /// How long a block lasts. Shorter blocks seek faster and lose less to damage, and longer ones are smaller
    #[arg(long, value_name = "S", default_value = "30", value_parser = block_length, allow_negative_numbers = true)]
    pub(crate) block_seconds: Duration,
}

impl Encoding {
    pub(crate) fn options(&self) -> WriteOptions {
        let options = WriteOptions::default().block_length(self.block_seconds);
        options.codec(self.codec.unwrap_or_default()).compression(self.compression.unwrap_or_default())
    }
}

/// From one microsecond to over 30 years.
const BLOCK_SECONDS: RangeInclusive<f64> = 1e-6..=1e9;

fn block_length(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| BLOCK_SECONDS.contains(seconds));
    let (least, most) = BLOCK_SECONDS.into_inner();
    seconds.map(Duration::from_secs_f64).ok_or_else(|| format!("it must be a number of seconds from {least} to {most}"))
}

#[derive(Args)]
pub(crate) struct MetadataChanges {
    /// Set a metadata key; `tags` and `participants` add to their lists, and take several with commas between
    #[arg(long = "meta", value_name = "KEY=VALUE", value_parser = metadata_entry)]
    entries: Vec<(String, String)>,
}

fn key_and_value(text: &str) -> Result<(String, String), String> {
    let pair = text.split_once('=').filter(|(key, _)| !key.is_empty());
    pair.map(|(key, value)| (key.into(), value.into())).ok_or_else(|| "give a name, `=` and a value".into())
}

fn metadata_entry(text: &str) -> Result<(String, String), String> {
    match key_and_value(text)? {
        (key, value) if key == "score" && !value.parse().is_ok_and(f64::is_finite) => {
            Err("a score must be a number".into())
        }
        entry => Ok(entry),
    }
}

impl MetadataChanges {
    pub(crate) fn apply(&self, metadata: &mut Metadata) {
        for (key, value) in &self.entries {
            let items = value.split(',').map(str::trim).filter(|item| !item.is_empty());
            match key.as_str() {
                "tags" | "tag" => {
                    for tag in items {
                        metadata.add_tag(tag);
                    }
                }
                "participants" | "participant" => {
                    for account in items {
                        metadata.add_participant(account);
                    }
                }
                _ => {
                    metadata.set(key, value);
                }
            }
        }
    }
}

pub(crate) fn rate(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|rate| (1e-9..=1e6).contains(rate))
        .ok_or_else(|| "give a number above 0, and at most a million".into())
}

pub(crate) fn seconds(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|seconds: &f64| !seconds.is_nan()).ok_or_else(|| "give a number of seconds".into())
}

pub(crate) fn number_and_seconds(text: &str) -> Result<(usize, f64), &'static str> {
    let (number, seconds) = text.split_once('=').ok_or("give a replay's number, `=` and seconds, such as 2=-61.5")?;
    let number = number.parse().ok().filter(|&number| number > 0).ok_or("the replays are counted from 1")?;
    let seconds = seconds.parse().ok().filter(|seconds: &f64| seconds.is_finite()).ok_or("give a number of seconds")?;
    Ok((number, seconds))
}

/// Returns an offset for each of `count` replays, from those that `--offset` has given.
pub(crate) fn offset_of_each(given: &[(usize, f64)], count: usize) -> anyhow::Result<Vec<kineo::Time>> {
    let mut offsets = vec![None; count];
    for &(number, seconds) in given {
        anyhow::ensure!(number <= count, "--offset names replay {number}, but the last is number {count}");
        let earlier = offsets[number - 1].replace(kineo::Time::from(seconds));
        anyhow::ensure!(earlier.is_none(), "--offset names replay {number} twice; give it once");
    }
    Ok(offsets.into_iter().map(Option::unwrap_or_default).collect())
}
