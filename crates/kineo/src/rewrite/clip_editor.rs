//! Filters and anonymises the frames and events of one replay.

use kineo_delta::Frame;

use super::anonymise::Anonymiser;
use super::filter::Selection;
use super::plan::Piece;
use super::streams::Editor;
use crate::file::event::UnpackedEvent;
use crate::limits::FrameChecker;
use crate::rows::Sorter;
use crate::{Replay, Result};

pub(super) struct ClipEditor<'a> {
    pub(super) replay: &'a Replay,
    pub(super) selection: Option<Selection>,
    pub(super) anonymiser: Option<Anonymiser<'a>>,
    pub(super) sorter: Sorter,
}

impl Editor for ClipEditor<'_> {
    fn frame(&mut self, piece: Piece, frame: &mut Frame) -> Result<()> {
        let track = &self.replay.schema().tracks[piece.track];
        if let Some(selection) = &self.selection {
            selection.reduce(piece.track, track, frame, &mut self.sorter);
        }
        if let Some(anonymiser) = &mut self.anonymiser {
            anonymiser.frame(piece.track, frame);
            self.sorter.sort(track.shape(), frame);
            // A pseudonym may be longer than the name.
            let place = || format!("track `{}`", track.name);
            FrameChecker::default().check(&self.replay.contents.limits, track.shape(), frame, 0, place)?;
        }
        Ok(())
    }

    fn event(&mut self, _: usize, event: &mut UnpackedEvent) -> Result<bool> {
        if self.selection.as_ref().is_some_and(|selection| !selection.keeps_event(event)) {
            return Ok(false);
        }
        if let Some(anonymiser) = &mut self.anonymiser {
            anonymiser.event(event);
        }
        Ok(true)
    }
}
