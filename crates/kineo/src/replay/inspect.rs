//! Reading every byte of a replay: to check it, and to say where the bytes go.

use std::collections::HashSet;
use std::sync::Arc;

use kineo_delta::Mark;

use super::{Events, Replay};
use crate::file::{Stream, kind};
use crate::jobs;
use crate::time::LATEST;
use crate::{Codec, Compression, Damage, Result};

/// What one track, or the events, hold and cost. Samples that a clip keeps hidden count too.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Usage {
    /// `None` for the events.
    pub track: Option<String>,
    /// How many blocks there are.
    pub blocks: u64,
    /// How many frames, or events.
    pub frames: u64,
    /// How many samples, in all frames together.
    pub samples: u64,
    /// How many different ids.
    pub entities: u64,
    /// What the blocks take in the file.
    pub bytes: u64,
    /// How many of those bytes each of a track's fields takes. The rest are times, ids, marks and framing.
    pub bytes_by_field: Vec<f64>,
    /// In how many samples each of a track's fields is unknown.
    pub unknown_by_field: Vec<u64>,
    /// The codecs that the blocks use.
    pub codecs: Vec<Codec>,
    /// How the blocks are compressed.
    pub compressions: Vec<Compression>,
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

impl Replay {
    /// Checks every record and decodes every block. Gives all the [`damage`](Self::damage), so an empty list means
    /// that the file is whole.
    ///
    /// # Errors
    /// [`Error::Io`](crate::Error::Io) or [`Error::Limit`](crate::Error::Limit).
    pub fn verify(&self) -> Result<Vec<Damage>> {
        let contents = &self.contents;
        if let Some(stored) = &contents.stored {
            for entry in stored.list()?.entries.iter().filter(|entry| entry.kind != kind::BLOCK) {
                if let Err(cause) = stored.fetch_entry(entry)?
                    && !contents.damage().iter().any(|known| known.to_string().ends_with(&cause))
                {
                    let what = match entry.kind {
                        kind::SCHEMA => "one copy of the schema",
                        kind::ATTACHMENT => "an attachment",
                        _ => "a record",
                    };
                    contents.report(Damage::other(format!("{what} is lost: {cause}")));
                }
            }
        }
        let mut events = Events::new(contents, -LATEST, LATEST);
        while events.next_intact()?.is_some() {}
        let mut jobs = jobs::on_threads(self.threads);
        for stream in Stream::all(&contents.schema).filter(|&stream| stream != Stream::EVENTS) {
            for index in 0..contents.streams[stream.0].len() {
                let contents = Arc::clone(contents);
                let check = move || {
                    let (mut block, mut frame) = (contents.open_block(stream, index)?, kineo_delta::Frame::default());
                    while let Ok(open) = &mut block
                        && open.next(&contents, &mut frame)? == Ok(true)
                    {}
                    Result::Ok(())
                };
                let Some(jobs) = &mut jobs else {
                    check()?;
                    continue;
                };
                while !jobs.has_room() {
                    jobs.collect().transpose()?;
                }
                jobs.start(check);
            }
        }
        std::iter::from_fn(|| jobs.as_mut()?.collect()).collect::<Result<()>>()?;
        Ok(self.damage())
    }

    /// Decodes every block, to say what each track, and then the events, hold and cost.
    ///
    /// # Errors
    /// As for [`verify`](Self::verify).
    pub fn usage(&self) -> Result<Vec<Usage>> {
        Stream::all(self.schema()).skip(1).chain([Stream::EVENTS]).map(|stream| self.usage_of(stream)).collect()
    }

    fn usage_of(&self, stream: Stream) -> Result<Usage> {
        let (contents, shape) = (&self.contents, stream.shape(self.schema()));
        let fields = stream.track().map_or(0, |track| self.schema().tracks[track].fields().len());
        let mut usage = Usage {
            track: stream.name(self.schema()).map(String::from),
            bytes_by_field: vec![0.0; fields],
            unknown_by_field: vec![0; fields],
            ..Usage::default()
        };
        let (mut frame, mut ids) = (kineo_delta::Frame::default(), HashSet::<u64>::new());
        for (index, block) in contents.streams[stream.0].iter().enumerate() {
            usage.blocks += 1;
            usage.bytes += block.body.size();
            add_once(&mut usage.codecs, block.head.codec);
            let Ok(mut open) = contents.open_block(stream, index)? else { continue };
            add_once(&mut usage.compressions, open.compression);
            open.decoder.bytes_by_field();
            while open.next(contents, &mut frame)? == Ok(true) {
                usage.frames += 1;
                usage.samples += frame.ids.len() as u64;
                ids.extend(stream.track().map_or(&[][..], |_| &frame.ids));
                for (field, count) in usage.unknown_by_field.iter_mut().enumerate() {
                    *count += frame
                        .cells
                        .chunks_exact(shape.width())
                        .filter(|row| shape.has(row, Mark::Unknown(field)))
                        .count() as u64;
                }
            }
            // Compression is taken to shrink all fields alike.
            let shrink = (block.body.size() as f64 / open.payload_size as f64).min(1.0);
            usage
                .bytes_by_field
                .iter_mut()
                .zip(open.decoder.bytes_by_field())
                .for_each(|(sum, bytes)| *sum += bytes * shrink);
        }
        usage.entities = ids.len() as u64;
        Ok(usage)
    }
}
