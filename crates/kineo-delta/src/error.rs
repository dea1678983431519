//! What can go wrong with frames and payloads.

/// Why a shape or frame was refused, or decoding stopped. Frames count from 0 within their block.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A layout has no axes, or a turn outside 1 to 2³⁰.
    #[error("field {field} has an impossible layout")]
    #[non_exhaustive]
    Layout {
        /// Its position among the layouts.
        field: usize,
    },
    /// The encoder refused a frame, and is as it was.
    #[error("frame {frame}: {cause}")]
    #[non_exhaustive]
    Refused {
        /// Which frame.
        frame: u64,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// No encoder wrote this payload.
    #[error("frame {frame}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// Where decoding stopped.
        frame: u64,
        /// What made no sense.
        cause: &'static str,
    },
    /// Raised before anything is allocated.
    #[error("frame {frame}: {declared} is over the limit `{name}` of {limit}")]
    #[non_exhaustive]
    Limit {
        /// Where decoding stopped.
        frame: u64,
        /// The field of [`Limits`](crate::Limits).
        name: &'static str,
        /// What the payload asks for.
        declared: u64,
        /// What is allowed.
        limit: u64,
    },
}

/// A decoding [`Error`] without its frame number. Codecs return these, and the caller that counts frames adds it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Malformed(&'static str),
    Limit { name: &'static str, declared: u64, limit: u64 },
}

impl Fault {
    pub(crate) const CUT_SHORT: Fault = Fault::Malformed("the payload ends too soon");

    /// Returns the error for this fault in the frame numbered `frame`.
    pub(crate) fn at(self, frame: u64) -> Error {
        match self {
            Fault::Malformed(cause) => Error::Malformed { frame, cause },
            Fault::Limit { name, declared, limit } => Error::Limit { frame, name, declared, limit },
        }
    }
}
