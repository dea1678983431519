//! The components and messages that a game records. They are also all that a replay may put in its world.

use std::any::{TypeId, type_name};
use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use disqualified::ShortName;
use kineo::{AnySink, Config, Event, Result, Sample};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Recorded, Recorder};

/// The one field of a message that is recorded whole.
const WHOLE_MESSAGE: &str = "message";

/// A recorded component on a [`Ghost`](crate::Ghost). It is wrapped, so the live game's systems never see it.
///
/// Observe `On<Add, Replayed<C>>` to give ghosts their meshes or sprites, or [`GhostSpawned`](crate::GhostSpawned) if that
/// takes several components.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct Replayed<C>(pub C);

impl<C> Deref for Replayed<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.0
    }
}

/// A recorded message that a [`Playback`](crate::Playback) has passed.
#[derive(Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ReplayedMessage<M> {
    /// The entity with the playback.
    pub playback: Entity,
    /// The message.
    pub message: M,
}

/// Says what to record, besides `Transform` and `ChildOf`.
pub trait AppRecordExt {
    /// Records a component of each [`Recorded`] entity, in a track that is named after its type. Ghosts get it as
    /// [`Replayed<C>`]. Its members that are marked `#[entities]` then refer to ghosts, or to `Entity::PLACEHOLDER` if
    /// there is none.
    fn record<C: Component + Serialize + DeserializeOwned>(&mut self) -> &mut Self;

    /// Like [`record`](Self::record), with a name that stays when the type's does not.
    fn record_as<C: Component + Serialize + DeserializeOwned>(&mut self, track: &str) -> &mut Self;

    /// Like [`record`](Self::record), but ghosts get the component itself. Use it for one that only changes how things
    /// look, since every system that queries it sees the ghosts too.
    fn record_unwrapped<C: Component + Serialize + DeserializeOwned>(&mut self) -> &mut Self;

    /// Records each message of a type as an event, which plays back as a [`ReplayedMessage<M>`].
    fn record_message<M: Message + Serialize + DeserializeOwned>(&mut self) -> &mut Self;

    /// Like [`record_message`](Self::record_message), for a message with entities. They play back as ghosts.
    fn record_mapped_message<M: Message + Serialize + DeserializeOwned + MapEntities>(&mut self) -> &mut Self;
}

/// Maps recorded entities to their ghosts.
pub(crate) struct ToGhosts<'a>(pub(crate) &'a HashMap<u64, Entity>);

impl EntityMapper for ToGhosts<'_> {
    fn get_mapped(&mut self, source: Entity) -> Entity {
        self.0.get(&source.to_bits()).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, _source: Entity, _target: Entity) {}
}

/// Reads the world. It gets no recorder while none is running.
pub(crate) type Sampler = Box<dyn FnMut(&World, Option<&mut kineo::Recorder<AnySink>>) -> Result<()> + Send + Sync>;

#[derive(Clone, Copy)]
pub(crate) struct ComponentType {
    pub(crate) write: fn(Sample<'_>, EntityWorldMut<'_>, &mut ToGhosts<'_>) -> Result<()>,
    pub(crate) remove: fn(EntityWorldMut<'_>),
}

pub(crate) type WriteMessage = Arc<dyn Fn(&Event, Entity, &mut World, &mut ToGhosts<'_>) -> Result<()> + Send + Sync>;

#[derive(Resource, Default)]
pub(crate) struct Registry {
    types: HashSet<TypeId>,
    pub(crate) samplers: Vec<Sampler>,
    /// By the name of the track.
    pub(crate) components: HashMap<String, ComponentType>,
    /// By the kind of event.
    pub(crate) messages: HashMap<String, WriteMessage>,
}

/// Returns the registry, unless it has the type already.
fn register<T: 'static>(app: &mut App, inferred: String) -> Option<Mut<'_, Registry>> {
    let world = app.world_mut();
    if !world.get_resource_or_init::<Registry>().types.insert(TypeId::of::<T>()) {
        return None;
    }
    world.get_resource_or_init::<Recorder>().setup.inferred.push(inferred);
    world.get_resource_mut()
}

fn add_component<C: Component + Serialize + DeserializeOwned>(app: &mut App, track: String, ghosts: ComponentType) {
    let mut query = app.world_mut().query_filtered::<(Entity, &C), With<Recorded>>();
    let inferred = Config::infer().track::<C>(&track).to_string();
    let Some(mut registry) = register::<C>(app, inferred) else { return };
    registry.components.insert(track.clone(), ghosts);
    registry.samplers.push(Box::new(move |world, recorder| {
        let Some(recorder) = recorder else { return Ok(()) };
        recorder.record(&track, query.iter(world).map(|(entity, component)| (entity.to_bits(), component)))
    }));
}

fn read_component<C: Component + DeserializeOwned>(sample: Sample<'_>, ghosts: &mut ToGhosts<'_>) -> Result<C> {
    let mut component = sample.deserialize()?;
    C::map_entities(&mut component, ghosts);
    Ok(component)
}

/// Returns the kinds of event that a type of message has: its variants, or its own name.
fn kinds_of<M: DeserializeOwned>() -> Vec<String> {
    // If this fails, so does starting the recorder, which reports it.
    let config = Config::infer().events::<M>().build().ok();
    config.iter().flat_map(|config| config.schema().events()).map(|kind| kind.name().into()).collect()
}

fn add_message<M: Message + Serialize + DeserializeOwned>(app: &mut App, map_entities: fn(&mut M, &mut ToGhosts<'_>)) {
    app.add_message::<M>().add_message::<ReplayedMessage<M>>();
    let known = &app.world_mut().get_resource_or_init::<Registry>().into_inner().messages;
    // If another type has one of its kinds, its messages are recorded whole, under its full name.
    let whole_kind = kinds_of::<M>().iter().any(|kind| known.contains_key(kind)).then(type_name::<M>);
    let (kinds, inferred) = match whole_kind {
        Some(kind) => (vec![kind.into()], format!("events.{kind:?}.fields.{WHOLE_MESSAGE}.kind = 'any'")),
        None => (kinds_of::<M>(), Config::infer().events::<M>().to_string()),
    };
    let Some(mut registry) = register::<Messages<M>>(app, inferred) else { return };

    let write: WriteMessage = Arc::new(move |event, playback, world, ghosts| {
        let message = match whole_kind {
            Some(_) => event.deserialize::<HashMap<String, M>>()?.remove(WHOLE_MESSAGE),
            None => Some(event.deserialize()?),
        };
        if let Some(mut message) = message {
            map_entities(&mut message, ghosts);
            world.write_message(ReplayedMessage { playback, message });
        }
        Ok(())
    });
    registry.messages.extend(kinds.into_iter().map(|kind| (kind, Arc::clone(&write))));

    let mut cursor = MessageCursor::<M>::default();
    registry.samplers.push(Box::new(move |world, mut recorder| {
        let Some(messages) = world.get_resource() else { return Ok(()) };
        let mut outcome = Ok(());
        for message in cursor.read(messages) {
            outcome = outcome.and(match (&mut recorder, whole_kind) {
                (Some(recorder), Some(kind)) => recorder.event(kind, &[], &HashMap::from([(WHOLE_MESSAGE, message)])),
                (Some(recorder), None) => recorder.log(message),
                (None, _) => Ok(()),
            });
        }
        outcome
    }));
}

impl AppRecordExt for App {
    fn record<C: Component + Serialize + DeserializeOwned>(&mut self) -> &mut Self {
        self.record_as::<C>(&ShortName::of::<C>().to_string())
    }

    fn record_as<C: Component + Serialize + DeserializeOwned>(&mut self, track: &str) -> &mut Self {
        let wrapped = ComponentType {
            write: |sample, mut ghost, ghosts| {
                let component = Replayed(read_component::<C>(sample, ghosts)?);
                match ghost.get_mut::<Replayed<C>>() {
                    Some(mut old) => *old = component,
                    None => _ = ghost.insert(component),
                }
                Ok(())
            },
            remove: |mut ghost| _ = ghost.remove::<Replayed<C>>(),
        };
        add_component::<C>(self, track.into(), wrapped);
        self
    }

    fn record_unwrapped<C: Component + Serialize + DeserializeOwned>(&mut self) -> &mut Self {
        let unwrapped = ComponentType {
            write: |sample, mut ghost, ghosts| read_component::<C>(sample, ghosts).map(|new| _ = ghost.insert(new)),
            remove: |mut ghost| _ = ghost.remove::<C>(),
        };
        add_component::<C>(self, ShortName::of::<C>().to_string(), unwrapped);
        self
    }

    fn record_message<M: Message + Serialize + DeserializeOwned>(&mut self) -> &mut Self {
        add_message::<M>(self, |_, _| {});
        self
    }

    fn record_mapped_message<M: Message + Serialize + DeserializeOwned + MapEntities>(&mut self) -> &mut Self {
        add_message::<M>(self, |message, ghosts| message.map_entities(ghosts));
        self
    }
}
