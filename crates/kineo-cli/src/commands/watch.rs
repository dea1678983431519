//! `kineo view`, `serve`, `token` and `plot`.

use std::io::IsTerminal;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use kineo_store::Tokens;
use kineo_viewer::{Access, MOST_RUNS, Server, Settings, Source};

use super::clip::entity_id;
use super::store::Location;
use crate::arguments::{self, Resources};
use crate::config::ConfigFile;
use crate::output::{Content, Output};
use crate::terminal::{note, progress, say, warn};
use crate::{files, logging, signals};

#[derive(Args)]
struct Listening {
    /// The port; 0 picks a free one [default: 7420; on this machine alone and without --uploads, a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address. Any but loopback needs tokens, and so KINEO_SECRET
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: IpAddr,
    /// A name that the server is reached by, as through a proxy. This too needs tokens
    #[arg(long, value_name = "NAME", value_parser = host_name)]
    host: Vec<String>,
    /// Without tokens: whose rounds are "mine", and who signs verdicts
    #[arg(long, conflicts_with = "host")]
    account: Option<String>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

fn host_name(text: &str) -> Result<String, &'static str> {
    let is_address = text.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if text.contains([':', '/']) && !is_address {
        return Err("give only the name, such as replays.example.com, with no https:// and no port");
    }
    Ok(text.into())
}

impl Listening {
    /// Prints the address of a server that is ready to run.
    fn bind(self, source: Source, settings: Settings, takes_uploads: bool) -> Result<Server> {
        // A game's tokens say whose its uploads are, even on one machine.
        let has_tokens = takes_uploads && self.account.is_none() && std::env::var_os("KINEO_SECRET").is_some();
        let is_local = self.listen.is_loopback() && self.host.is_empty() && !has_tokens;
        let access = match is_local {
            true => Access::Local { account: self.account },
            false => {
                Access::Tokens { tokens: Tokens::from_env().context("this server needs tokens")?, hosts: self.host }
            }
        };
        let usual = SocketAddr::new(self.listen, self.port.unwrap_or(7420));
        let listener = match std::net::TcpListener::bind(usual) {
            Err(_) if is_local && !takes_uploads && self.port.is_none() => {
                std::net::TcpListener::bind((self.listen, 0))
            }
            other => other,
        };
        let listener = listener.with_context(|| format!("cannot listen on {usual}; try another --port"))?;
        let mut address = listener.local_addr()?;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let (server, url) = (Server::new(listener, source, settings, access)?, format!("http://{address}/"));
        let server = if takes_uploads { stoppable(server.with_uploads())? } else { server };
        say(&url)?;
        note(match is_local {
            true if takes_uploads => {
                "Anyone on this machine may upload. For tokens, set KINEO_SECRET. Press Ctrl+C to stop."
            }
            true => "Anyone on this machine may use it. Behind a proxy, add --host NAME. Press Ctrl+C to stop.",
            false => "Visitors add #token=TOKEN to the address; `kineo token` makes one. Press Ctrl+C to stop.",
        });
        if is_local
            && !takes_uploads
            && !self.no_open
            && std::io::stdout().is_terminal()
            && open::that_detached(&url).is_err()
        {
            note("Open that address in a browser.");
        }
        Ok(server)
    }
}

/// The first interrupt lets the uploads finish, and a second ends the process.
fn stoppable(server: Server) -> Result<Server> {
    let mut stopper = Some(server.stopper());
    signals::watch(move |interrupt| match stopper.take() {
        Some(stopper) => stopper.stop(),
        None => interrupt.end_process(),
    })?;
    Ok(server)
}

#[derive(Args)]
pub(crate) struct View {
    /// The replay, or several to compare. They start together
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Start one replay, counted from 1, this much later, such as 2=-1.5; give it again for more
    #[arg(long = "offset", value_name = "N=SECONDS", value_parser = arguments::number_and_seconds)]
    offsets: Vec<(usize, f64)>,
    #[command(flatten)]
    listening: Listening,
    #[command(flatten)]
    config: ConfigFile,
}

impl View {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let settings = self.config.read()?.viewer;
        ensure!(
            self.files.len() <= MOST_RUNS,
            "at most {MOST_RUNS} replays can play together; `kineo merge` joins more"
        );
        let offsets = arguments::offset_of_each(&self.offsets, self.files.len())?;
        let open = |file: &PathBuf| {
            ensure!(!file.is_dir(), "{0} is a folder; for a store, use `kineo serve {0}`", file.display());
            let replay = files::open(file, resources, &ProgressBar::hidden())?.with_threads(1);
            Ok((replay, file.file_name().unwrap_or_default().to_string_lossy().into_owned()))
        };
        let mut opened = self.files.iter().map(open).collect::<Result<Vec<_>>>()?;
        let (replay, name) = opened.remove(0);

        logging::start(false, false)?;
        let mut server = self.listening.bind(Source::File(replay, name), settings, false)?.with_offsets(&offsets);
        for (replay, name) in opened {
            server = server.with_rival(replay, name);
        }
        Ok(server.run()?)
    }
}

#[derive(Args)]
pub(crate) struct Serve {
    #[command(flatten)]
    store: Location,
    #[command(flatten)]
    listening: Listening,
    /// Take rounds, reports and scores at /api/v1, and sync and prune the store on a schedule
    #[arg(long)]
    uploads: bool,
    /// Write the log as lines of JSON. KINEO_LOG sets its level
    #[arg(long)]
    log_json: bool,
}

impl Serve {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        logging::start(self.uploads, self.log_json)?;
        let archive = if self.uploads { self.store.create(resources) } else { self.store.open(resources) }?;
        let settings = self.store.config.read()?.viewer;
        Ok(self.listening.bind(Source::Store(archive.into()), settings, self.uploads)?.run()?)
    }
}

#[derive(Args)]
pub(crate) struct Token {
    /// The account, as in replays' labels
    account: String,
    /// Its rank, which [roles] compares
    #[arg(long, value_name = "N", default_value_t = 0)]
    rank: u32,
    /// How long it lasts
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    minutes: u32,
}

impl Token {
    pub(crate) fn run(self) -> Result<()> {
        Ok(say(Tokens::from_env()?.mint(&self.account, self.rank, Duration::from_secs(60) * self.minutes)?)?)
    }
}

#[derive(Args)]
pub(crate) struct Plot {
    /// The replay
    file: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "SVG")]
    output: PathBuf,
    /// Draw only this entity; give an id or a label, and again for more
    #[arg(long, value_name = "ID")]
    entity: Vec<String>,
    /// The first time to draw, in seconds on the replay's clock [default: its start]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = arguments::seconds)]
    from: Option<f64>,
    /// The last time to draw [default: its end]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = arguments::seconds)]
    to: Option<f64>,
    #[command(flatten)]
    config: ConfigFile,
}

impl Plot {
    pub(crate) fn run(self, resources: &Resources) -> Result<()> {
        let output = Output::new(&self.output, Content::Picture, &[&self.file, self.config.path()])?;
        let settings = self.config.read()?.viewer;
        let replay = files::open(&self.file, resources, &progress("drawing"))?;
        let span = replay.clip(self.from.unwrap_or(f64::NEG_INFINITY), self.to.unwrap_or(f64::INFINITY));
        let chosen = self.entity.iter().map(|entity| entity_id(&replay, entity)).collect::<Result<Vec<_>>>()?;
        let (svg, no_level) = kineo_viewer::plot(span, &chosen, &settings).with_context(|| files::name(&self.file))?;
        no_level.iter().for_each(warn);
        files::warn_of_damage(&self.file, &replay);
        output.write_bytes(svg.as_bytes())
    }
}
