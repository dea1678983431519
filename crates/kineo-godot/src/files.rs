//! Godot's paths, such as `user://`.

use std::fs::{self, File};
use std::path::PathBuf;

use godot::classes::{FileAccess, ProjectSettings};
use godot::global::{Error, error_string};
use godot::obj::EngineEnum;
use godot::prelude::*;

use crate::report::{Failure, Result};

pub fn system_path(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

/// Godot does the reading, since an exported game keeps `res://` in an archive.
pub fn read(path: &GString) -> Result<Vec<u8>> {
    let bytes = FileAccess::get_file_as_bytes(path);
    match FileAccess::get_open_error() {
        Error::OK => Ok(bytes.to_vec()),
        code => Err(Failure::new(code, error_string(code.ord().into()))),
    }
}

/// Creates a file, and the folders that lead to it.
pub fn create(path: &GString) -> Result<File> {
    let path = system_path(path);
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    Ok(File::create(path)?)
}
