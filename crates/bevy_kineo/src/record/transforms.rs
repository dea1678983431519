//! Records `Transform` and `ChildOf`, as columns.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use kineo::{AnySink, Column, Result};

use super::Recorded;
use crate::config::TRANSFORM;

type Posed = QueryState<(Entity, &'static Transform, Option<&'static ChildOf>), With<Recorded>>;

#[derive(Default)]
struct Columns {
    ids: Vec<u64>,
    translations: Vec<[f32; 3]>,
    rotations: Vec<[f32; 4]>,
    scales: Vec<[f32; 3]>,
    parents: Vec<Option<u64>>,
}

impl Columns {
    fn clear(&mut self) {
        self.ids.clear();
        self.translations.clear();
        self.rotations.clear();
        self.scales.clear();
        self.parents.clear();
    }
}

pub(crate) struct Transforms {
    query: Posed,
    columns: Columns,
}

impl FromWorld for Transforms {
    fn from_world(world: &mut World) -> Self {
        Transforms { query: world.query_filtered(), columns: Columns::default() }
    }
}

impl Transforms {
    pub(super) fn record(&mut self, world: &World, recorder: &mut kineo::Recorder<AnySink>) -> Result<()> {
        let columns = &mut self.columns;
        columns.clear();
        for (entity, &transform, child_of) in self.query.iter(world) {
            let (transform, parent) = within_recorded_ancestor(world, transform, child_of);
            columns.ids.push(entity.to_bits());
            columns.translations.push(transform.translation.to_array());
            columns.rotations.push(transform.rotation.to_array());
            columns.scales.push(transform.scale.to_array());
            columns.parents.push(parent.map(Entity::to_bits));
        }
        let fields = [
            ("translation", Column::F32(columns.translations.as_flattened())),
            ("rotation", Column::F32(columns.rotations.as_flattened())),
            ("scale", Column::F32(columns.scales.as_flattened())),
            ("parent", Column::Entity(&columns.parents)),
        ];
        recorder.record_columns(TRANSFORM, &columns.ids, &fields)
    }
}

/// Folds in the ancestors that are not recorded. `GlobalTransform` would be a frame old in a fixed update.
fn within_recorded_ancestor<'w>(
    world: &'w World,
    mut transform: Transform,
    mut child_of: Option<&'w ChildOf>,
) -> (Transform, Option<Entity>) {
    while let Some(parent) = child_of.and_then(|child_of| world.get_entity(child_of.parent()).ok()) {
        let Some(&outer) = parent.get::<Transform>() else { break };
        if parent.contains::<Recorded>() {
            return (transform, Some(parent.id()));
        }
        transform = outer * transform;
        child_of = parent.get();
    }
    (transform, None)
}
