//! Reports, and what moderators make of them.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::Archive;
use crate::{Entry, Error, Report, Result, Status, keys, time};

const HOUR: Duration = Duration::from_secs(3600);
const LONGEST_TEXT: usize = 2000;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Recent {
    id: String,
    #[serde(with = "time")]
    time: SystemTime,
}

fn check_text(what: &str, text: &str) -> Result<()> {
    match text.chars().count() {
        ..=LONGEST_TEXT => Ok(()),
        count => Err(Error::Usage(format!("{what} may have {LONGEST_TEXT} characters, not {count}"))),
    }
}

impl Archive {
    /// Stores a clip as an open report by one account against another.
    ///
    /// # Errors
    /// [`Error::TooManyReports`], counted across all who share the store. [`Error::Usage`] for an empty account, or a
    /// reason of over 2,000 characters. [`Error::Kineo`] if the clip is not a replay.
    pub fn report(&self, clip: &[u8], reporter: &str, accused: &str, reason: &str) -> Result<Entry> {
        keys::check_name("the reporter's account", reporter).map_err(Error::Usage)?;
        keys::check_name("the accused's account", accused).map_err(Error::Usage)?;
        check_text("a reason", reason)?;
        let id = keys::new_id().map_err(Error::Store)?;
        let mut entry = self.describe(&id, clip)?;
        entry.report = Some(Report {
            reporter: reporter.into(),
            accused: accused.into(),
            reason: reason.into(),
            status: Status::Open,
            moderator: None,
            note: String::new(),
            history: Vec::new(),
            more: Default::default(),
        });
        self.count_report(reporter, Recent { id: id.clone(), time: entry.stored })?;
        self.commit(&id, clip, |_| Ok(Some(entry.clone())))?.tidy(self).ok_or(Error::NoSuchReplay(id))
    }

    fn count_report(&self, reporter: &str, new: Recent) -> Result<()> {
        self.update(&keys::recent_reports(reporter), |recent: &mut Vec<Recent>| {
            if !recent.contains(&new) {
                recent.retain(|report| report.time + HOUR > new.time);
                if recent.len() as u64 >= self.settings.reports_per_hour {
                    let free = recent.iter().map(|report| report.time).min().unwrap_or(new.time) + HOUR;
                    return Err(Error::TooManyReports { wait: free.duration_since(new.time).unwrap_or_default() });
                }
                recent.push(new.clone());
            }
            Ok(())
        })
    }

    /// Records a moderator's verdict on a report, or opens it again. Earlier verdicts stay in its
    /// [`history`](Report::history).
    ///
    /// # Errors
    /// [`Error::NoSuchReplay`]. [`Error::Usage`] if it is not a report, or the note has over 2,000 characters.
    pub fn settle(&self, id: &str, status: Status, moderator: Option<&str>, note: &str) -> Result<Entry> {
        if let Some(account) = moderator {
            keys::check_name("the moderator's account", account).map_err(Error::Usage)?;
        }
        check_text("a note", note)?;
        let entry = self.amend(id, |entry| {
            let report = entry.report.as_mut().ok_or_else(|| Error::Usage(format!("{id:?} is not a report")))?;
            report.settle(status, moderator, note);
            self.add_to_indexes(entry)
        })?;
        self.set_listed(keys::OPEN_REPORTS, id, entry.is_open_report()).map(|()| entry)
    }
}
