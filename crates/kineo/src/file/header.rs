//! The schema record. Whatever is optional is announced by a bit of the flags before it.

use std::sync::Arc;

use kineo_quant::{AngleGrid, Grid, RotationGrid};
use kineo_wire::varint::{self, Reader};

use super::{put_text, read_text};
use crate::schema::{AngleRange, Coding, Family, Fields, Named};
use crate::time::LATEST;
use crate::{
    Axis, Error, EventKind, Field, Handedness, Interpolation, Kind, Limits, Result, Role, Schema, Time, Track,
};

/// The part of a recording that shows, ends included. Frames outside it are there only to shape playback.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Span {
    pub(crate) from: Option<i64>,
    pub(crate) to: Option<i64>,
}

/// What the schema record holds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Header {
    pub(crate) schema: Arc<Schema>,
    pub(crate) span: Span,
}

fn put_flags<const N: usize>(out: &mut Vec<u8>, flags: [bool; N]) {
    out.push(flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag)));
}

fn put_float(out: &mut Vec<u8>, number: f64) {
    out.extend_from_slice(&number.to_le_bytes());
}

fn put_list<T>(out: &mut Vec<u8>, items: &[T], put: impl Fn(&mut Vec<u8>, &T)) {
    varint::put(out, items.len() as u64);
    items.iter().for_each(|item| put(out, item));
}

impl Header {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let (schema, Span { from, to }, mut bytes) = (&self.schema, self.span, Vec::new());
        let out = &mut bytes;
        put_flags(out, [schema.handedness == Handedness::Left, schema.forward.is_some(), from.is_some(), to.is_some()]);
        [Some(schema.up), schema.forward].into_iter().flatten().for_each(|axis| out.push(axis.code()));
        [from, to].into_iter().flatten().for_each(|time| varint::put_signed(out, time));
        varint::put(out, schema.time_tolerance as u64);
        put_list(out, &schema.tracks, |out, track| {
            put_text(out, &track.name);
            put_flags(out, [track.sparse, track.rate.is_some()]);
            track.rate.into_iter().for_each(|rate| put_float(out, rate));
            varint::put(out, track.gap_micros() as u64);
            put_list(out, track.fields(), put_field);
        });
        put_list(out, &schema.events, |out, kind| {
            put_text(out, &kind.name);
            put_list(out, kind.fields(), put_field);
        });
        bytes
    }

    /// `None` if the bytes are not a schema.
    pub(crate) fn parse(bytes: &[u8], limits: &Limits) -> Result<Option<Self>> {
        let mut parser = Parser { reader: Reader::new(bytes), limits, over_limit: None };
        let header = parser.header();
        parser.over_limit.map_or(Ok(header), Err)
    }
}

fn put_field(out: &mut Vec<u8>, field: &Field) {
    let Field { range, max_speed, interpolation, role, .. } = *field;
    let (lossy, moved) = (field.tolerance > 0.0, range != AngleRange::centred(range.radians));
    put_text(out, &field.name);
    out.push(field.kind.code());
    let mapped = !field.columns.is_empty();
    put_flags(out, [lossy, range.radians, moved, max_speed.is_some(), interpolation.is_some(), role.is_some(), mapped]);
    if moved {
        put_float(out, range.start);
    }
    match field.coding {
        Coding::Line(grid) => put_float(out, grid.step()),
        Coding::Angle(grid) => {
            put_float(out, field.tolerance);
            varint::put(out, grid.cells().into());
        }
        Coding::Rotation(grid) => [field.tolerance, grid.step()].into_iter().for_each(|number| put_float(out, number)),
        Coding::Exact | Coding::Int | Coding::Bool | Coding::Blob => {}
    }
    max_speed.into_iter().for_each(|speed| put_float(out, speed));
    interpolation.into_iter().for_each(|mode| out.push(mode.code()));
    role.into_iter().for_each(|role| out.push(role.code()));
    if mapped {
        field.columns.iter().for_each(|column| put_text(out, column));
    }
}

struct Parser<'a> {
    reader: Reader<'a>,
    limits: &'a Limits,
    over_limit: Option<Error>,
}

impl Parser<'_> {
    fn header(&mut self) -> Option<Header> {
        let [left, has_forward, has_from, has_to] = self.flags()?;
        let (up, forward) =
            (self.code(Axis::ALL, Axis::code)?, self.maybe(has_forward, |parser| parser.code(Axis::ALL, Axis::code))?);
        let time = |parser: &mut Self| Time(parser.reader.signed()?).checked_micros();
        let span = Span { from: self.maybe(has_from, time)?, to: self.maybe(has_to, time)? };
        let time_tolerance = self.reader.unsigned()?.min(LATEST as u64) as i64;
        let tracks = Named::new(self.list(Limits::check_tracks, Self::track)?, Track::name);
        let events = self.list(Limits::check_tracks, |parser| {
            Some(EventKind { name: read_text(&mut parser.reader)?, fields: parser.fields(false)? })
        })?;
        let events = Named::new(events, EventKind::name);
        let handedness = if left { Handedness::Left } else { Handedness::Right };
        Some(Header { schema: Arc::new(Schema { up, forward, handedness, time_tolerance, tracks, events }), span })
    }

    fn track(&mut self) -> Option<Track> {
        let (name, [sparse, has_rate]) = (read_text(&mut self.reader)?, self.flags()?);
        let rate = self.maybe(has_rate, Self::positive)?;
        let max_gap = Some(self.reader.unsigned()?.min(2 * LATEST as u64) as i64);
        Some(Track { name, rate, sparse, max_gap, update_interval: 0, fields: self.fields(sparse)? })
    }

    fn fields(&mut self, sparse: bool) -> Option<Fields> {
        Fields::new(self.list(Limits::check_fields, Self::field)?, sparse)
    }

    fn field(&mut self) -> Option<Field> {
        let (name, kind) = (read_text(&mut self.reader)?, self.code(Kind::ALL, Kind::code)?);
        let [lossy, radians, moved, has_speed, has_interpolation, has_role, mapped] = self.flags()?;
        let mut range = AngleRange::centred(radians);
        if moved {
            range.start = self.float().filter(|start| start.abs() <= 2.0 * range.turn())?;
        }
        let (tolerance, coding) = match (kind.family(), self.maybe(lossy, Self::positive)?) {
            (_, None) => (0.0, Coding::new(kind, 0.0, range)?),
            (Family::Linear, Some(step)) => (step / 2.0, Coding::Line(Grid::new(step / 2.0).ok()?)),
            (Family::Angle, Some(tolerance)) => {
                let cells = self.reader.unsigned()?.try_into().ok()?;
                (tolerance, Coding::Angle(AngleGrid::with_cells(cells, range.start, range.turn()).ok()?))
            }
            (Family::Rotation, Some(tolerance)) => {
                (tolerance, Coding::Rotation(RotationGrid::with_step(self.float()?).ok()?))
            }
            (Family::Int | Family::Bool | Family::Text | Family::Bytes, Some(_)) => return None,
        };
        let max_speed = self.maybe(has_speed, Self::positive)?;
        let interpolation =
            self.maybe(has_interpolation, |parser| parser.code(Interpolation::ALL, Interpolation::code))?;
        let role = self.maybe(has_role, |parser| parser.code(Role::ALL, Role::code))?;
        let columns = if mapped { kind.components().max(1) } else { 0 };
        let columns = (0..columns).map(|_| read_text(&mut self.reader)).collect::<Option<_>>()?;
        Some(Field { name, kind, tolerance, range, coding, max_speed, interpolation, role, columns, personal: None })
    }

    fn flags<const N: usize>(&mut self) -> Option<[bool; N]> {
        let bits = self.reader.byte().filter(|bits| bits >> N == 0)?;
        Some(std::array::from_fn(|bit| bits >> bit & 1 == 1))
    }

    fn maybe<T>(&mut self, present: bool, read: impl Fn(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if present { read(self).map(Some) } else { Some(None) }
    }

    fn float(&mut self) -> Option<f64> {
        Some(f64::from_le_bytes(self.reader.bytes(8)?.try_into().ok()?))
    }

    fn positive(&mut self) -> Option<f64> {
        self.float().filter(|number| *number > 0.0)
    }

    fn code<T: Copy>(&mut self, all: &[T], code_of: fn(T) -> u8) -> Option<T> {
        let code = self.reader.byte()?;
        all.iter().copied().find(|&value| code_of(value) == code)
    }

    fn list<T>(
        &mut self,
        check: fn(&Limits, u64) -> Result<()>,
        read: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let count = self.reader.unsigned()?;
        if let Err(error) = check(self.limits, count) {
            self.over_limit = Some(error);
            return None;
        }
        (0..count).map(|_| read(self)).collect()
    }
}
