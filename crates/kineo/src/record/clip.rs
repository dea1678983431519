//! Requests for clips, which may end in the future, and their delivery.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::file::Block;
use crate::{Metadata, Replay};

/// Describes the clip that [`Recorder::clip`](crate::Recorder::clip) should take.
///
/// ```
/// use std::time::Duration;
/// let report = kineo::ClipRequest::new(Duration::from_secs(25), Duration::from_secs(5)).tag("report").account("user-17");
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct ClipRequest {
    pub(super) before: Duration,
    pub(super) after: Duration,
    extra_metadata: Metadata,
}

impl ClipRequest {
    /// Requests a clip that starts `before` the current tick and ends `after` it.
    pub fn new(before: Duration, after: Duration) -> Self {
        ClipRequest { before, after, extra_metadata: Metadata::default() }
    }

    /// Adds a tag to the clip's metadata.
    #[must_use]
    pub fn tag(mut self, tag: impl Into<String>) -> Self {
        self.extra_metadata.add_tag(tag);
        self
    }

    /// Adds an account that the clip is about to the clip's participants.
    #[must_use]
    pub fn account(mut self, account: impl Into<String>) -> Self {
        self.extra_metadata.add_participant(account);
        self
    }

    /// Sets a key of the clip's metadata.
    #[must_use]
    pub fn metadata(mut self, key: impl Into<String>, value: impl ToString) -> Self {
        self.extra_metadata.set(key, value);
        self
    }
}

/// A handle to a clip. The clip is ready once the recording has passed the clip's end, or has itself ended.
///
/// You can send the handle to another thread, and [`write`](Replay::write) the clip there.
#[derive(Debug, Clone)]
pub struct Clip(Arc<OnceLock<Replay>>);

impl Clip {
    /// Returns the clip if it is ready.
    pub fn ready(&self) -> Option<Replay> {
        self.0.get().cloned()
    }

    /// Blocks until the clip is ready, and returns it.
    ///
    /// On the thread that ticks the recorder, this would wait for ever. Use [`ready`](Self::ready) there.
    pub fn wait(self) -> Replay {
        self.0.wait().clone()
    }
}

/// The recorder's side of a [`Clip`].
#[derive(Debug)]
pub(super) struct PendingClip {
    pub(super) from: i64,
    pub(super) to: i64,
    extra_metadata: Metadata,
    /// Blocks from before those in the window. Each block that is evicted while the clip waits is added here.
    pub(super) older_blocks: Vec<Block>,
    slot: Arc<OnceLock<Replay>>,
}

impl PendingClip {
    pub(super) fn new(from: i64, to: i64, request: ClipRequest, older_blocks: Vec<Block>) -> Self {
        let slot = Arc::new(OnceLock::new());
        PendingClip { from, to, extra_metadata: request.extra_metadata, older_blocks, slot }
    }

    /// Returns the game's side of the clip.
    pub(super) fn handle(&self) -> Clip {
        Clip(Arc::clone(&self.slot))
    }

    /// Returns whether the game has dropped every handle.
    pub(super) fn is_abandoned(&self) -> bool {
        Arc::strong_count(&self.slot) == 1
    }

    /// Adds the requested metadata to `replay`, and makes the clip ready.
    pub(super) fn deliver(self, mut replay: Replay) {
        let metadata = replay.metadata_mut();
        for (key, value) in self.extra_metadata.iter() {
            metadata.set(key, value);
        }
        for account in self.extra_metadata.participants() {
            metadata.add_participant(account);
        }
        for tag in self.extra_metadata.tags() {
            metadata.add_tag(tag);
        }

        self.slot.get_or_init(|| replay);
    }
}
