//! A fenced ground with walls. The arena has no collision, so this is the little physics that a fight needs.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::navigation::{Direct, Goal, Grid, Layout, Navigation, Steering, Topology, Traveller};
use crate::{Result, Subject, Vec2};

/// How far from a wall a fighter's centre stays. It is under half a cell, so that a gap of one cell lets anyone by.
const CLEARANCE: f64 = 0.3;
/// How far apart the points are at which a straight way is tested.
const STRIDE: f64 = 0.25;

/// A rectangle of square cells of size 1, whose centre is the origin. Cell (0, 0) has the lowest x and z.
#[derive(Clone, Debug)]
pub struct Ground {
    size: [u16; 2],
    grid: Grid,
    layout: Layout,
    walls: Arc<BTreeSet<[u16; 2]>>,
}

impl Ground {
    pub(super) fn new(size: [u16; 2]) -> Result<Self> {
        let mut grid = Grid::new(size[0].into(), size[1].into())?;
        grid.set_topology(Topology::Ortho8);
        Ok(Self { size, grid, layout: Layout::new(half(size) * -1.0, 1.0)?, walls: Arc::default() })
    }

    /// How many cells it has along x and along z.
    pub fn size(&self) -> [u16; 2] {
        self.size
    }

    /// The cells that are blocked.
    pub fn walls(&self) -> impl Iterator<Item = [u16; 2]> {
        self.walls.iter().copied()
    }

    pub(super) fn set_wall(&mut self, cell: [u16; 2], is_up: bool) -> Result<()> {
        self.grid.set_blocked(cell[0].into(), cell[1].into(), is_up)?;
        let walls = Arc::make_mut(&mut self.walls);
        _ = if is_up { walls.insert(cell) } else { walls.remove(&cell) };
        Ok(())
    }

    pub(super) fn centre_of(&self, [x, z]: [u16; 2]) -> Vec2 {
        Vec2::new(f64::from(x) + 0.5, f64::from(z) + 0.5) - half(self.size)
    }

    /// The nearest point inside the fence.
    pub(super) fn clamp(&self, point: Vec2) -> Vec2 {
        let most = half(self.size) - Vec2::new(0.5, 0.5);
        Vec2::new(point.x.clamp(-most.x, most.x), point.z.clamp(-most.z, most.z))
    }

    /// Whether no wall stands between two points.
    pub(super) fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.is_clear(from, to, 0.0)
    }

    /// Where a move ends, if it slides along walls. A fighter that a wall was put on may walk out of it.
    pub(super) fn slide(&self, from: Vec2, to: Vec2) -> Vec2 {
        let to = self.clamp(to);
        let Some(clearance) = [CLEARANCE, 0.0].into_iter().find(|&each| self.has_room(from, each)) else { return to };
        let ends = [to, Vec2::new(to.x, from.z), Vec2::new(from.x, to.z)];
        ends.into_iter().find(|&end| self.is_clear(from, end, clearance)).unwrap_or(from)
    }

    /// The corners of the way to a goal, and then the goal. It is empty if there is no way.
    pub(super) fn route(&mut self, subject: Subject, mut position: Vec2, goal: Goal) -> Vec<Vec2> {
        let mut corners = Vec::new();
        while !self.is_clear(position, goal.position, CLEARANCE) {
            match self.grid.steer(self.layout, &Traveller { subject, position, goal, tick: 0 }) {
                Ok(Steering::Moving { direction, .. }) => position = position + direction,
                Ok(Steering::Arrived) => break,
                Err(_) => return Vec::new(),
            }
            corners.push(position);
        }
        corners.push(goal.position);
        corners
    }

    fn has_room(&self, point: Vec2, clearance: f64) -> bool {
        let Vec2 { x, z } = point + half(self.size);
        let cells = |middle: f64| [middle - clearance, middle + clearance].map(|edge| edge.floor() as i32);
        cells(x).into_iter().all(|x| cells(z).into_iter().all(|z| self.grid.is_walkable(x, z)))
    }

    fn is_clear(&self, from: Vec2, to: Vec2, clearance: f64) -> bool {
        let strides = ((to - from).length() / STRIDE).ceil().max(1.0);
        let point = |stride: u32| from + (to - from) * (f64::from(stride) / strides);
        self.walls.is_empty() || (1..=strides as u32).all(|stride| self.has_room(point(stride), clearance))
    }
}

fn half([width, height]: [u16; 2]) -> Vec2 {
    Vec2::new(width.into(), height.into()) * 0.5
}

/// Straight where nothing is in the way, and otherwise over the grid. A fighter with no way waits for one.
impl Navigation for Ground {
    fn steer(&mut self, traveller: &Traveller) -> Result<Steering> {
        if self.is_clear(traveller.position, traveller.goal.position, CLEARANCE) {
            return Direct.steer(traveller);
        }
        let waiting = Steering::Moving { direction: Vec2::ZERO, fraction: 0.0 };
        Ok(self.grid.steer(self.layout, traveller).unwrap_or(waiting))
    }
}
