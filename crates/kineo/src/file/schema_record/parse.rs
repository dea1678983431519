//! Decodes the schema record, which is untrusted.

use std::sync::Arc;

use kineo_quant::{AngleGrid, Grid, RotationGrid};
use kineo_wire::varint::Reader;

use super::{SchemaRecord, Span};
use crate::file::read_text;
use crate::schema::{AngleRange, Coding, Family, Fields, Named};
use crate::time::{LATEST, LONGEST_DURATION};
use crate::{
    Axis, Error, EventKind, Field, Handedness, Interpolation, Kind, Limits, Result, Role, Schema, Time, Track,
};

/// An angle's range may start at most this many turns from zero.
const MOST_TURNS_TO_START: f64 = 2.0;

impl SchemaRecord {
    /// Returns `None` if the bytes are malformed, and an error if the schema is over the limits.
    pub(crate) fn parse(bytes: &[u8], limits: &Limits) -> Result<Option<Self>> {
        let mut parser = Parser { reader: Reader::new(bytes), limits, limit_error: None };
        let record = parser.record();
        match parser.limit_error {
            Some(error) => Err(error),
            None => Ok(record),
        }
    }
}

/// Each method reads one part of the record, and returns `None` to stop the parse.
struct Parser<'a> {
    reader: Reader<'a>,
    limits: &'a Limits,
    /// Set if the parse stopped at a limit, and not at malformed bytes.
    limit_error: Option<Error>,
}

/// How precisely a field is stored.
struct Precision {
    tolerance: f64,
    coding: Coding,
}

impl Parser<'_> {
    fn record(&mut self) -> Option<SchemaRecord> {
        let [is_left_handed, has_forward, has_from, has_to] = self.flags()?;
        let up = self.axis()?;
        let forward = if has_forward { Some(self.axis()?) } else { None };
        let from = if has_from { Some(self.time()?) } else { None };
        let to = if has_to { Some(self.time()?) } else { None };
        let time_tolerance = self.micros_capped_at(LATEST)?;
        let tracks = self.list(Limits::check_tracks, Self::track)?;
        let events = self.list(Limits::check_tracks, Self::event_kind)?;

        let schema = Schema {
            up,
            forward,
            handedness: if is_left_handed { Handedness::Left } else { Handedness::Right },
            time_tolerance,
            tracks: Named::new(tracks, Track::name),
            layers: 0,
            events: Named::new(events, EventKind::name),
        };
        Some(SchemaRecord { schema: Arc::new(schema), span: Span { from, to } })
    }

    fn track(&mut self) -> Option<Track> {
        let name = self.text()?;
        let [sparse, has_rate] = self.flags()?;
        let rate = if has_rate { Some(self.positive_float()?) } else { None };
        let max_gap = self.micros_capped_at(LONGEST_DURATION)?;
        let list = self.list(Limits::check_fields, Self::field)?;

        let fields = Fields::new(list, sparse)?;
        Some(Track { rate, max_gap: Some(max_gap), ..Track::new(name, sparse, fields) })
    }

    fn event_kind(&mut self) -> Option<EventKind> {
        let name = self.text()?;
        let list = self.list(Limits::check_fields, Self::field)?;

        let is_sparse = false;
        Some(EventKind { name, fields: Fields::new(list, is_sparse)? })
    }

    fn field(&mut self) -> Option<Field> {
        let name = self.text()?;
        let kind = self.variant(Kind::ALL, Kind::code).filter(|kind| kind.is_flat())?;
        let [is_lossy, radians, has_start, has_max_speed, has_interpolation, has_role, has_columns] = self.flags()?;

        let mut range = AngleRange::centred(radians);
        if has_start {
            range.start = self.float().filter(|start| start.abs() <= MOST_TURNS_TO_START * range.turn())?;
        }
        let Precision { tolerance, coding } = if is_lossy {
            self.grid(kind, range)?
        } else {
            Precision { tolerance: 0.0, coding: Coding::new(kind, 0.0, range)? }
        };

        let max_speed = if has_max_speed { Some(self.positive_float()?) } else { None };
        let interpolation = if has_interpolation { Some(self.interpolation()?) } else { None };
        let role =
            if has_role { Some(self.variant(Role::ALL, Role::code).filter(|role| role.is_flat())?) } else { None };
        let columns = if has_columns { self.columns(kind)? } else { Vec::new() };
        Some(Field {
            name,
            kind,
            tolerance,
            range,
            coding,
            max_speed,
            interpolation,
            role,
            columns,
            personal: None,
            splits: Vec::new(),
            is_whole: false,
            element: None,
            rig: None,
            sample_on_change: false,
        })
    }

    /// Reads the grid of a lossy field.
    fn grid(&mut self, kind: Kind, range: AngleRange) -> Option<Precision> {
        match kind.family() {
            Family::Linear => {
                let step = self.positive_float()?;
                let tolerance = step / 2.0;
                let grid = Grid::new(tolerance).ok()?;
                Some(Precision { tolerance, coding: Coding::Linear(grid) })
            }
            Family::Angle => {
                let tolerance = self.positive_float()?;
                let cells_in_turn = self.reader.unsigned()?.try_into().ok()?;
                let grid = AngleGrid::with_cells(cells_in_turn, range.start, range.turn()).ok()?;
                Some(Precision { tolerance, coding: Coding::Angle(grid) })
            }
            Family::Rotation => {
                let tolerance = self.positive_float()?;
                let step = self.float()?;
                let grid = RotationGrid::with_step(step).ok()?;
                Some(Precision { tolerance, coding: Coding::Rotation(grid) })
            }
            Family::Int | Family::Bool | Family::Text | Family::Bytes | Family::Entity | Family::Any => None,
        }
    }

    fn columns(&mut self, kind: Kind) -> Option<Vec<String>> {
        let mut columns = Vec::new();
        for _ in 0..kind.components().max(1) {
            columns.push(self.text()?);
        }
        Some(columns)
    }

    /// Reads `N` flags from one byte, starting at bit 0. The other bits must be 0.
    fn flags<const N: usize>(&mut self) -> Option<[bool; N]> {
        let byte = self.reader.byte()?;
        if byte >> N != 0 {
            return None;
        }
        Some(std::array::from_fn(|bit| byte & (1 << bit) != 0))
    }

    fn text(&mut self) -> Option<String> {
        read_text(&mut self.reader)
    }

    fn time(&mut self) -> Option<i64> {
        Time(self.reader.signed()?).checked_micros()
    }

    fn micros_capped_at(&mut self, most: i64) -> Option<i64> {
        let micros = self.reader.unsigned()?;
        Some(micros.min(most as u64) as i64)
    }

    fn float(&mut self) -> Option<f64> {
        let bytes = self.reader.bytes(size_of::<f64>())?;
        Some(f64::from_le_bytes(bytes.try_into().ok()?))
    }

    fn positive_float(&mut self) -> Option<f64> {
        self.float().filter(|number| *number > 0.0)
    }

    fn axis(&mut self) -> Option<Axis> {
        self.variant(Axis::ALL, Axis::code)
    }

    fn interpolation(&mut self) -> Option<Interpolation> {
        self.variant(Interpolation::ALL, Interpolation::code)
    }

    /// Reads a one-byte code, and returns the variant that has it.
    fn variant<T: Copy>(&mut self, variants: &[T], code_of: fn(T) -> u8) -> Option<T> {
        let code = self.reader.byte()?;
        variants.iter().copied().find(|&variant| code_of(variant) == code)
    }

    /// Reads a count, checks it against a limit, and reads that many items.
    fn list<T>(
        &mut self,
        check_count: fn(&Limits, u64) -> Result<()>,
        read_item: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let count = self.reader.unsigned()?;
        if let Err(error) = check_count(self.limits, count) {
            self.limit_error = Some(error);
            return None;
        }

        let mut items = Vec::new();
        for _ in 0..count {
            items.push(read_item(self)?);
        }
        Some(items)
    }
}
