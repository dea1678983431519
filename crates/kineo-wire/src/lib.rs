#![cfg_attr(feature = "container", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "container"), doc = "Varints.")]

#[cfg(feature = "container")]
mod container;
pub mod varint;

#[cfg(feature = "container")]
pub use container::{
    Compression, Entry, Error, Limits, Listing, Place, Record, Source, VERSION, Writer, list, most_stored_bytes, read,
    scan,
};
