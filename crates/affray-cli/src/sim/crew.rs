//! Running a batch for somebody who watches: a progress bar, and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use affray::simulation::{Simulation, Watch};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::console::{Failure, INTERRUPTED};

/// Set by Ctrl-C, or by a game that finds that the batch cannot go on.
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// From now on Ctrl-C sets it, and a second one ends the process at once.
    pub fn on_interrupt() -> Result<Self, Failure> {
        let stop = Arc::new(AtomicBool::new(false));
        flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), stop.clone())
            .and_then(|_| flag::register(SIGINT, stop.clone()))
            .map_err(|error| Failure::Message(format!("cannot listen for Ctrl-C: {error}")))?;
        Ok(Self(stop))
    }

    pub fn flag(&self) -> &AtomicBool {
        &self.0
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// [`Simulation::fold`] over the first `games`, and the seconds that it took.
pub fn fold<T: Send>(
    simulation: &Simulation,
    games: u64,
    stop: &Stop,
    empty: impl Fn() -> T + Sync,
    add: impl Fn(&mut T, u64) + Sync,
    merge: impl Fn(T, T) -> T,
) -> Result<(T, f64), Failure> {
    let (bar, started) = (progress_bar(games), Instant::now());
    let watch = Watch { stop: Some(stop.flag()), progress: Some(&|done| bar.inc(done)) };
    let sum = simulation.fold(0..games, watch, empty, add, merge);
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();
    Ok((sum?, seconds))
}

/// A bar on standard error, which draws nothing unless that is a terminal.
fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    ProgressBar::new(games).with_style(style.expect("the template is valid"))
}
