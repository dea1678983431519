//! Putting a finished draft in a file's place.

use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

/// Pauses double from this, and come to about a second in all.
const FIRST_PAUSE: Duration = Duration::from_millis(2);
const RETRIES: u32 = 9;

const WINDOWS_SHARING_VIOLATION: i32 = 32;

/// Renames `from` to `to`, replacing any file there. On Windows a reader or a virus scanner can hold either for a
/// moment, so there it tries again for about a second.
///
/// # Errors
/// Those of [`fs::rename`].
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let may_pass = |error: &io::Error| cfg!(windows) && is_held_on_windows(error);
    retry(|| fs::rename(from, to), may_pass, thread::sleep)
}

fn is_held_on_windows(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(WINDOWS_SHARING_VIOLATION)
}

fn retry(
    mut attempt: impl FnMut() -> io::Result<()>,
    may_pass: impl Fn(&io::Error) -> bool,
    mut sleep: impl FnMut(Duration),
) -> io::Result<()> {
    let mut pause = FIRST_PAUSE;
    for _ in 0..RETRIES {
        match attempt() {
            Err(error) if may_pass(&error) => sleep(pause),
            outcome => return outcome,
        }
        pause *= 2;
    }
    attempt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns whether it succeeded, and how long it slept.
    fn against(failures: u32, kind: io::ErrorKind) -> (bool, Duration) {
        let mut attempts = 0;
        let attempt = || {
            attempts += 1;
            if attempts > failures { Ok(()) } else { Err(kind.into()) }
        };
        let mut slept = Duration::ZERO;
        let outcome = retry(attempt, is_held_on_windows, |pause| slept += pause);
        (outcome.is_ok(), slept)
    }

    #[test]
    fn a_held_file_is_tried_again_for_about_a_second_and_other_faults_are_not() {
        assert_eq!(against(2, io::ErrorKind::PermissionDenied), (true, Duration::from_millis(6)));
        assert_eq!(against(99, io::ErrorKind::PermissionDenied), (false, Duration::from_millis(1022)));
        assert_eq!(against(1, io::ErrorKind::NotFound), (false, Duration::ZERO));
    }
}
