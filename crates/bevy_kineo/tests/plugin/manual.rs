//! The killcam in the manual, in a game that has what it assumes.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_kineo::Recorded;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

use crate::support::{Burning, FRAME, Soldier, ghosts, update};

const MOST_LINES: usize = 20;

#[derive(Message)]
struct Died;

#[derive(Resource)]
struct SoldierLook;

impl SoldierLook {
    fn bundle(&self) -> Burning {
        Burning
    }
}

#[allow(unreachable_pub)]
mod killcam {
    use super::{Died, Soldier, SoldierLook};

    mod bevy {
        pub mod prelude {
            pub use {bevy_app::prelude::*, bevy_ecs::prelude::*};
        }
    }

    include!("killcam.rs");
}

#[test]
fn the_manuals_killcam_is_short_and_plays() {
    let code = include_str!("killcam.rs");
    assert!(include_str!("../../../../docs/bevy.md").contains(code) && code.lines().count() <= MOST_LINES);

    let mut app = App::new();
    app.add_plugins((TimePlugin, killcam::plugin)).add_message::<Died>();
    app.insert_resource(SoldierLook).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    let soldier = Soldier { health: 1, name: String::new(), target: None, squad: Vec::new() };
    let soldier = app.world_mut().spawn((Recorded, soldier, Transform::IDENTITY)).id();
    update(&mut app, 300);
    app.world_mut().despawn(soldier);
    app.world_mut().write_message(Died);

    update(&mut app, 100);
    let [(_, ghost)] = ghosts(&mut app)[..] else { panic!("there is one ghost") };
    assert!(app.world().get::<Burning>(ghost).is_some());
    update(&mut app, 200);
    assert_eq!(ghosts(&mut app), []);
}
