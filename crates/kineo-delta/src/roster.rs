//! Each entity's last row, which both codecs code the next against.

use std::collections::HashMap;

use crate::error::Fault;
use crate::{Frame, Limits, Shape};

/// A sparse roster that has grown past this many entities starts afresh.
const MOST_REMEMBERED: usize = 1 << 18;

/// Where one row of the current frame is kept.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub(crate) slot: usize,
    /// The entity has no earlier row, and its slot holds zeros.
    pub(crate) arrived: bool,
}

pub(crate) struct Roster {
    width: usize,
    blobs_per_row: usize,
    /// The ids of the current frame, and their seats.
    pub(crate) ids: Vec<u64>,
    pub(crate) seats: Vec<Seat>,
    /// One row for each slot.
    pub(crate) cells: Vec<i32>,
    pub(crate) blobs: Vec<Vec<u8>>,
    /// The id that each slot was last given to.
    pub(crate) owners: Vec<u64>,
    /// Dense shapes give up the slots of entities that leave.
    vacant: Vec<usize>,
    /// Sparse shapes keep them.
    remembered: Option<HashMap<u64, usize>>,
    /// Whether no seat says `arrived`.
    settled: bool,
    spare_seats: Vec<Seat>,
}

impl Roster {
    pub(crate) fn new(shape: &Shape) -> Self {
        Roster {
            width: shape.width(),
            blobs_per_row: shape.blobs(),
            ids: Vec::new(),
            seats: Vec::new(),
            cells: Vec::new(),
            blobs: Vec::new(),
            owners: Vec::new(),
            vacant: Vec::new(),
            remembered: shape.is_sparse().then(HashMap::new),
            settled: true,
            spare_seats: Vec::new(),
        }
    }

    /// Forgets every entity, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.ids.clear();
        self.seats.clear();
        self.cells.clear();
        self.owners.clear();
        self.vacant.clear();
        self.remembered.iter_mut().for_each(HashMap::clear);
    }

    /// Call before each frame.
    pub(crate) fn begin(&mut self) {
        if self.remembered.is_some() && self.owners.len() > MOST_REMEMBERED.max(self.ids.len()) {
            self.clear();
        }
        if !std::mem::replace(&mut self.settled, true) {
            self.seats.iter_mut().for_each(|seat| seat.arrived = false);
        }
    }

    /// The slot of an entity that a sparse roster remembers.
    pub(crate) fn recall(&self, id: u64) -> Option<usize> {
        self.remembered.as_ref()?.get(&id).copied()
    }

    /// Makes `ids`, which ascend, the current frame's.
    pub(crate) fn seat(&mut self, ids: &[u64]) {
        let (old_ids, old_seats) = (std::mem::take(&mut self.ids), std::mem::take(&mut self.seats));
        let mut seats = std::mem::take(&mut self.spare_seats);
        seats.clear();
        if self.remembered.is_some() {
            seats.extend(ids.iter().map(|&id| match self.recall(id) {
                Some(slot) => Seat { slot, arrived: false },
                None => self.admit(id),
            }));
        } else {
            self.vacant.extend(positions(&old_ids, ids).zip(&old_seats).filter_map(|(at, seat)| match at {
                Some(_) => None,
                None => Some(seat.slot),
            }));
            seats.extend(positions(ids, &old_ids).zip(ids).map(|(at, &id)| match at {
                Some(at) => old_seats[at],
                None => self.admit(id),
            }));
        }
        (self.ids, self.seats, self.spare_seats) = (old_ids, seats, old_seats);
        self.ids.clear();
        self.ids.extend_from_slice(ids);
    }

    fn admit(&mut self, id: u64) -> Seat {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.owners.push(id);
            self.cells.resize(self.owners.len() * self.width, 0);
            self.blobs.resize(self.blobs.len().max(self.owners.len() * self.blobs_per_row), Vec::new());
            self.owners.len() - 1
        });
        self.owners[slot] = id;
        let (cells, blobs) = self.row(slot);
        cells.fill(0);
        blobs.iter_mut().for_each(Vec::clear);
        if let Some(remembered) = &mut self.remembered {
            remembered.insert(id, slot);
        }
        self.settled = false;
        Seat { slot, arrived: true }
    }

    #[inline(always)]
    pub(crate) fn row(&mut self, slot: usize) -> (&mut [i32], &mut [Vec<u8>]) {
        let (width, blobs) = (self.width, self.blobs_per_row);
        (&mut self.cells[slot * width..][..width], &mut self.blobs[slot * blobs..][..blobs])
    }

    /// Copies the current rows into `frame`, or fails if their blobs are over the limit.
    pub(crate) fn export(&mut self, frame: &mut Frame, limits: &Limits) -> Result<(), Fault> {
        frame.clear();
        frame.ids.extend_from_slice(&self.ids);
        frame.cells.reserve(self.ids.len() * self.width);
        let mut size = 0;
        for index in 0..self.seats.len() {
            let (cells, blobs) = self.row(self.seats[index].slot);
            frame.cells.extend_from_slice(cells);
            for blob in blobs {
                size += blob.len() as u64;
                frame.blobs.push(if size <= limits.blob_bytes { blob } else { &[] });
            }
        }
        limits.check_blob_bytes(size)
    }

    /// Makes `frame` the current one.
    pub(crate) fn import(&mut self, frame: &Frame) {
        self.seat(&frame.ids);
        for (index, row) in frame.cells.chunks_exact(self.width).enumerate() {
            let (cells, blobs) = self.row(self.seats[index].slot);
            cells.copy_from_slice(row);
            let first = index * blobs.len();
            blobs.iter_mut().enumerate().for_each(|(at, blob)| frame.blobs.get(first + at).clone_into(blob));
        }
    }
}

/// For each of `ids`, its position in `among`. Both ascend.
pub(crate) fn positions<'a>(ids: &'a [u64], among: &'a [u64]) -> impl Iterator<Item = Option<usize>> + Clone + 'a {
    let mut at = 0;
    ids.iter().map(move |id| {
        while among.get(at).is_some_and(|other| other < id) {
            at += 1;
        }
        (among.get(at) == Some(id)).then_some(at)
    })
}

/// Those of `ids` that are not in `among`. Both ascend.
pub(crate) fn missing<'a>(ids: &'a [u64], among: &'a [u64]) -> impl Iterator<Item = (usize, u64)> + Clone + 'a {
    positions(ids, among).zip(ids).enumerate().filter(|(_, (at, _))| at.is_none()).map(|(index, (_, &id))| (index, id))
}
