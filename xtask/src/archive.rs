//! The zips that a release is made of.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::shell::{self, cargo, root, target};

pub(crate) const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
const FASTEST_LEVEL: i64 = 1;
const PROGRAM_MODE: u32 = 0o755;

/// Such as `linux-x86_64`.
pub(crate) fn platform() -> String {
    format!("{OS}-{ARCH}")
}

/// Lists all that is beneath a folder, in order, each folder before its contents.
pub(crate) fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(walk(&path)?);
        }
        found.push(path);
    }
    found.sort();
    Ok(found)
}

/// Returns the way from a folder to something beneath it, with forward slashes.
pub(crate) fn name_within(folder: &Path, path: &Path) -> Result<String> {
    Ok(path.strip_prefix(folder)?.display().to_string().replace('\\', "/"))
}

/// Zips a folder's files and the licences into the folder `prefix` of a new zip, and returns its absolute path.
pub(crate) fn write(folder: &Path, prefix: &str, path: &Path, is_release: bool) -> Result<PathBuf> {
    for name in LICENCES {
        fs::copy(root().join(name), folder.join(name))?;
    }
    let path = std::path::absolute(path)?;
    fs::create_dir_all(path.parent().context("a zip needs a folder")?)?;

    let mut zip = ZipWriter::new(File::create(&path)?);
    let options = SimpleFileOptions::default().compression_level((!is_release).then_some(FASTEST_LEVEL));
    for file in walk(folder)?.iter().filter(|file| file.is_file()) {
        let name = name_within(folder, file)?;
        let options = if name == "kineo" { options.unix_permissions(PROGRAM_MODE) } else { options };
        zip.start_file(format!("{prefix}/{name}"), options)?;
        zip.write_all(&fs::read(file)?)?;
    }
    zip.finish()?;
    Ok(path)
}

pub(crate) fn extract(zip: &Path, folder: &Path) -> Result<()> {
    let file = File::open(zip).with_context(|| zip.display().to_string())?;
    Ok(ZipArchive::new(file)?.extract(folder)?)
}

/// Zips the command line that a profile has built.
pub(crate) fn zip_cli(profile: &str, folder: &Path) -> Result<PathBuf> {
    let scratch = tempfile::tempdir()?;
    let program = format!("kineo{EXE_SUFFIX}");
    fs::copy(target().join(profile).join(&program), scratch.path().join(&program))?;
    for library in ["three", "mediabunny"] {
        let licence = format!("{library}.LICENSE");
        fs::copy(root().join("crates/kineo-viewer/page/vendor").join(&licence), scratch.path().join(&licence))?;
    }
    let name = format!("kineo-cli-{}", platform());
    write(scratch.path(), &name, &folder.join(format!("{name}.zip")), profile == "release")
}

pub(crate) fn build_cli() -> Result<()> {
    shell::run(&mut cargo("build --locked --release --package kineo-cli"))?;
    println!("The command line is in {}.", zip_cli("release", &target().join("cli"))?.display());
    Ok(())
}
