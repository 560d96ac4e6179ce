//! `affray test --watch`.

use std::io::Write;
use std::path::PathBuf;

use affray::watch::Watcher;

use crate::console::{Failure, forgive_closed_pipe};

/// Does some work, and again whenever what the packs at these paths hold has changed.
pub fn repeat(paths: &[PathBuf], mut work: impl FnMut() -> Result<(), Failure>) -> Result<(), Failure> {
    let mut watcher = Watcher::new(paths)?;
    loop {
        if let Err(error @ affray::Error::System(_)) = watcher.next_version() {
            return Err(error.into());
        }
        // A failure is this run's result, and the next may do better.
        let _ = work().map_err(Failure::announce);
        if let Err(error) = writeln!(std::io::stdout(), "Watching for changes; Ctrl-C stops.\n") {
            return forgive_closed_pipe(error);
        }
    }
}
