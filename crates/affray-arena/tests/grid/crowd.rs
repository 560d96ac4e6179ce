//! Moves a crowd with momentum.

use affray_arena::navigation::{Goal, GridNavigation, Navigation, Steering, Traveller};
use affray_arena::{Result, Vec2};

use crate::workload::{Crowd, centre};

const SPEED: f64 = 5.0;
const SECONDS: f64 = 0.016_666_667;

pub struct Walkers {
    pub navigation: GridNavigation,
    acceleration: f64,
    /// With their velocities.
    travellers: Vec<(Traveller, Vec2)>,
}

impl Walkers {
    pub fn new(crowd: &Crowd, acceleration: f64) -> Self {
        let travellers = crowd.trips.iter().map(|trip| {
            let goal = Goal { position: centre(trip.goal), radius: 0.1 };
            (Traveller { subject: trip.subject, position: centre(trip.start), goal, tick: 0 }, Vec2::ZERO)
        });
        Self { navigation: crowd.map.navigation(), acceleration, travellers: travellers.collect() }
    }

    pub fn advance(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        self.travellers.retain_mut(|(traveller, velocity)| {
            let steering = self.navigation.steer(traveller).map_err(|error| outcome = Err(error));
            let Ok(Steering::Moving { direction, .. }) = steering else { return false };
            let change = direction.unit() * SPEED - *velocity;
            *velocity = *velocity + change * (self.acceleration * SECONDS / change.length()).min(1.0);
            let before = traveller.goal.position - traveller.position;
            traveller.position = traveller.position + *velocity * SECONDS;
            before.dot(traveller.goal.position - traveller.position) > 0.0
        });
        outcome
    }

    /// The positions of those who have not arrived.
    pub fn under_way(&self) -> impl Iterator<Item = Vec2> {
        self.travellers.iter().map(|(traveller, _)| traveller.position)
    }
}
