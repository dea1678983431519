//! The state of an `AnimationPlayer`.
//!
//! An animation's time jumps when it loops or another starts, and playback must not blend across that. So the time is
//! recorded as a `clock`, which never jumps and is blended, less an `origin`, which is held.

use godot::classes::AnimationPlayer;
use godot::classes::animation::LoopMode;
use godot::prelude::*;

/// The fields, in order.
pub const FIELDS: [&str; 3] = ["animation", "clock", "origin"];
/// In seconds, for each of the clock and the origin.
pub const TIME_TOLERANCE: f64 = 0.0005;
/// A time that is this many seconds further on than its speed explains has jumped.
const LONGEST_SLIP: f64 = 0.1;
/// Godot 4.4 and 4.5 lack this method.
const IS_ACTIVE: &str = "is_animation_active";

pub fn field(node: &NodePath, name: &str) -> String {
    format!("{node}:{name}")
}

#[derive(Clone, Default)]
pub struct State {
    pub animation: String,
    pub clock: f64,
    pub origin: f64,
}

impl State {
    /// Catches up with a player, `elapsed` seconds after the last call.
    pub fn follow(&mut self, player: &mut Gd<AnimationPlayer>, elapsed: f64) {
        let animation = player.get("assigned_animation").to_string();
        let earlier_time = self.clock - self.origin;
        let time = time_of(player).unwrap_or(earlier_time);
        let expected = f64::from(player.get_playing_speed()) * elapsed;

        let advance = time - earlier_time;
        let is_against_speed = advance * expected < 0.0 && advance.abs() > TIME_TOLERANCE;
        let has_jumped = animation != self.animation || is_against_speed || (advance - expected).abs() > LONGEST_SLIP;
        if has_jumped {
            self.clock += expected;
            self.origin = self.clock - time;
        } else {
            self.clock += advance;
        }
        self.animation = animation;
    }
}

/// Godot logs an error if a player that has been stopped is asked for its time.
fn time_of(player: &mut Gd<AnimationPlayer>) -> Option<f64> {
    if !player.is_playing() {
        let is_active = player.has_method(IS_ACTIVE).then(|| player.call(IS_ACTIVE, &[]).booleanize())?;
        if !is_active {
            return Some(0.0);
        }
    }
    Some(player.get_current_animation_position())
}

/// Shows one moment of an animation, without calling its methods or playing its sounds.
pub fn show(player: &mut Gd<AnimationPlayer>, name: &str, time: f64) {
    let Some(animation) = player.has_animation(name).then(|| player.get_animation(name)).flatten() else { return };
    if !time.is_finite() {
        return;
    }
    let length = f64::from(animation.get_length());
    let has_looped = animation.get_loop_mode() == LoopMode::LINEAR && length > 0.0;
    let is_past_end = !(-2.0 * TIME_TOLERANCE..=length + 2.0 * TIME_TOLERANCE).contains(&time);
    let time = if has_looped && is_past_end { time.rem_euclid(length) } else { time.min(length).max(0.0) };

    if player.get("assigned_animation").to_string() != name {
        player.set("assigned_animation", &name.to_variant());
    }
    player.seek_ex(time).update(true).update_only(true).done();
}
