//! Keeps track of the blocks that were dropped because the output fell behind.

use std::io;

use super::{Head, Stream};
use crate::Time;

#[derive(Debug, Default)]
pub(super) struct DroppedBlocks {
    /// The span that was dropped since the last error was taken.
    unreported: Option<DroppedSpan>,
    /// The dropped blocks that are the latest of their streams.
    trailing: Vec<Head>,
}

#[derive(Debug, Clone, Copy)]
struct DroppedSpan {
    from: i64,
    to: i64,
}

impl DroppedBlocks {
    pub(super) fn add(&mut self, head: Head) {
        self.trailing.push(head);

        let mut span = DroppedSpan { from: head.summary.start, to: head.summary.end };
        if let Some(earlier) = self.unreported {
            span.from = span.from.min(earlier.from);
            span.to = span.to.max(earlier.to);
        }
        self.unreported = Some(span);
    }

    /// Call this when `stream` has a newer block, whose sequence number will show the loss.
    pub(super) fn forget_trailing(&mut self, stream: Stream) {
        self.trailing.retain(|head| head.stream != stream);
    }

    #[inline]
    pub(super) fn trailing_count(&self) -> usize {
        self.trailing.len()
    }

    pub(super) fn take_trailing(&mut self) -> Vec<Head> {
        std::mem::take(&mut self.trailing)
    }

    /// Returns an error that names the span dropped since the last call, if there is one.
    #[inline]
    pub(super) fn take_error(&mut self) -> Option<io::Error> {
        let span = self.unreported.take()?;
        let from = Time(span.from);
        let to = Time(span.to);
        let cause = format!("the output is more than `backlog_bytes` behind, so {from} s to {to} s was dropped");
        Some(io::Error::other(cause))
    }
}
