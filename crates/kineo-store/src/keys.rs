//! Every key of the layout. No text of a user's reaches a key unless it is plain.

use std::time::SystemTime;

use sha2::{Digest, Sha256};

use crate::{Error, Result, time};

pub(crate) const ENTRIES: &str = "r-";
pub(crate) const BODIES: &str = "b-";
pub(crate) const BOARDS: &str = "d-";
pub(crate) const RECENT_REPORTS: &str = "l-";
pub(crate) const ERASURES: &str = "e-";
pub(crate) const ROUNDS: &str = "p-";
pub(crate) const REPORTS_AGAINST: &str = "a-";
pub(crate) const OPEN_REPORTS: &str = "q-open";
const LONGEST_SLUG: usize = 30;
const LONGEST_NAME: usize = 256;

pub(crate) fn check_name(what: &str, name: &str) -> Result<()> {
    if (1..=LONGEST_NAME).contains(&name.len()) {
        return Ok(());
    }
    Err(Error::Usage(format!("{what} must have 1 to {LONGEST_NAME} bytes, not {}", name.len())))
}

pub(crate) fn hash(text: &str, digits: usize) -> String {
    hex::encode(Sha256::digest(text))[..digits].into()
}

fn slug(name: &str) -> String {
    let plain = (1..=LONGEST_SLUG).contains(&name.len())
        && !name.starts_with('-')
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if plain { name.into() } else { format!("-{}", hash(name, LONGEST_SLUG - 1)) }
}

pub(crate) fn random() -> Result<u64> {
    getrandom::u64().map_err(|error| Error::Store(format!("the system gives no random numbers: {error}")))
}

fn time_and_random(digits: usize) -> Result<String> {
    Ok(format!("{:011x}{:0digits$x}", time::millis(SystemTime::now()), random()? >> (64 - 4 * digits)))
}

pub(crate) fn new_id() -> Result<String> {
    time_and_random(9)
}

pub(crate) fn best_id(board: &str, account: &str) -> String {
    format!("best-{}", hash(&format!("{},{board}{account}", board.len()), 25))
}

pub(crate) fn entry(id: &str) -> String {
    format!("{ENTRIES}{}", slug(id))
}

/// The id of an entry's key, unless the key holds only its hash.
pub(crate) fn plain_id(key: &str) -> Option<&str> {
    key.strip_prefix(ENTRIES).filter(|id| slug(id) == *id)
}

/// Whether any id has this key. An editor's backup, `r-round~`, is no entry.
pub(crate) fn is_entry(key: &str) -> bool {
    let hash = key.strip_prefix(ENTRIES).and_then(|slug| slug.strip_prefix('-'));
    let is_hash = |hash: &str| hash.len() == LONGEST_SLUG - 1 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    plain_id(key).is_some() || hash.is_some_and(is_hash)
}

pub(crate) fn new_body(id: &str) -> Result<String> {
    Ok(format!("{BODIES}{}-{}", time_and_random(6)?, slug(id)))
}

/// When a body was written, and the key of the only entry that may refer to it.
pub(crate) fn parse_body(key: &str) -> Option<(SystemTime, String)> {
    let (stamp, slug) = key.strip_prefix(BODIES)?.split_once('-').filter(|(stamp, _)| stamp.len() == 17)?;
    Some((time::from_millis(u64::from_str_radix(stamp.get(..11)?, 16).ok()?), format!("{ENTRIES}{slug}")))
}

pub(crate) fn board(name: &str) -> String {
    format!("{BOARDS}{}", slug(name))
}

pub(crate) fn recent_reports(account: &str) -> String {
    format!("{RECENT_REPORTS}{}", slug(account))
}

pub(crate) fn rounds_of(account: &str) -> String {
    format!("{ROUNDS}{}", slug(account))
}

pub(crate) fn reports_against(account: &str) -> String {
    format!("{REPORTS_AGAINST}{}", slug(account))
}

pub(crate) fn erasure(account: &str) -> String {
    format!("{ERASURES}{}", slug(account))
}
