//! The server behind `kineo view` and `kineo serve`.

mod access;
mod browse;
mod cache;
mod door;
mod health;
mod lanes;
mod library;
mod listen;
mod metrics;
mod page;
mod refusal;
mod request;
mod runs;
mod schedule;
mod v1;
mod watch;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use tokio::sync::Notify;

pub use access::Access;
pub use library::Source;
pub use runs::MOST_RUNS;

use crate::Settings;
use cache::Caches;
use health::Health;
use lanes::Lanes;
use library::Library;
use metrics::Metrics;

struct Shared {
    library: Library,
    caches: Caches,
    settings: Settings,
    access: Access,
    /// Whether it has the routes that write, and keeps a schedule.
    takes_uploads: bool,
    lanes: Lanes,
    allowances: v1::Allowances,
    health: Health,
    metrics: Metrics,
}

/// A server that has its address, and is ready to run.
pub struct Server {
    listener: TcpListener,
    shared: Shared,
    stopper: Stopper,
}

/// Stops a server from another thread.
#[derive(Debug, Clone, Default)]
pub struct Stopper(Arc<Notify>);

impl Stopper {
    /// Has the server take no more requests, and finish those that it has.
    pub fn stop(&self) {
        self.0.notify_one();
    }
}

impl Server {
    /// Takes over a listener.
    ///
    /// # Errors
    /// If there are no tokens, and either that is not on loopback or every origin is allowed.
    pub fn new(listener: TcpListener, source: Source, settings: Settings, access: Access) -> io::Result<Self> {
        let is_open = matches!(access, Access::Local { .. });
        if is_open && !listener.local_addr()?.ip().is_loopback() {
            return Err(io::Error::other("any address but loopback needs tokens"));
        }
        if is_open && settings.service.allows_any_origin() && matches!(source, Source::Store(_)) {
            return Err(io::Error::other(
                "`origins = [\"*\"]` would open the store to any site; add --host NAME for tokens",
            ));
        }
        let shared = Shared {
            library: Library::new(source),
            caches: Caches::default(),
            allowances: v1::Allowances::new(&settings.service),
            settings,
            access,
            takes_uploads: false,
            lanes: Lanes::default(),
            health: Health::default(),
            metrics: Metrics::new().map_err(io::Error::other)?,
        };
        Ok(Server { listener, shared, stopper: Stopper::default() })
    }

    /// Has a file's server play another replay beside it. With no offsets, they all start together.
    #[must_use]
    pub fn with_rival(mut self, replay: kineo::Replay, name: String) -> Self {
        self.shared.library.rivals.push((replay, name));
        self
    }

    /// Delays each of those replays in turn, the first included, until a visitor chooses otherwise.
    #[must_use]
    pub fn with_offsets(mut self, offsets: &[kineo::Time]) -> Self {
        self.shared.library.offsets = offsets.iter().map(|offset| offset.micros()).collect();
        self
    }

    /// Has a store's server take uploads, and sync and prune on a schedule.
    #[must_use]
    pub fn with_uploads(mut self) -> Self {
        self.shared.takes_uploads = true;
        self
    }

    /// Returns what stops it.
    pub fn stopper(&self) -> Stopper {
        self.stopper.clone()
    }

    /// Serves until it is stopped.
    ///
    /// # Errors
    /// If it cannot start.
    pub fn run(self) -> io::Result<()> {
        let shared = Arc::new(self.shared);
        let _schedule = shared.takes_uploads.then(|| schedule::start(&shared)).transpose()?;
        listen::run(self.listener, shared, &self.stopper)
    }
}
