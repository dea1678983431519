//! Which entities a frame lists: the positions of those that left, then the ids of those that arrived.
//! In a sparse shape every frame lists its ids anew.

use kineo_wire::varint::{self, Reader};

use crate::Limits;
use crate::error::Fault;
use crate::roster::missing;

pub(super) fn encode(sparse: bool, old: &[u64], new: &[u64], out: &mut Vec<u8>) {
    if !sparse {
        write_ascending(missing(old, new).map(|(position, _)| position as u64), out);
    }
    write_ascending(missing(new, if sparse { &[] } else { old }).map(|(_, id)| id), out);
}

pub(super) fn decode(
    sparse: bool,
    old: &[u64],
    reader: &mut Reader,
    limits: &Limits,
    ids: &mut Vec<u64>,
) -> Result<(), Fault> {
    ids.clear();
    if !sparse {
        let mut next = 0;
        let count = reader.unsigned().ok_or(Fault::CUT_SHORT)?;
        read_ascending(reader, count, |position| {
            let position = usize::try_from(position).ok().filter(|&position| position < old.len())?;
            ids.extend_from_slice(&old[next..position]);
            next = position + 1;
            Some(())
        })?;
        ids.extend_from_slice(&old[next..]);
    }
    let count = reader.unsigned().ok_or(Fault::CUT_SHORT)?;
    limits.check_entities(count.saturating_add(ids.len() as u64))?;
    read_ascending(reader, count, |id| {
        ids.push(id);
        Some(())
    })?;
    ids.sort_unstable();
    if ids.is_sorted_by(|a, b| a < b) { Ok(()) } else { Err(Fault::Malformed("an entity is listed twice")) }
}

/// A count, then how many numbers are skipped before each.
fn write_ascending(numbers: impl Iterator<Item = u64> + Clone, out: &mut Vec<u8>) {
    varint::put(out, numbers.clone().count() as u64);
    let mut least = 0;
    for number in numbers {
        varint::put(out, number - least);
        least = number.wrapping_add(1);
    }
}

fn read_ascending(reader: &mut Reader, count: u64, mut take: impl FnMut(u64) -> Option<()>) -> Result<(), Fault> {
    let mut least = Some(0_u64);
    for _ in 0..count {
        let skipped = reader.unsigned().ok_or(Fault::CUT_SHORT)?;
        let number = least.and_then(|least| least.checked_add(skipped));
        number.and_then(&mut take).ok_or(Fault::Malformed("a list of entities runs out of range"))?;
        least = number.and_then(|number| number.checked_add(1));
    }
    Ok(())
}
