//! All that has been done to a battle, which its forks share. Naming picks and digesting positions would cost more than
//! playing them, so a recording is only made from this when one is asked for.

use std::sync::Arc;

use affray_core::{Answer, Ruleset, Seat};

pub(super) enum Deed<R: Ruleset> {
    Answered(Seat, Answer<R>),
    /// The random bot with this seed played to the end.
    PlayedOut(u64),
    Resampled(Seat, u64),
}

pub(super) struct History<R: Ruleset>(Option<Arc<Link<R>>>);

struct Link<R: Ruleset> {
    deed: Deed<R>,
    earlier: History<R>,
}

impl<R: Ruleset> History<R> {
    pub fn new() -> Self {
        Self(None)
    }

    pub fn push(&mut self, deed: Deed<R>) {
        self.0 = Some(Arc::new(Link { deed, earlier: Self(self.0.take()) }));
    }

    /// The oldest first.
    pub fn deeds(&self) -> Vec<&Deed<R>> {
        let links = std::iter::successors(self.0.as_deref(), |link| link.earlier.0.as_deref());
        let mut deeds: Vec<_> = links.map(|link| &link.deed).collect();
        deeds.reverse();
        deeds
    }
}

impl<R: Ruleset> Clone for History<R> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A loop, because a long game would overflow the stack link by link.
impl<R: Ruleset> Drop for History<R> {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.earlier.0.take();
        }
    }
}
