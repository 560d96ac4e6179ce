//! How fighters with a goal find their way.

mod cell;
mod escape;
mod flood;
mod grid;
mod layout;
mod offers;
mod planner;
mod sweep;
mod terrain;

pub use grid::{Grid, GridNavigation};
pub use layout::Layout;
pub use terrain::Topology;

use crate::{Error, ErrorKind, Result, Subject, Vec2};

/// Where a fighter is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The place.
    pub position: Vec2,
    /// How near counts as there.
    pub radius: f64,
}

/// A fighter that asks the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traveller {
    /// Who it is.
    pub subject: Subject,
    /// Where it stands.
    pub position: Vec2,
    /// Where it is going.
    pub goal: Goal,
    /// The tick of the frame.
    pub tick: u64,
}

impl Traveller {
    /// Whether it is within its goal's radius.
    #[inline]
    pub fn is_there(&self) -> bool {
        (self.goal.position - self.position).length() <= self.goal.radius
    }
}

/// What a fighter should do in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// Stop where it is, and drop its goal.
    Arrived,
    /// Head this way.
    Moving {
        /// Of any finite length.
        direction: Vec2,
        /// The share of its top speed, from 0 to 1.
        fraction: f64,
    },
}

/// Steers fighters. It is asked once a frame for each fighter with a goal, in the order of their subjects.
pub trait Navigation {
    /// Says which way to go. An error fails the whole frame.
    fn steer(&mut self, traveller: &Traveller) -> Result<Steering>;
}

/// Heads straight for the goal, for arenas without obstacles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Direct;

impl Navigation for Direct {
    #[inline]
    fn steer(&mut self, traveller: &Traveller) -> Result<Steering> {
        let direction = traveller.goal.position - traveller.position;
        Ok(if traveller.is_there() { Steering::Arrived } else { Steering::Moving { direction, fraction: 1.0 } })
    }
}

/// No navigation: a fighter with a goal fails the frame, so that the goal is never dropped unseen.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoNavigation;

impl Navigation for NoNavigation {
    fn steer(&mut self, traveller: &Traveller) -> Result<Steering> {
        Err(Error::new(
            ErrorKind::Unsupported,
            traveller.subject.to_string(),
            "a fighter has a goal, but no navigation",
        ))
    }
}
