//! Which entities a frame lists, as gap-coded ascending lists.
//!
//! A dense shape has two lists: the positions in the last frame of the entities that left, then the ids that arrived.
//! A sparse shape has one, of all the frame's ids. Each list is a count, then how many numbers are skipped before each
//! of its own. For example, 3, 4, 9 is written as 3, then 3, 0, 4.

use kineo_wire::varint::{self, Reader};

use crate::error::Fault;
use crate::ids::missing;
use crate::{Limits, Shape};

const OUT_OF_RANGE: Fault = Fault::Malformed("a list of entities runs out of range");

/// Appends the lists that turn the `old` ids into the `new`.
pub(super) fn encode(shape: &Shape, old: &[u64], new: &[u64], out: &mut Vec<u8>) {
    if shape.is_sparse() {
        write_list(new.iter().copied(), out);
    } else {
        let left = missing(old, new).map(|(position, _)| position as u64);
        let arrived = missing(new, old).map(|(_, id)| id);
        write_list(left, out);
        write_list(arrived, out);
    }
}

/// Reads the lists that follow the `old` ids, and leaves the frame's ids in `new`.
pub(super) fn decode(
    shape: &Shape,
    old: &[u64],
    reader: &mut Reader,
    limits: &Limits,
    new: &mut Vec<u64>,
) -> Result<(), Fault> {
    new.clear();
    if !shape.is_sparse() {
        copy_those_that_stay(old, reader, new)?;
    }

    let mut arrived = ListReader::begin(reader)?;
    limits.check_entities(arrived.count.saturating_add(new.len() as u64))?;
    for _ in 0..arrived.count {
        let id = arrived.read(reader)?;
        new.push(id);
    }
    new.sort_unstable();
    if !new.is_sorted_by(|a, b| a < b) {
        return Err(Fault::Malformed("an entity is listed twice"));
    }
    Ok(())
}

/// Reads the positions of the entities that left, and appends the other `old` ids to `new`.
fn copy_those_that_stay(old: &[u64], reader: &mut Reader, new: &mut Vec<u64>) -> Result<(), Fault> {
    let mut left = ListReader::begin(reader)?;
    let mut next_to_copy = 0;
    for _ in 0..left.count {
        let position = left.read(reader)?;
        if position >= old.len() as u64 {
            return Err(OUT_OF_RANGE);
        }
        let position = position as usize;
        new.extend_from_slice(&old[next_to_copy..position]);
        next_to_copy = position + 1;
    }
    new.extend_from_slice(&old[next_to_copy..]);
    Ok(())
}

fn write_list(numbers: impl Iterator<Item = u64> + Clone, out: &mut Vec<u8>) {
    varint::put(out, numbers.clone().count() as u64);
    let mut least = 0;
    for number in numbers {
        varint::put(out, number - least);
        least = number.wrapping_add(1);
    }
}

/// Reads what [`write_list`] wrote.
struct ListReader {
    count: u64,
    /// The least that the next number can be. `None` after `u64::MAX`, which nothing can follow.
    least: Option<u64>,
}

impl ListReader {
    #[inline]
    fn begin(reader: &mut Reader) -> Result<Self, Fault> {
        let count = reader.unsigned().ok_or(Fault::CUT_SHORT)?;
        Ok(ListReader { count, least: Some(0) })
    }

    #[inline]
    fn read(&mut self, reader: &mut Reader) -> Result<u64, Fault> {
        let skipped = reader.unsigned().ok_or(Fault::CUT_SHORT)?;
        let least = self.least.ok_or(OUT_OF_RANGE)?;
        let number = least.checked_add(skipped).ok_or(OUT_OF_RANGE)?;
        self.least = number.checked_add(1);
        Ok(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD: [u64; 3] = [3, 4, 9];

    fn decoded(shape: &Shape, bytes: &[u8]) -> Result<Vec<u64>, Fault> {
        let mut ids = Vec::new();
        decode(shape, &OLD, &mut Reader::new(bytes), &Limits::default(), &mut ids)?;
        Ok(ids)
    }

    #[test]
    fn a_dense_shape_lists_changes_and_a_sparse_one_lists_everything() {
        let new = [3, 5, 6, 9];
        for (shape, bytes) in [(Shape::dense(&[]), [1, 1, 2, 5, 0]), (Shape::sparse(&[]), [4, 3, 1, 0, 2])] {
            let shape = shape.unwrap();
            let mut out = Vec::new();
            encode(&shape, &OLD, &new, &mut out);
            assert_eq!(out, bytes);
            assert_eq!(decoded(&shape, &bytes).unwrap(), new);
        }
    }

    #[test]
    fn impossible_lists_are_refused() {
        let shape = Shape::dense(&[]).unwrap();
        let fourth_leaves = [1, 3, 0];
        assert_eq!(decoded(&shape, &fourth_leaves), Err(OUT_OF_RANGE));
        let nine_arrives = [0, 1, 9];
        assert_eq!(decoded(&shape, &nine_arrives), Err(Fault::Malformed("an entity is listed twice")));

        let mut one_follows_the_largest_id = vec![0, 2];
        varint::put(&mut one_follows_the_largest_id, u64::MAX);
        varint::put(&mut one_follows_the_largest_id, 0);
        assert_eq!(decoded(&shape, &one_follows_the_largest_id), Err(OUT_OF_RANGE));
    }
}
