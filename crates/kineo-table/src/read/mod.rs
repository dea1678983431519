//! Reading a table's rows, whatever way it was saved.

mod batch;
mod batches;
mod bounds;
pub(crate) mod cell;
mod flatten;
mod header;
mod input;
mod json;
mod numbers;
mod records;
mod rows;
mod shapes;
mod time;

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use kineo::{Limits, Time};

pub(crate) use batch::Row;
pub use input::Progress;
pub(crate) use numbers::Numbers;
pub(crate) use rows::Rows;
pub(crate) use shapes::Shapes;
pub(crate) use time::Clock;
pub use time::TimeUnit;

use crate::error::quoted;
use crate::{Error, Result, formula};
use batches::Batches;
use bounds::Bounds;
use header::Syntax;
use input::Input;
use json::JsonLines;
use rows::{Sorted, Source};

/// How to read a table.
#[derive(Debug, Clone)]
pub struct Dialect {
    /// The name of the time column.
    pub time: String,
    /// The name of the entity column.
    pub entity: String,
    /// The unit of the time column.
    pub time_unit: TimeUnit,
    /// `.` or `,`, if the table is not left to show which is its decimal mark.
    pub decimal: Option<char>,
    /// What is too large to record is too large to read.
    pub limits: Limits,
}

impl Default for Dialect {
    fn default() -> Self {
        Dialect {
            time: "time".into(),
            entity: "entity".into(),
            time_unit: TimeUnit::SECONDS,
            decimal: None,
            limits: Limits::default(),
        }
    }
}

/// A CSV or JSON Lines file, which may be gzipped. It is read as a stream, unless its rows are out of order.
pub struct Table {
    pub(crate) file: String,
    /// The file's name without its extensions.
    pub(crate) stem: String,
    pub(crate) dialect: Dialect,
    pub(crate) names: Vec<String>,
    /// A table of labels has none.
    pub(crate) time_column: Option<usize>,
    input: Input,
    syntax: Syntax,
    shapes: Shapes,
    header_offset: u64,
    numbers: Numbers,
    /// How its times are written, unless it has no rows; and the time that counts as zero.
    pub(crate) clock: Option<Clock>,
    pub(crate) origin: Time,
    sorted: Option<Sorted>,
    threads: usize,
}

impl Table {
    /// Finds the header of the table at `path`; `-` is standard input.
    pub fn open(path: &Path, dialect: &Dialect, progress: Progress) -> Result<Self> {
        Table::with_header(path, dialect, &dialect.time, progress)
    }

    /// Finds the columns and the clock. It must be called before any row is read, but only once the schema is known,
    /// because that says which keys of JSON Lines make which columns.
    pub(crate) fn prepare(&mut self, shapes: Shapes) -> Result<()> {
        self.shapes = shapes;
        self.find_json_names()?;
        self.time_column = Some(self.require(&self.dialect.time, "name another with --time")?);
        let mut rows = self.pass(&[], false)?;
        rows.next()?;
        let clock = rows.clock;
        drop(rows);
        self.clock = clock;
        Ok(())
    }

    /// Opens a table whose rows have no times, ready to read. Its header has a column called `known_column`.
    pub(crate) fn open_timeless(path: &Path, dialect: &Dialect, known_column: &str) -> Result<Self> {
        let mut table = Table::with_header(path, dialect, known_column, Arc::new(drop))?;
        table.find_json_names()?;
        Ok(table)
    }

    fn with_header(path: &Path, dialect: &Dialect, known_column: &str, progress: Progress) -> Result<Self> {
        let file = path.display().to_string();
        let failed = |cause: String| Error::File { file: file.clone(), cause };
        let input = Input::new(path, progress).map_err(|error| failed(error.to_string()))?;
        let text = input.open(false).map_err(|error| failed(error.to_string()))?;
        let header = header::find(text, known_column, dialect.decimal, Bounds::of(&dialect.limits)).map_err(failed)?;
        let empty = || Error::At {
            file: file.clone(),
            line: 1,
            column: "1".into(),
            cause: "the file is empty; a table starts with a header".into(),
        };
        let header = header.ok_or_else(empty)?;

        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        Ok(Table {
            stem: name.rsplit_once('.').map_or(name, |(stem, _)| stem).into(),
            dialect: dialect.clone(),
            numbers: header.numbers,
            clock: None,
            origin: Time::default(),
            names: header.names.iter().map(|name| formula::unguard(name).into()).collect(),
            time_column: None,
            syntax: header.syntax,
            shapes: Shapes::default(),
            header_offset: header.offset,
            sorted: None,
            threads: 1,
            input,
            file,
        })
    }

    /// Splits and parses the text on this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Table { threads, ..self }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.syntax == Syntax::JsonLines
    }

    /// JSON Lines have no header, so their columns are the keys that any line has, in the order that they first appear.
    fn find_json_names(&mut self) -> Result<()> {
        if !self.is_json() {
            return Ok(());
        }
        let mut lines = JsonLines::new(self.input.open(false).map_err(|error| self.error(error))?, &[]);
        let mut names = Vec::new();
        while lines.next(self, |name| names.push(name.to_string()))?.is_some() {}
        self.names = names;
        Ok(())
    }

    /// The column of this name, in any letter case.
    pub(crate) fn column(&self, name: &str) -> Result<Option<usize>> {
        for same in [|a: &str, b: &str| a == b, |a: &str, b: &str| a.to_lowercase() == b.to_lowercase()] {
            let mut found = (0..self.names.len()).filter(|&column| same(&self.names[column], name));
            match (found.next(), found.next()) {
                (Some(_), Some(twin)) => return Err(self.header_error(twin, "the header has this name twice".into())),
                (Some(column), None) => return Ok(Some(column)),
                _ => {}
            }
        }
        Ok(None)
    }

    pub(crate) fn require(&self, name: &str, advice: &str) -> Result<usize> {
        self.column(name)?.ok_or_else(|| self.missing_column(name, advice))
    }

    pub(crate) fn missing_column(&self, name: &str, advice: &str) -> Error {
        let names: Vec<_> = self.names.iter().take(20).map(|name| quoted(name)).collect();
        self.header_error(self.names.len(), format!("there is no column `{name}` among {}; {advice}", names.join(", ")))
    }

    /// The cell of a text field or a name.
    pub(crate) fn text<'a>(&self, row: &Row<'a>, column: usize) -> &'a str {
        let cell = row.text(column);
        if self.is_json() { cell } else { formula::unguard(cell) }
    }

    fn bounds(&self) -> Bounds {
        Bounds::of(&self.dialect.limits)
    }

    fn since_origin(&self, time: Time) -> Time {
        Time::from_micros(time.micros() - self.origin.micros())
    }

    pub(crate) fn error(&self, cause: impl ToString) -> Error {
        Error::File { file: self.file.clone(), cause: cause.to_string() }
    }

    pub(crate) fn header_error(&self, column: usize, cause: String) -> Error {
        self.error_at(self.header_offset, column, cause)
    }

    pub(crate) fn cell_error(&self, row: &Row, column: usize, cause: impl ToString) -> Error {
        self.error_at(row.offset, column, cause.to_string())
    }

    pub(crate) fn error_at(&self, offset: u64, column: usize, cause: String) -> Error {
        let name = self.names.get(column).map(|name| format!(" ({})", quoted(name))).unwrap_or_default();
        Error::At {
            file: self.file.clone(),
            line: self.input.line_at(offset),
            column: format!("{}{name}", column + 1),
            cause,
        }
    }

    /// Loads the rows, so that they come by time from now on. Rows of one time keep their order.
    pub(crate) fn sort(&mut self) -> Result<()> {
        self.sorted = Some(self.rows(&[])?.sort()?);
        Ok(())
    }

    /// A pass over the rows. Columns that are said to be `numeric` may be parsed ahead, on other threads.
    pub(crate) fn rows(&self, numeric: &[bool]) -> Result<Rows<'_>> {
        self.pass(numeric, true)
    }

    pub(crate) fn pass(&self, numeric: &[bool], shows_progress: bool) -> Result<Rows<'_>> {
        if let Some(sorted) = &self.sorted {
            return Ok(Rows::new(self, Source::Sorted(sorted)));
        }
        let mut text = self.input.open(shows_progress).map_err(|error| self.error(error))?;
        io::copy(&mut text.by_ref().take(self.header_offset), &mut io::sink()).map_err(|error| self.error(error))?;
        let batches = match self.syntax {
            Syntax::JsonLines => Batches::json(self, text),
            // Otherwise each number must be checked for its decimal mark.
            Syntax::Delimited(delimiter) => {
                Batches::delimited(self, text, delimiter, if self.numbers.is_plain() { numeric } else { &[] })
            }
        };
        Ok(Rows::new(self, Source::Stream(Box::new(batches))))
    }
}
