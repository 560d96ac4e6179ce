//! `affray test --watch`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use affray::Packs;
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::console::{Failure, forgive_closed_pipe};

/// Saving a file takes an editor several writes, which are over once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(50);
/// A file that never stops changing, such as a log, holds a run back for no more events than these.
const MOST_EVENTS: usize = 1000;

/// Does some work, and again whenever what the packs at these paths hold has changed.
pub fn repeat(paths: &[PathBuf], mut work: impl FnMut() -> Result<(), Failure>) -> Result<(), Failure> {
    let cannot_watch = |error: notify::Error| Failure::Message(format!("cannot watch for changes: {error}"));
    let read = || Packs::read(paths).map_err(|error| error.to_string());
    let (sender, events) = mpsc::channel();
    // Reading the packs must not count as a change.
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(sender, config).map_err(cannot_watch)?;
    if let Some(missing) = paths.iter().find(|path| !path.exists()) {
        return Err(Packs::read(&[missing]).err().map_or(Failure::Reported, Failure::from));
    }
    let mut last = None;
    loop {
        // A pack that it extends now is watched before the work reads it.
        let origins = read().map_or_else(|_| paths.to_vec(), |packs| packs.origins().to_vec());
        origins.iter().try_for_each(|origin| watch(&mut watcher, origin)).map_err(cannot_watch)?;
        let now = Some(read());
        if now != last {
            last = now;
            // A failure is this run's result, and the next may do better.
            let _ = work().map_err(Failure::announce);
            if let Err(error) = writeln!(std::io::stdout(), "Watching for changes; Ctrl-C stops.\n") {
                return forgive_closed_pipe(error);
            }
        }
        let _ = events.recv();
        std::iter::from_fn(|| events.recv_timeout(QUIET).ok()).take(MOST_EVENTS).for_each(drop);
    }
}

/// Editors replace a file when they save it, so a file is watched through its folder. So is a folder that is gone.
fn watch(watcher: &mut impl Watcher, path: &Path) -> notify::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&path);
    if folder == path {
        return watcher.watch(folder, RecursiveMode::Recursive);
    }
    let is_watched = watcher.watched_paths()?.iter().any(|watched| watched.path == folder);
    if is_watched { Ok(()) } else { watcher.watch(folder, RecursiveMode::NonRecursive) }
}
