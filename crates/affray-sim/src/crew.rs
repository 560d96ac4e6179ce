//! Sharing games among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::STACK_BYTES;

/// A thread takes more games at a time while they last less than this, to hide the cost of the shared counter.
const SHORT_SHARE: Duration = Duration::from_millis(1);

/// The threads that play a batch.
pub struct Crew<'a> {
    /// How many there are, at most.
    pub threads: NonZeroUsize,
    /// Once this is set, no game is begun.
    pub stop: &'a AtomicBool,
    /// Is told from time to time how many more games are done.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Crew<'_> {
    /// Has each number below `games` added once to one thread's sum, in rising order, and merges the sums.
    ///
    /// # Errors
    /// If the system refuses to start the threads.
    pub fn fold<T: Send>(
        &self,
        games: u64,
        empty: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, u64) + Sync,
        merge: impl Fn(T, T) -> T,
    ) -> Result<T, rayon::ThreadPoolBuildError> {
        let threads = games.clamp(1, self.threads.get() as u64) as usize;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build()?;
        let (next, is_stopped) = (AtomicU64::new(0), || self.stop.load(Ordering::Relaxed));
        // One sum for each thread, where a parallel fold would make one for each piece of work.
        let sums = pool.broadcast(|_| {
            let (mut sum, mut share) = (empty(), 1);
            loop {
                let (first, started) = (next.fetch_add(share, Ordering::Relaxed), Instant::now());
                if first >= games || is_stopped() {
                    return sum;
                }
                let taken = first..games.min(first.saturating_add(share));
                taken.clone().take_while(|_| !is_stopped()).for_each(|game| add(&mut sum, game));
                (self.progress)(taken.end - taken.start);
                share = if started.elapsed() < SHORT_SHARE { share * 2 } else { share.div_ceil(2) };
            }
        });
        Ok(sums.into_iter().reduce(merge).expect("a pool has a thread"))
    }
}
