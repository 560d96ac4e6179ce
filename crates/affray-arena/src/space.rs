//! Finds the fighters in a shape. The index is a cache: results come in the order of subjects, however it was built.

use crate::error::{is_amount, require};
use crate::geometry::cosine;
use crate::state::State;
use crate::{FighterId, Result, Vec2};

/// With fewer fighters, looking at all of them is quicker than building the index.
const FEW: usize = 48;
/// How many fighters may have been moved one by one before the index is built again.
const STRAYS: usize = 64;

/// A part of the ground. A fighter is in it if its own circle reaches it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    centre: Vec2,
    radius: f64,
    /// The middle of an arc, and the cosine of half its angle.
    arc: Option<(Vec2, f64)>,
}

impl Shape {
    /// A circle.
    pub fn circle(centre: Vec2, radius: f64) -> Result<Self> {
        require(centre.is_finite() && is_amount(radius), "shape", "a shape needs a finite centre and radius")?;
        Ok(Self { centre, radius, arc: None })
    }

    /// The part of a circle that lies within half of `degrees` of a direction. A fighter's centre must be in that angle.
    pub fn arc(centre: Vec2, radius: f64, direction: Vec2, degrees: f64) -> Result<Self> {
        let is_arc = direction.is_finite() && direction != Vec2::ZERO && (0.0..=360.0).contains(&degrees);
        require(is_arc, "shape", "an arc needs a direction, and an angle from 0 to 360 degrees")?;
        let arc = (degrees < 360.0).then(|| (direction.unit(), cosine(degrees / 2.0)));
        Ok(Self { arc, ..Self::circle(centre, radius)? })
    }

    /// Its centre.
    pub fn centre(&self) -> Vec2 {
        self.centre
    }

    /// Its radius.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// For an arc, the direction of its middle and the cosine of half its angle.
    pub fn opening(&self) -> Option<(Vec2, f64)> {
        self.arc
    }

    #[inline]
    fn touches(&self, position: Vec2, radius: f64) -> bool {
        let offset = position - self.centre;
        let distance = offset.length();
        // The slack keeps a fighter that is exactly on the edge of the angle inside.
        distance <= self.radius + radius
            && self.arc.is_none_or(|(middle, cosine)| offset.dot(middle) >= (cosine - 1e-12) * distance)
    }
}

/// A hashed grid of ranks.
#[derive(Debug, Default)]
pub(crate) struct Space {
    is_built: bool,
    cells_per_unit: f64,
    largest_radius: f64,
    /// Where each bucket starts in `ranks`.
    starts: Vec<u32>,
    ranks: Vec<u32>,
    strays: Vec<u32>,
}

impl Space {
    #[inline]
    pub fn invalidate(&mut self) {
        self.is_built = false;
    }

    /// Notes that one fighter has moved.
    pub fn stray(&mut self, rank: usize) {
        self.is_built &= self.strays.len() < STRAYS;
        if self.is_built {
            self.strays.push(rank as u32);
        }
    }

    /// Rounding towards zero makes the cells at the axes twice as wide, which costs nothing in correctness.
    #[inline]
    fn cell(&self, position: Vec2) -> [i32; 2] {
        [position.x, position.z].map(|part| (part * self.cells_per_unit) as i32)
    }

    #[inline]
    fn bucket(&self, [x, z]: [i32; 2]) -> usize {
        ((z as u32).wrapping_mul(0x9e37_79b1) >> 8).wrapping_add(x as u32) as usize & (self.starts.len() - 3)
    }

    /// The first shape after a frame decides the size of cells.
    fn build(&mut self, state: &State, reach: f64) {
        self.largest_radius = state.profiles.iter().fold(0.0, |largest, profile| profile.radius.max(largest));
        self.cells_per_unit = 1.0 / (reach + self.largest_radius).max(1e-6);
        self.starts.clear();
        self.starts.resize(state.bodies.len().next_power_of_two() + 2, 0);
        for body in state.bodies.iter() {
            let bucket = self.bucket(self.cell(body.position));
            self.starts[bucket + 2] += 1;
        }
        (1..self.starts.len()).for_each(|bucket| self.starts[bucket] += self.starts[bucket - 1]);
        self.ranks.resize(state.bodies.len(), 0);
        for (rank, body) in (0..).zip(state.bodies.iter()) {
            let bucket = self.bucket(self.cell(body.position));
            self.ranks[self.starts[bucket + 1] as usize] = rank;
            self.starts[bucket + 1] += 1;
        }
        self.strays.clear();
        self.is_built = true;
    }

    /// Lists the fighters in a shape, and says how many were looked at.
    pub fn find(&mut self, state: &State, shape: &Shape, found: &mut Vec<FighterId>) -> usize {
        let mut looked_at = 0;
        found.clear();
        self.near(state, shape, |rank, largest_radius| {
            let (position, fighter) = (state.bodies[rank].position, || state.ranks[rank].fighter);
            looked_at += 1;
            if shape.touches(position, largest_radius) && shape.touches(position, state.profile(fighter()).radius) {
                found.push(fighter());
            }
        });
        if state.is_ranked {
            found.sort_unstable_by_key(|&fighter| state.rank(fighter));
        } else {
            found.sort_unstable_by_key(|&fighter| state.profile(fighter).subject);
        }
        found.dedup();
        looked_at
    }

    /// The living enemy that is nearest to a fighter, and of those the first by subject.
    pub fn nearest_enemy(
        &mut self,
        state: &State,
        fighter: FighterId,
        found: &mut Vec<FighterId>,
    ) -> Option<FighterId> {
        let (centre, side) = (state.body(fighter).position, state.side(fighter));
        let mut radius = if state.bodies.len() < 256 { f64::MAX } else { 4.0 };
        loop {
            let looked_at = self.find(state, &Shape::circle(centre, radius).ok()?, found);
            let enemies = found.iter().filter(|&&other| state.is_alive(other) && state.side(other) != side);
            let distances = enemies.map(|&enemy| ((state.body(enemy).position - centre).length(), enemy));
            match distances.min_by(|(near, _), (far, _)| near.total_cmp(far)) {
                Some((distance, enemy)) if distance <= radius => return Some(enemy),
                _ if radius == f64::MAX => return None,
                _ if looked_at >= state.bodies.len() => radius = f64::MAX,
                _ => radius = (radius * 4.0).min(f64::MAX),
            }
        }
    }

    fn near(&mut self, state: &State, shape: &Shape, mut visit: impl FnMut(usize, f64)) {
        let count = state.bodies.len();
        if count >= FEW {
            if !self.is_built {
                self.build(state, shape.radius);
            }
            // The margin covers the rounding of these corners.
            let reach = (shape.radius + self.largest_radius) * (1.0 + 1e-9);
            let reach = Vec2::new(reach, reach);
            let ([west, south], [east, north]) = (self.cell(shape.centre - reach), self.cell(shape.centre + reach));
            let cells = (u64::from(east.abs_diff(west)) + 1).saturating_mul(u64::from(north.abs_diff(south)) + 1);
            if cells < count as u64 / 2 {
                let buckets =
                    (south..=north).flat_map(|z| (west..=east).map(move |x| [x, z])).map(|cell| self.bucket(cell));
                let ranks = buckets.flat_map(|at| &self.ranks[self.starts[at] as usize..self.starts[at + 1] as usize]);
                return ranks.chain(&self.strays).for_each(|&rank| visit(rank as usize, self.largest_radius));
            }
        }
        (0..count).for_each(|rank| visit(rank, f64::INFINITY));
    }
}
