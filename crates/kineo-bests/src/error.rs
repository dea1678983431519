//! The one error type.

/// What went wrong, and where.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name or a score cannot be used as given. Nothing was changed.
    #[error("{0}")]
    Usage(String),
    /// A file in the folder is missing, or is not what was written.
    #[error("{0}")]
    Damaged(String),
    /// A file in the folder needs a later release of Kineo.
    #[error("{0}")]
    Newer(String),
    /// The folder could not be read or written.
    #[error("{0}")]
    Io(String),
    /// The replay could not be read or written.
    #[error(transparent)]
    Kineo(#[from] kineo::Error),
}

impl Error {
    /// Returns which sort of error it is, as the facade sorts its own.
    pub fn kind(&self) -> kineo::ErrorKind {
        match self {
            Error::Usage(_) => kineo::ErrorKind::Usage,
            Error::Damaged(_) => kineo::ErrorKind::Damaged,
            Error::Newer(_) => kineo::ErrorKind::Newer,
            Error::Io(_) => kineo::ErrorKind::Io,
            Error::Kineo(error) => error.kind(),
        }
    }

    pub(crate) fn damaged(key: &str, cause: impl std::fmt::Display) -> Self {
        Error::Damaged(format!("the file {key:?} is damaged: {cause}; delete it, or run `kineo store mend FOLDER`"))
    }
}
