//! What `kineo demo` prints, without building the rest of the command line.

use std::io::{self, Write};
use std::process::ExitCode;

use kineo_demo::{DEFAULT_SECONDS, DEFAULT_SEED, Run};

const WRONG_USAGE: u8 = 2;
const NEXT_STEP: &str = "To keep a run and watch it, install the command line and run `kineo demo -o run.kineo`.";

fn report() -> kineo::Result<()> {
    let run = Run::record(DEFAULT_SECONDS, DEFAULT_SEED)?;
    writeln!(io::stdout(), "{}\n{NEXT_STEP}", run.report()?.join("\n"))?;
    Ok(())
}

fn main() -> ExitCode {
    if std::env::args_os().len() > 1 {
        eprintln!("error: this takes no arguments. {NEXT_STEP}");
        return ExitCode::from(WRONG_USAGE);
    }
    if let Err(error) = report() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
