//! Fly to the green gate with the arrow keys. A hit shows a killcam, and your best run races you as a ghost.

mod game;
mod replays;

use bevy::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins((DefaultPlugins, game::plugin, replays::plugin)).run()
}
