//! Moves a crowd through an arena.

use affray_arena::navigation::{Goal, GridNavigation};
use affray_arena::{Arena, FighterId, FighterSpec, Nanos, Result, Vec2};

use crate::workload::{Crowd, centre};

pub struct Walkers {
    pub navigation: GridNavigation,
    arena: Arena,
    fighters: Vec<FighterId>,
    tick: u64,
}

impl Walkers {
    pub fn new(crowd: &Crowd, acceleration: f64) -> Self {
        let mut arena = Arena::new();
        let mut fighters = Vec::new();
        for (index, trip) in crowd.trips.iter().enumerate() {
            let (owner, position) = (format!("fighter:{index}"), centre(trip.start));
            let spec = FighterSpec { position, speed: 5.0, acceleration, ..FighterSpec::new(trip.subject, &owner) };
            let fighter = arena.register(&spec).unwrap();
            arena.navigate_to(fighter, Goal { position: centre(trip.goal), radius: 0.1 }).unwrap();
            fighters.push(fighter);
        }
        Self { navigation: crowd.map.navigation(), arena, fighters, tick: 0 }
    }

    /// Plays a sixtieth of a second, and counts its events.
    pub fn advance(&mut self) -> Result<usize> {
        self.tick += 1;
        Ok(self.arena.advance(self.tick, Nanos(16_666_667), &mut self.navigation)?.events().count())
    }

    /// The positions of those who have not arrived.
    pub fn under_way(&self) -> impl Iterator<Item = Vec2> {
        let states = self.fighters.iter().map(|&fighter| self.arena.state(fighter).unwrap());
        states.filter(|state| state.goal.is_some()).map(|state| state.position)
    }
}
