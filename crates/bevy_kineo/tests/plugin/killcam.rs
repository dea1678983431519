use bevy::prelude::*;
use bevy_kineo::prelude::*;
use std::time::Duration;

pub fn plugin(app: &mut App) {
    app.add_plugins(KineoPlugin::default()).record::<Soldier>().add_observer(dress).add_systems(Update, killcam);
}

fn killcam(mut deaths: MessageReader<Died>, mut recorder: ResMut<Recorder>, mut commands: Commands) -> Result {
    for _ in deaths.read() {
        let clip = recorder.clip(Duration::from_secs(3), Duration::from_millis(500))?;
        commands.spawn(Playback::of_clip(clip).despawn_at_end());
    }
    Ok(())
}

fn dress(add: On<Add, Replayed<Soldier>>, look: Res<SoldierLook>, mut commands: Commands) {
    commands.entity(add.entity).insert(look.bundle());
}
