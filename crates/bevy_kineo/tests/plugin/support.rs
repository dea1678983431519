use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_kineo::KineoError;
use bevy_kineo::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::TransformPlugin;
use kineo::Replay;
use serde::{Deserialize, Serialize};

/// Bevy's fixed timestep.
pub(crate) const FRAME: Duration = Duration::from_micros(15_625);

#[derive(Component, Serialize, Deserialize, Debug, Clone, PartialEq)]
pub(crate) struct Velocity(pub(crate) Vec3);

#[derive(Component, Serialize, Deserialize, Debug, Clone, PartialEq)]
pub(crate) struct Soldier {
    pub(crate) health: i32,
    pub(crate) name: String,
    #[entities]
    pub(crate) target: Option<Entity>,
    #[entities]
    pub(crate) squad: Vec<Entity>,
}

#[derive(Component, Serialize, Deserialize, Debug, Clone, PartialEq)]
pub(crate) struct Burning;

#[derive(Component, Serialize, Deserialize, Debug, Clone, PartialEq)]
pub(crate) enum Tint {
    Red,
    Blue,
}

#[derive(Message, Serialize, Deserialize, MapEntities, Debug, Clone, PartialEq)]
pub(crate) struct Kill {
    #[entities]
    pub(crate) victim: Entity,
    #[entities]
    pub(crate) killer: Entity,
    pub(crate) weapon: String,
}

#[derive(Message, Serialize, Deserialize, Debug, Clone, PartialEq)]
pub(crate) enum Round {
    Started,
    Won { team: u8 },
}

pub(crate) fn bare_app(plugin: KineoPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, plugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    app
}

pub(crate) fn new_app(plugin: KineoPlugin) -> App {
    let mut app = bare_app(plugin);
    app.record::<Velocity>().record::<Soldier>().record::<Burning>().record_unwrapped::<Tint>();
    app.record_mapped_message::<Kill>().record_message::<Round>();
    app
}

pub(crate) fn update(app: &mut App, frames: usize) {
    (0..frames).for_each(|_| app.update());
}

pub(crate) fn recorder(app: &mut App) -> Mut<'_, Recorder> {
    app.world_mut().resource_mut()
}

pub(crate) fn everything(app: &mut App) -> Replay {
    recorder(app).last(Duration::from_secs(20)).unwrap()
}

pub(crate) fn ghosts(app: &mut App) -> Vec<(u64, Entity)> {
    let world = app.world_mut();
    let mut ghosts = Vec::from_iter(world.query::<(Entity, &Ghost)>().iter(world).map(|(it, ghost)| (ghost.id(), it)));
    ghosts.sort();
    ghosts
}

pub(crate) fn ghost_of(app: &mut App, original: Entity) -> Entity {
    ghosts(app).into_iter().find(|&(id, _)| id == original.to_bits()).expect("it has a ghost").1
}

pub(crate) fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

pub(crate) fn errors(app: &mut App) -> Vec<String> {
    drain::<KineoError>(app).iter().map(|failure| failure.error.to_string()).collect()
}

/// A path that `cargo xtask ci bevy` provides.
pub(crate) fn given(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("run `cargo xtask ci bevy`, which sets {variable}")).into()
}

pub(crate) fn pack(table: &str, schema: &str) -> Replay {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| Path::join(folder.path(), name);
    std::fs::write(path("table.csv"), table).unwrap();
    std::fs::write(path("schema.toml"), schema).unwrap();
    let mut kineo = Command::new(given("KINEO"));
    kineo.args(["pack", "table.csv", "--schema", "schema.toml", "-o", "packed.kineo"]).current_dir(&folder);
    let output = kineo.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    Replay::from_bytes(std::fs::read(path("packed.kineo")).unwrap()).unwrap()
}
