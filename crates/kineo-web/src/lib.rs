//! The facade, as WebAssembly. Only the modules in `js/` call this, and they are the package's API.
#![allow(unreachable_pub, reason = "wasm-bindgen exports what is `pub`")]

mod config;
mod error;
mod output;
mod player;
mod recorder;
mod replay;
mod shapes;
mod tape;
mod text;
mod write;

use std::time::Duration;

use error::{Failure, Result};

fn duration(seconds: f64) -> Result<Duration> {
    if seconds >= 0.0 {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    } else {
        Err(Failure::usage("a length of time must be a number of seconds, 0 or more"))
    }
}

fn choose<T: Copy>(what: &str, name: &str, choices: &[T], name_of: fn(T) -> &'static str) -> Result<T> {
    let names: Vec<_> = choices.iter().copied().map(name_of).collect();
    match names.iter().position(|&known| known == name) {
        Some(position) => Ok(choices[position]),
        None => Err(Failure::usage(&format!("there is no {what} `{name}`; use one of `{}`", names.join("`, `")))),
    }
}
