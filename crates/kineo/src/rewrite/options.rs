//! The options for writing a replay, and the report that a write returns.

use std::collections::BTreeMap;
use std::time::Duration;

use super::anonymise::{Target, Targets};
use super::filter::Filter;
use crate::{Codec, Compression};

const DEFAULT_BLOCK_LENGTH: Duration = Duration::from_secs(30);

/// The options for [`Replay::write`](crate::Replay::write).
///
/// By default it uses the predictive codec, no compression, and blocks of 30 s.
///
/// [`track`](Self::track), [`entity`](Self::entity), [`event`](Self::event) and [`chapter`](Self::chapter) make a
/// *filtered clip*. What they leave out is not in the file. Nor are other people's labels and accounts, their names in
/// text, or any attachment that you do not [ask for](Self::with_attachment).
#[derive(Debug, Clone, PartialEq)]
pub struct WriteOptions {
    pub(super) codec: Codec,
    pub(super) compression: Compression,
    pub(super) block_length: Duration,
    pub(super) targets: Targets,
    pub(super) left_out: Vec<String>,
    pub(super) filter: Filter,
    pub(super) rebases: bool,
}

impl Default for WriteOptions {
    fn default() -> Self {
        WriteOptions {
            codec: Codec::default(),
            compression: Compression::default(),
            block_length: DEFAULT_BLOCK_LENGTH,
            targets: Targets::default(),
            left_out: Vec::new(),
            filter: Filter::default(),
            rebases: false,
        }
    }
}

impl WriteOptions {
    /// Sets the codec.
    #[must_use]
    pub fn codec(self, codec: Codec) -> Self {
        WriteOptions { codec, ..self }
    }

    /// Compresses blocks and attachments. That helps [`Codec::Plain`], and does nothing for the other codecs.
    #[must_use]
    pub fn compression(self, compression: Compression) -> Self {
        WriteOptions { compression, ..self }
    }

    /// Sets the length of a block. Longer blocks make a smaller file. Shorter ones seek faster, and lose less when they
    /// are damaged.
    #[must_use]
    pub fn block_length(self, block_length: Duration) -> Self {
        WriteOptions { block_length, ..self }
    }

    /// Replaces every label and account with a pseudonym. The pseudonyms are also used in the metadata, in personal
    /// text, and in ids and ints that equal a numeric account.
    ///
    /// Game state does not change: that is, text from enums, and fields with `personal = false`. Every attachment but
    /// `level.json` and `level.glb` is dropped. A name that is in no label cannot be recognised, so it stays.
    #[must_use]
    pub fn anonymise(mut self, anonymise: bool) -> Self {
        self.targets.everyone = anonymise;
        self
    }

    /// Like [`anonymise`](Self::anonymise), but for only this account and its labels. Everyone else stays as they are.
    /// Call it again for more accounts.
    #[must_use]
    pub fn anonymise_account(mut self, account: impl Into<String>) -> Self {
        self.targets.accounts.push(Target { account: account.into(), name: None });
        self
    }

    /// Like [`anonymise_account`](Self::anonymise_account), but also looks for a name that the account has had
    /// elsewhere. This is useful because chat may name someone who is not in this replay.
    #[must_use]
    pub fn anonymise_name(mut self, account: impl Into<String>, name: impl Into<String>) -> Self {
        self.targets.accounts.push(Target { account: account.into(), name: Some(name.into()) });
        self
    }

    /// Leaves out the attachment with this name. Call it again for more.
    #[must_use]
    pub fn without_attachment(mut self, name: impl Into<String>) -> Self {
        self.left_out.push(name.into());
        self
    }

    /// Keeps only this track, and the events that involve its entities. Call it again for more.
    #[must_use]
    pub fn track(mut self, name: impl Into<String>) -> Self {
        self.filter.tracks.push(name.into());
        self
    }

    /// Keeps only this entity, and the events that involve it. Its parents keep their poses, and nothing else. Call it
    /// again for more.
    #[must_use]
    pub fn entity(mut self, id: u64) -> Self {
        self.filter.entities.push(id);
        self
    }

    /// Keeps only this kind of event. Call it again for more.
    #[must_use]
    pub fn event(mut self, kind: impl Into<String>) -> Self {
        self.filter.events.push(kind.into());
        self
    }

    /// Keeps only the span of the [chapter](crate::Replay::chapter) with this name.
    #[must_use]
    pub fn chapter(mut self, name: impl Into<String>) -> Self {
        self.filter.chapter = Some(name.into());
        self
    }

    /// Keeps this attachment in a filtered clip. Call it again for more.
    #[must_use]
    pub fn with_attachment(mut self, name: impl Into<String>) -> Self {
        self.filter.attachments.push(name.into());
        self
    }

    /// Moves all times, so that the file starts at 0.
    #[must_use]
    pub fn rebase(self, rebase: bool) -> Self {
        WriteOptions { rebases: rebase, ..self }
    }

    pub(super) fn is_anonymising(&self) -> bool {
        self.targets.everyone || !self.targets.accounts.is_empty()
    }
}

/// What [`Replay::write_with_report`](crate::Replay::write_with_report) did. The wording is for people, and may change.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteReport {
    /// The fields and other parts in which names were replaced.
    pub changed: Vec<String>,
    /// The places where a name may remain, and the parts that were left out.
    pub warnings: Vec<String>,
    /// For each replay of a [`Merge`](crate::Merge), the ids that it had to give up, each with its new id.
    pub new_ids: Vec<BTreeMap<u64, u64>>,
}
