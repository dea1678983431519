//! Errors as JavaScript gets them: an `Error` whose `code` is that of a [`kineo::ErrorKind`].

use kineo::ErrorKind;
use wasm_bindgen::prelude::*;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Error)]
    pub type Failure;

    #[wasm_bindgen(constructor, js_class = Error)]
    fn with_message(message: &str) -> Failure;

    #[wasm_bindgen(method, setter, js_class = Error)]
    fn set_code(this: &Failure, code: &str);
}

impl Failure {
    fn new(kind: ErrorKind, message: &str) -> Self {
        let failure = Failure::with_message(message);
        failure.set_code(kind.code());
        failure
    }

    pub(crate) fn usage(message: &str) -> Self {
        Failure::new(ErrorKind::Usage, message)
    }
}

impl From<kineo::Error> for Failure {
    fn from(error: kineo::Error) -> Self {
        Failure::new(error.kind(), &error.to_string())
    }
}

impl From<kineo_text::Error> for Failure {
    fn from(error: kineo_text::Error) -> Self {
        use kineo_text::Error;
        let kind = match error {
            Error::LimitTooSmall { .. } => ErrorKind::Usage,
            Error::TooManyChunks { .. } => ErrorKind::Limit,
            Error::Newer { .. } => ErrorKind::Newer,
            Error::Missing { .. } | Error::Damaged { .. } | Error::Character { .. } => ErrorKind::Damaged,
            _ => ErrorKind::Unreadable,
        };
        Failure::new(kind, &error.to_string())
    }
}
