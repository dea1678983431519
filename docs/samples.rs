//! Compiles and runs the Rust in the manual.

#[cfg(doctest)]
#[doc = concat!(
    include_str!("../README.md"),
    include_str!("recording.md"),
    include_str!("types.md"),
    include_str!("playback.md"),
    include_str!("clips.md"),
    include_str!("config.md"),
    include_str!("errors.md"),
    include_str!("limits.md")
)]
struct Manual;
