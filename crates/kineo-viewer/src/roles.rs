//! `[roles]` in `kineo.toml`: the least rank that may do each thing.

use serde::{Deserialize, Serialize};

const PLAYER: u64 = 0;
const STAFF: u64 = 100;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default)]
pub(crate) struct Roles {
    watch_own: u64,
    boards: u64,
    clip: u64,
    watch_all: u64,
    reports: u64,
    settle: u64,
}

impl Default for Roles {
    fn default() -> Self {
        Roles { watch_own: PLAYER, boards: PLAYER, clip: PLAYER, watch_all: STAFF, reports: STAFF, settle: STAFF }
    }
}

/// What one visitor may do.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Rights {
    pub(crate) watch_own: bool,
    pub(crate) boards: bool,
    pub(crate) clip: bool,
    pub(crate) watch_all: bool,
    pub(crate) reports: bool,
    pub(crate) settle: bool,
}

impl Roles {
    pub(crate) fn rights(self, rank: u64) -> Rights {
        Rights {
            watch_own: rank >= self.watch_own,
            boards: rank >= self.boards,
            clip: rank >= self.clip,
            watch_all: rank >= self.watch_all,
            reports: rank >= self.reports,
            settle: rank >= self.settle && rank >= self.reports,
        }
    }
}
