//! Work waits only behind work of its own kind, so nothing heavy holds up a search.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::refusal::Refusal;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    /// Reads the catalogue.
    Light,
    /// Waits for the store far more than for a core.
    Store,
    /// Decodes a few seconds of a replay.
    Watching,
    /// Reads all the events of a replay, or its level.
    Asking,
    /// Decodes minutes of a replay.
    Bulk,
    /// Decodes all of an upload.
    Checking,
    /// The same for players, who must not keep game servers waiting.
    CheckingPlayers,
}

impl Lane {
    const ALL: [Lane; 7] =
        [Lane::Light, Lane::Store, Lane::Watching, Lane::Asking, Lane::Bulk, Lane::Checking, Lane::CheckingPlayers];

    /// How many requests it works on at once, which bounds the memory in use.
    fn workers(self) -> usize {
        match self {
            Lane::Light => 4,
            Lane::Store => 8,
            Lane::Watching => 6,
            Lane::Asking | Lane::Bulk | Lane::Checking => 2,
            Lane::CheckingPlayers => 1,
        }
    }
}

pub(super) struct Lanes([Arc<Semaphore>; Lane::ALL.len()]);

impl Default for Lanes {
    fn default() -> Self {
        Lanes(Lane::ALL.map(|lane| Arc::new(Semaphore::new(lane.workers()))))
    }
}

impl Lanes {
    /// A request that is abandoned while it waits here, as in scrubbing, costs nothing.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let turn = Arc::clone(&self.0[lane as usize]).acquire_owned().await.map_err(Refusal::failed)?;
        let work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        work.await.map_err(Refusal::failed)?
    }
}

#[test]
fn a_full_lane_holds_up_no_other() {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let (lanes, gate) = (Arc::new(Lanes::default()), Arc::new(std::sync::RwLock::new(())));
    let closed = gate.write().unwrap();
    runtime.block_on(async {
        for lane in Lane::ALL.into_iter().filter(|&lane| lane != Lane::Light).cycle().take(100) {
            let (lanes, gate) = (Arc::clone(&lanes), Arc::clone(&gate));
            tokio::spawn(async move { lanes.run(lane, move || Ok(gate.read().is_ok())).await });
        }
        while lanes.0[1..].iter().any(|lane| lane.available_permits() > 0) {
            tokio::task::yield_now().await;
        }
        assert_eq!(lanes.run(Lane::Light, || Ok("answered")).await.unwrap(), "answered");
    });
    drop(closed);
}
