//! Printing, warnings and progress.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Text with its control characters spelled out, so that a stranger's replay cannot steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.chars().flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] }).collect()
}

/// Prints one line of a result. Unlike `println!`, it does not panic when the reader has left.
pub(crate) fn say(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", printable(&line.to_string()))
}

/// Tells a person something that is no part of the result.
pub(crate) fn note(line: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

pub(crate) fn warn(line: impl Display) {
    note(format_args!("warning: {line}"));
}

/// Whether the output was a pipe that has been closed, as by `head`.
pub(crate) fn reader_has_left(error: &anyhow::Error) -> bool {
    let broken = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    let broken_replay = |error: &kineo::Error| matches!(error, kineo::Error::Io(error) if broken(error));
    match error.downcast_ref() {
        Some(kineo_table::Error::Output(error)) => broken(error),
        Some(kineo_table::Error::Replay(error)) => broken_replay(error),
        _ => error.downcast_ref().is_some_and(broken) || error.downcast_ref().is_some_and(broken_replay),
    }
}

/// A bar that shows only on a terminal, and clears itself when it is dropped. Its length starts at zero.
pub(crate) fn progress(doing: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}%").unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(0).with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear)
}

/// 1234567 as "1,234,567".
pub(crate) fn grouped(count: u64) -> impl Display {
    indicatif::HumanCount(count).to_string()
}
