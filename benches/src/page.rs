//! Where tables go: to standard output, and between their markers in the docs.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

pub(crate) struct Page {
    pub(crate) docs: Option<PathBuf>,
    pub(crate) quick: bool,
}

impl Page {
    /// The first in a quick run, and otherwise the second.
    pub(crate) fn size<T>(&self, quick: T, full: T) -> T {
        if self.quick { quick } else { full }
    }

    /// `header` and each of `rows` have ` | ` between their cells. The first `labels` columns are text.
    pub(crate) fn table(&self, (file, name): (&str, &str), labels: usize, header: &str, rows: &[String]) -> Result<()> {
        let rule: String =
            (0..header.split(" | ").count()).map(|column| if column < labels { "---|" } else { "--:|" }).collect();
        let table = rows.iter().fold(format!("| {header} |\n|{rule}\n"), |table, row| table + &format!("| {row} |\n"));
        println!("### {name}\n\n{table}");
        let Some(path) = self.docs.as_ref().map(|docs| docs.join(file)) else { return Ok(()) };
        let (text, opening, closing) = (fs::read_to_string(&path)?, format!("<!-- {name} -->\n"), "<!-- end -->");
        let parts = text.split_once(&opening).and_then(|(before, rest)| Some((before, rest.split_once(closing)?.1)));
        let (before, after) = parts.with_context(|| format!("{file} has no place for `{name}`"))?;
        Ok(fs::write(path, format!("{before}{opening}{table}{closing}{after}"))?)
    }

    pub(crate) fn file(&self, name: &str, content: &str) -> Result<()> {
        Ok(self.docs.iter().try_for_each(|docs| fs::write(docs.join(name), content))?)
    }
}

/// 1234567 as "1,234,567".
pub(crate) fn grouped(number: impl TryInto<u64>) -> String {
    kineo_demo::grouped(number.try_into().unwrap_or(0))
}
