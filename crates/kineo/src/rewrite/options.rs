//! The options for writing a replay, and the report that a write returns.

use std::time::Duration;

use super::anonymise::{Target, Targets};
use crate::{Codec, Compression};

const DEFAULT_BLOCK_LENGTH: Duration = Duration::from_secs(30);

/// The options for [`Replay::write`](crate::Replay::write).
///
/// By default it uses the predictive codec, no compression, and blocks of 30 s.
#[derive(Debug, Clone, PartialEq)]
pub struct WriteOptions {
    pub(super) codec: Codec,
    pub(super) compression: Compression,
    pub(super) block_length: Duration,
    pub(super) targets: Targets,
    pub(super) left_out: Vec<String>,
}

impl Default for WriteOptions {
    fn default() -> Self {
        WriteOptions {
            codec: Codec::default(),
            compression: Compression::default(),
            block_length: DEFAULT_BLOCK_LENGTH,
            targets: Targets::default(),
            left_out: Vec::new(),
        }
    }
}

impl WriteOptions {
    /// Sets the codec.
    #[must_use]
    pub fn codec(self, codec: Codec) -> Self {
        WriteOptions { codec, ..self }
    }

    /// Compresses blocks and attachments. That helps [`Codec::Plain`], and does nothing for the predictive codec.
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
    /// `level.json` is dropped. A name that is in no label cannot be recognised, so it stays.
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
}

/// What [`Replay::write_with_report`](crate::Replay::write_with_report) did. The wording is for people, and may change.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteReport {
    /// The fields and other parts that anonymising changed.
    pub changed: Vec<String>,
    /// The places where a name may remain, and the parts that were left out.
    pub warnings: Vec<String>,
}
