//! `affray lab`: a workbench in the browser, on the protocol of `affray serve`.
//!
//! One thread owns the *workbench*: the content, the battle and the batch. Pages hold none of these. They call its
//! methods over a WebSocket, and are sent a picture of each part whenever that changes, so they know no rules and can be
//! reloaded at any time. Other threads serve HTTP, compile saved files, think for bots and play batches.

mod arena;
mod batch;
mod bench;
mod guard;
mod http;
mod session;
mod setup;
mod sources;
mod turns;
mod workbench;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread::JoinHandle;

use affray::duel::GameVersion;
use affray::watch::Watcher;
use affray::{Error, Packs, RulesetName};

use crate::bench::Bench;
use crate::workbench::{Message, Workbench};

/// What a lab works on.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The packs to watch. With none, it offers the starter pack of every ruleset.
    pub packs: Vec<PathBuf>,
    /// The ruleset, unless the packs say, or the one to show first.
    pub ruleset: Option<RulesetName>,
    /// An earlier version of the game, for duels.
    pub game_version: Option<GameVersion>,
    /// The port on the loopback interface, or 0 for any that is free.
    pub port: u16,
}

/// A lab that is serving.
pub struct Lab {
    address: SocketAddr,
    workbench: JoinHandle<()>,
}

impl Lab {
    /// Starts serving. Content with mistakes is no error: the page shows them until they are mended.
    ///
    /// # Errors
    /// If the packs cannot be read or watched, the options do not fit them, or the port is taken.
    pub fn start(options: Options) -> Result<Self, Error> {
        let (mut packs, ruleset) = Packs::choose(&options.packs, options.ruleset, options.game_version)?;
        let port = options.port;
        let cannot_listen = |error: std::io::Error| {
            Error::System(match error.kind() {
                ErrorKind::AddrInUse => format!(
                    "port {port} is in use, perhaps by another lab; name another with --port, or any free one with --port 0"
                ),
                _ => format!("cannot listen on port {port}: {error}"),
            })
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;

        let (inbox, messages) = mpsc::channel();
        if !options.packs.is_empty() {
            let mut watcher = Watcher::new(&options.packs)?;
            packs = watcher.next_version()?.as_of(options.game_version);
            let (inbox, Options { packs: paths, game_version, .. }) = (inbox.clone(), options.clone());
            let mut load = move || bench::compile(watcher.next_version()?.as_of(game_version), ruleset, &paths);
            spawn("watcher", move || while inbox.send(Message::Content(load())).is_ok() {})?;
        }
        let (pictures, _) = tokio::sync::watch::channel(Default::default());
        let server = http::server(listener, inbox, pictures.clone()).map_err(cannot_listen)?;
        spawn("server", server)?;
        let work = move || Workbench::new(Bench::new(packs, ruleset, &options.packs), pictures).run(&messages);
        Ok(Self { address, workbench: spawn("workbench", work)? })
    }

    /// Where to point a browser.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Serves until the process ends.
    pub fn wait(self) {
        self.workbench.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
}

/// Starts a thread with the stack that content needs.
fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Result<JoinHandle<()>, Error> {
    let thread = std::thread::Builder::new().name(name.into()).stack_size(affray::sim::STACK_BYTES);
    thread.spawn(work).map_err(|error| Error::System(format!("cannot start a thread: {error}")))
}
