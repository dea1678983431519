//! Made-up levels and rounds, for the tests of the server and of the page.

pub(crate) mod level;
pub(crate) mod round;
