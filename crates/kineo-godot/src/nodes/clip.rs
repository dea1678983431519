use godot::prelude::*;
use kineo::Replay;

use super::replay::KineoReplay;

/// A clip that is still being recorded.
///
/// `KineoRecorder.clip` returns it, and you await it as you would a timer:
///
/// ```gdscript
/// var replay: KineoReplay = await recorder.clip(3.0, 0.5).completed
/// ```
#[derive(GodotClass)]
#[class(base = RefCounted, no_init)]
pub struct KineoClip {
    base: Base<RefCounted>,
}

#[godot_api]
impl KineoClip {
    /// Emitted once the recording has passed the clip's end, or has stopped. `replay` is null if there was an error.
    #[signal]
    fn completed(replay: Option<Gd<KineoReplay>>);
}

impl KineoClip {
    pub fn create() -> Gd<Self> {
        Gd::from_init_fn(|base| KineoClip { base })
    }

    /// The signal is deferred, so the caller has time to await it, and its handlers may use the recorder.
    pub fn complete(mut clip: Gd<Self>, replay: Option<Replay>) {
        let replay = replay.map(KineoReplay::wrap).to_variant();
        let emit =
            Callable::from_fn("complete", move |_| _ = clip.emit_signal("completed", std::slice::from_ref(&replay)));
        emit.call_deferred(&[]);
    }
}
