//! A span of the rolling window that may reach into the future.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::file::Block;
use crate::{Metadata, Replay};

/// What to clip, for [`Recorder::clip`](crate::Recorder::clip).
///
/// ```
/// use std::time::Duration;
/// let report = kineo::ClipRequest::new(Duration::from_secs(25), Duration::from_secs(5)).tag("report").account("user-17");
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct ClipRequest {
    pub(super) before: Duration,
    pub(super) after: Duration,
    additions: Metadata,
}

impl ClipRequest {
    /// From `before` the current tick until `after` it.
    pub fn new(before: Duration, after: Duration) -> Self {
        ClipRequest { before, after, additions: Metadata::default() }
    }

    /// Adds a tag to the clip's metadata.
    #[must_use]
    pub fn tag(mut self, tag: impl Into<String>) -> Self {
        self.additions.add_tag(tag);
        self
    }

    /// Adds an account that the clip concerns to its participants.
    #[must_use]
    pub fn account(mut self, account: impl Into<String>) -> Self {
        self.additions.add_participant(account);
        self
    }

    /// Sets a key of the clip's metadata.
    #[must_use]
    pub fn metadata(mut self, key: impl Into<String>, value: impl ToString) -> Self {
        self.additions.set(key, value);
        self
    }
}

/// A clip that is ready once the recording has passed its end, or has ended. Send it to another thread, and
/// [`write`](Replay::write) it there.
#[derive(Debug, Clone)]
pub struct Clip(Arc<OnceLock<Replay>>);

impl Clip {
    /// The clip, if it is ready.
    pub fn ready(&self) -> Option<Replay> {
        self.0.get().cloned()
    }

    /// Blocks until the clip is ready. On the thread that ticks the recorder, that is for ever: use
    /// [`ready`](Self::ready) there.
    pub fn wait(self) -> Replay {
        self.0.wait().clone()
    }
}

/// The recorder's side of a [`Clip`].
#[derive(Debug)]
pub(super) struct Waiting {
    pub(super) from: i64,
    pub(super) to: i64,
    additions: Metadata,
    /// Blocks that left the window while the clip waited.
    pub(super) rescued: Vec<Block>,
    slot: Arc<OnceLock<Replay>>,
}

impl Waiting {
    pub(super) fn new(from: i64, to: i64, request: ClipRequest) -> (Self, Clip) {
        let slot = Arc::new(OnceLock::new());
        (Waiting { from, to, additions: request.additions, rescued: Vec::new(), slot: Arc::clone(&slot) }, Clip(slot))
    }

    pub(super) fn is_abandoned(&self) -> bool {
        Arc::strong_count(&self.slot) == 1
    }

    pub(super) fn deliver(self, mut replay: Replay) {
        let metadata = replay.metadata_mut();
        for (key, value) in self.additions.iter() {
            metadata.set(key, value);
        }
        for account in self.additions.participants() {
            metadata.add_participant(account);
        }
        for tag in self.additions.tags() {
            metadata.add_tag(tag);
        }
        self.slot.get_or_init(|| replay);
    }
}
