//! Waiting for packs to be edited.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::{Error, Packs};

/// Saving a file takes an editor several writes, which are over once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(50);
/// A file that never stops changing, such as a log, holds a version back for no more events than these.
const MOST_EVENTS: usize = 1000;

/// Gives each version of some packs, and of those that they extend, as their files are saved.
pub struct Watcher {
    paths: Vec<PathBuf>,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    watched: Vec<PathBuf>,
    last: Option<Result<Packs, String>>,
}

fn cannot_watch(error: notify::Error) -> Error {
    Error::System(format!("cannot watch for changes: {error}"))
}

impl Watcher {
    /// Watches the packs at these paths.
    ///
    /// # Errors
    /// If one does not exist, or the system refuses.
    pub fn new(paths: &[PathBuf]) -> Result<Self, Error> {
        paths.iter().filter(|path| !path.exists()).try_for_each(|missing| Packs::read(&[missing]).map(drop))?;
        let (sender, events) = mpsc::channel();
        // Reading the packs must not count as a change.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(sender, config).map_err(cannot_watch)?;
        let mut watcher = Self { paths: paths.into(), watcher, events, watched: paths.into(), last: None };
        watcher.watch_all()?;
        Ok(watcher)
    }

    /// The packs as they are, and from the second call on, as they are once that has changed.
    ///
    /// # Errors
    /// If they cannot be read or watched. The next version may do better.
    pub fn next_version(&mut self) -> Result<Packs, Error> {
        loop {
            if self.last.is_some() {
                let _ = self.events.recv();
                std::iter::from_fn(|| self.events.recv_timeout(QUIET).ok()).take(MOST_EVENTS).for_each(drop);
            }
            let packs = self.read();
            let now = packs.as_ref().cloned().map_err(|error| format!("{error} {:?}", error.problems()));
            if self.last.as_ref() != Some(&now) {
                self.last = Some(now);
                return packs;
            }
        }
    }

    /// A pack that they extend now is watched before it is read for good, and a folder that was replaced anew.
    fn read(&mut self) -> Result<Packs, Error> {
        loop {
            self.watch_all()?;
            let packs = Packs::read(&self.paths)?;
            if packs.origins() == self.watched {
                return Ok(packs);
            }
            self.watched = packs.origins().into();
        }
    }

    fn watch_all(&mut self) -> Result<(), Error> {
        self.watched.iter().try_for_each(|path| watch(&mut self.watcher, path)).map_err(cannot_watch)
    }
}

/// Editors replace a file when they save it, so a file is watched through its folder. So is a folder that is gone.
fn watch(watcher: &mut RecommendedWatcher, path: &Path) -> notify::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&path);
    if folder == path {
        return watcher.watch(folder, RecursiveMode::Recursive);
    }
    let is_watched = watcher.watched_paths()?.iter().any(|watched| watched.path == folder);
    if is_watched { Ok(()) } else { watcher.watch(folder, RecursiveMode::NonRecursive) }
}
