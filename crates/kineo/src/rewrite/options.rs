//! What a caller asks of a write, and what it hears back.

use std::time::Duration;

use super::anonymise::Targets;
use crate::{Codec, Compression};

/// How [`Replay::write`](crate::Replay::write) writes. By default: predictive, uncompressed, in blocks of 30 s.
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
        let block_length = Duration::from_secs(30);
        WriteOptions {
            codec: Codec::default(),
            compression: Compression::default(),
            block_length,
            targets: Targets::default(),
            left_out: Vec::new(),
        }
    }
}

impl WriteOptions {
    /// Uses this codec.
    #[must_use]
    pub fn codec(self, codec: Codec) -> Self {
        WriteOptions { codec, ..self }
    }

    /// Compresses blocks and attachments. That helps [`Codec::Plain`], and does nothing for the predictive codec.
    #[must_use]
    pub fn compression(self, compression: Compression) -> Self {
        WriteOptions { compression, ..self }
    }

    /// Longer blocks are smaller. Shorter ones seek faster, and lose less when damaged.
    #[must_use]
    pub fn block_length(self, block_length: Duration) -> Self {
        WriteOptions { block_length, ..self }
    }

    /// Gives every label and account a pseudonym, and uses it in the metadata, in personal text, and in ids and ints
    /// that equal a numeric account. Game state stays: text from enums, and fields with `personal = false`. Of the
    /// attachments only `level.json` stays. A name that is in no label cannot be recognised.
    #[must_use]
    pub fn anonymise(mut self, anonymise: bool) -> Self {
        self.targets.everyone = anonymise;
        self
    }

    /// Does as [`anonymise`](Self::anonymise) for this account and its labels, and leaves everyone else as they are.
    /// Call it again for more accounts.
    #[must_use]
    pub fn anonymise_account(mut self, account: impl Into<String>) -> Self {
        self.targets.accounts.push((account.into(), None));
        self
    }

    /// Does as [`anonymise_account`](Self::anonymise_account), and also looks for a name that the account has had
    /// elsewhere. Chat may name someone who is not in this replay.
    #[must_use]
    pub fn anonymise_name(mut self, account: impl Into<String>, name: impl Into<String>) -> Self {
        self.targets.accounts.push((account.into(), Some(name.into())));
        self
    }

    /// Leaves out the attachment of this name. Call it again for more.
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
    /// Where a name may remain, and what was left out.
    pub warnings: Vec<String>,
}
