//! The Godot add-on, which has a workspace of its own: building its zip, and checking that in a real Godot.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{self, cargo, copy_folder, kineo, root, target, target_of};
use crate::{archive, browser, engines};

const ADDON: &str = "addons/kineo";
/// A script error leaves Godot running for ever.
const LONGEST_RUN: Duration = Duration::from_secs(600);
const POLL_INTERVAL: Duration = Duration::from_millis(50);
const MOST_KILLCAM_LINES: usize = 20;

fn source() -> PathBuf {
    root().join("crates/kineo-godot")
}

fn cargo_there(line: &str) -> Command {
    let mut command = cargo(line);
    command.current_dir(source());
    command
}

/// Builds the add-on for this machine, and returns the path of its zip.
fn build_zip(is_release: bool) -> Result<PathBuf> {
    shell::run(cargo_there("build --locked").args(is_release.then_some("--release")))?;
    let profile = if is_release { "release" } else { "debug" };
    let library = format!("{DLL_PREFIX}kineo_godot{DLL_SUFFIX}");
    let scratch = tempfile::tempdir()?;
    let platform = scratch.path().join("bin").join(archive::platform());
    fs::create_dir_all(&platform)?;
    fs::copy(target_of(&source()).join(profile).join(&library), platform.join(&library))?;
    shell::copy_files(&source().join("addon"), scratch.path())?;

    let name = if is_release { "kineo-godot.zip" } else { "kineo-godot-debug.zip" };
    archive::write(scratch.path(), ADDON, &target().join("godot").join(name), is_release)
}

struct Project(PathBuf);

impl Project {
    /// Copies one of the add-on's projects, and installs the zip in it as a user would.
    fn install(name: &str, folder: PathBuf, zip: &Path) -> Result<Self> {
        copy_folder(&source().join(name), &folder)?;
        archive::extract(zip, &folder)?;
        // The editor writes this when it first opens a project.
        fs::create_dir_all(folder.join(".godot"))?;
        fs::write(folder.join(".godot/extension_list.cfg"), format!("res://{ADDON}/kineo.gdextension\n"))?;
        Ok(Project(folder))
    }

    /// Runs Godot without a window, and returns what it has printed and logged.
    fn run(&self, arguments: &str, variables: &[(&str, &Path)]) -> Result<String> {
        let log_path = self.0.join(".godot/run.log");
        let log = File::create(&log_path)?;
        let mut godot = Command::new(std::env::var_os("GODOT").unwrap_or("godot".into()));
        godot.args(["--headless", "--fixed-fps", "60", "--path"]).arg(&self.0).args(arguments.split(' '));
        godot.envs(variables.iter().copied()).env("XDG_DATA_HOME", self.0.join(".godot/user"));
        godot.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let mut child = godot.spawn().context("this needs Godot 4.5 or later, on the PATH or named by GODOT")?;

        let start = Instant::now();
        while child.try_wait()?.is_none() && start.elapsed() < LONGEST_RUN {
            std::thread::sleep(POLL_INTERVAL);
        }
        child.kill()?;
        let printed = String::from_utf8_lossy(&fs::read(log_path)?).into_owned();
        // Godot exits with 0 after a panic or a leak.
        let is_clean = ["panic", "leaked"].iter().all(|word| !printed.contains(word));
        ensure!(child.wait()?.success() && is_clean, "`godot {arguments}` failed:\n{printed}");
        Ok(printed)
    }

    /// Like `run`, for a script that must log nothing.
    fn run_quietly(&self, arguments: &str) -> Result<String> {
        let printed = self.run(arguments, &[("KINEO", &kineo()?)])?;
        ensure!(!printed.contains("ERROR") && !printed.contains("WARNING"), "`godot {arguments}` logged:\n{printed}");
        Ok(printed)
    }
}

fn ensure_passed(printed: &str) -> Result<()> {
    let Some(verdict) = printed.lines().find(|line| line.starts_with("ALL ") && line.ends_with(" PASSED")) else {
        bail!("the tests did not finish:\n{printed}");
    };
    println!("  {verdict}, in {}", printed.lines().find(|line| line.starts_with("Godot Engine")).unwrap_or_default());
    Ok(())
}

/// Builds the zip, and sets up the example with it.
pub(crate) fn build() -> Result<()> {
    let zip = build_zip(true)?;
    let example = Project::install("example", zip.with_file_name("example"), &zip)?;
    println!("The add-on is {}. To play the example, open {} in Godot.", zip.display(), example.0.display());
    Ok(())
}

pub(crate) fn bench() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let tests = Project::install("tests", scratch.path().into(), &build_zip(true)?)?;
    engines::write_table("godot", &tests.run_quietly("--script bench.gd")?)
}

pub(crate) fn check() -> Result<()> {
    shell::run(&mut cargo_there("fmt --check"))?;
    for line in ["gdformat --check example tests", "gdlint example tests"] {
        let mut words = line.split(' ');
        let mut tool = Command::new(words.next().unwrap_or_default());
        shell::run(tool.args(words).current_dir(source())).context("this needs `pip install gdtoolkit`")?;
    }
    shell::run(&mut cargo_there("clippy --locked -- --deny warnings"))?;

    let (zip, scratch) = (build_zip(false)?, tempfile::tempdir()?);
    let traces = scratch.path().join("traces");
    engines::pack_traces(&traces)?;
    let tests = Project::install("tests", scratch.path().join("tests"), &zip)?;
    ensure_passed(&tests.run("--script run.gd", &[("KINEO", &kineo()?), ("KINEO_TRACES", &traces)])?)?;
    engines::check_facing(&tests.0.join("out"))?;
    ensure!(tests.run_quietly("--script bench.gd -- --quick")?.contains("| Kineo |"), "the benchmark printed nothing");
    check_manual(&tests)?;

    // The example's project makes an error of each line that lacks a type. Godot spares the folder of add-ons.
    let example = Project::install("example", scratch.path().join("example"), &zip)?;
    fs::copy(tests.0.join("play_example.gd"), example.0.join("addons/play_example.gd"))?;
    example.run_quietly("--import")?;
    ensure_passed(&example.run_quietly("--script addons/play_example.gd")?)?;
    browser::check_level(&example.0.join("played.kineo"))
}

/// The manual's samples are together the script of a scene that is set up as it says. The first is its killcam.
fn check_manual(tests: &Project) -> Result<()> {
    let page = fs::read_to_string(root().join("docs/godot.md"))?;
    let samples: Vec<_> = page.split("```gdscript\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let killcam = samples.first().context("the manual has no GDScript")?;
    ensure!(killcam.lines().count() <= MOST_KILLCAM_LINES, "the manual's killcam is too long");
    fs::write(tests.0.join("manual/main.gd"), samples.concat())?;
    ensure_passed(&tests.run_quietly("--script manual/play.gd")?)
}
