//! The plug-in in a real `App`.

mod failures;
mod manual;
mod playback;
mod support;
mod traces;
