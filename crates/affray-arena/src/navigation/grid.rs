//! The grid that a game edits, and steering over it.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::cell::{Cell, MAX_SIDE};
use super::escape::way_out;
use super::planner::Planner;
use super::terrain::{BLOCKED, PLAIN, Terrain};
use super::{Layout, Navigation, Steering, Topology, Traveller};
use crate::error::require;
use crate::{Error, ErrorKind, Result, Vec2};

/// A map of square cells, each blocked or with a cost to enter, that steers fighters along cheapest routes.
///
/// It keeps its searches, but they never show: from an open cell, the next one depends only on the map, that cell and
/// the goal's. A clone takes constant time. When a grid is dropped, a clone of it takes over the searches, so that
/// restoring a snapshot does not plan every route again.
///
/// ```
/// use affray_arena::navigation::{Goal, Grid, Layout, Steering, Traveller};
/// use affray_arena::{Subject, Vec2};
///
/// let mut grid = Grid::new(3, 2)?;
/// grid.set_blocked(1, 0, true)?;
/// let goal = Goal { position: Vec2::new(2.5, 0.5), radius: 0.1 };
/// let traveller = Traveller { subject: Subject(1), position: Vec2::new(0.5, 0.5), goal, tick: 0 };
/// let steering = grid.steer(Layout::new(Vec2::ZERO, 1.0)?, &traveller)?;
/// assert_eq!(steering, Steering::Moving { direction: Vec2::new(0.0, 1.0), fraction: 1.0 });
/// # Ok::<(), affray_arena::Error>(())
/// ```
pub struct Grid {
    terrain: Terrain,
    /// None until the grid first steers.
    planner: Option<Box<Planner>>,
    /// Shared by a grid and its clones. Steering takes no lock, because a planner in use has one owner.
    bequest: Arc<Mutex<Option<Bequest>>>,
}

/// The planner of a dropped grid, and the terrain that it knew.
struct Bequest {
    planner: Box<Planner>,
    terrain: Terrain,
}

impl Grid {
    /// A four-way grid whose cells all cost 1. Each side is from 1 to 4,096 cells.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        require((1..=MAX_SIDE).contains(&width), "width", "a grid is from 1 to 4096 cells wide")?;
        require((1..=MAX_SIDE).contains(&height), "height", "a grid is from 1 to 4096 cells high")?;
        Ok(Self { terrain: Terrain::new(width, height), planner: None, bequest: Arc::default() })
    }

    /// Blocks a cell, or opens it at a cost of 1. A cell outside the grid is refused.
    pub fn set_blocked(&mut self, x: i32, y: i32, blocked: bool) -> Result<()> {
        self.set_cell_cost(x, y, if blocked { BLOCKED } else { PLAIN })
    }

    /// Sets the finite cost of entering a cell. Zero or less blocks it. A cell outside the grid is refused.
    pub fn set_cell_cost(&mut self, x: i32, y: i32, cost: f64) -> Result<()> {
        let (cell, last) = (Cell { x, y }, self.terrain.bounds().max);
        require((0..=last.x).contains(&x), "x", "the cell is outside the grid")?;
        require((0..=last.y).contains(&y), "y", "the cell is outside the grid")?;
        require(cost.is_finite(), "cost", "a cell's cost is a finite number")?;
        if self.terrain.set_cost(cell, if cost > 0.0 { cost } else { BLOCKED })
            && let Some(planner) = &mut self.planner
        {
            planner.note_change([cell]);
        }
        Ok(())
    }

    /// Chooses which moves there are.
    pub fn set_topology(&mut self, topology: Topology) {
        self.terrain.topology = topology;
        if let Some(planner) = &mut self.planner {
            planner.note_change([]);
        }
    }

    /// Whether a cell is inside the grid and not blocked.
    pub fn is_walkable(&self, x: i32, y: i32) -> bool {
        self.terrain.is_open(Cell { x, y })
    }

    /// About how much memory the map and its searches take, in constant time.
    pub fn heap_bytes(&self) -> usize {
        self.terrain.heap_bytes() + self.planner.as_ref().map_or(0, |planner| planner.heap_bytes())
    }

    /// A hash of the size, the topology and the costs, in constant time. It is the same on every platform.
    pub fn checksum(&self) -> u64 {
        self.terrain.checksum()
    }

    /// Aims a fighter at the centre of the next cell of a cheapest route, or at its goal once in the goal's cell.
    /// One that is in a blocked cell or off the grid is aimed back at open ground from which it can reach its goal.
    ///
    /// Fails at the subject: with [`ErrorKind::NotFound`] if there is no route, and with
    /// [`ErrorKind::InvalidArgument`] if a cell's coordinates are beyond `i32`.
    #[inline(always)]
    pub fn steer(&mut self, layout: Layout, traveller: &Traveller) -> Result<Steering> {
        match self.known_aim(layout, traveller) {
            Some(aim) => Ok(Steering::Moving { direction: aim - traveller.position, fraction: 1.0 }),
            None => self.work_out_steering(layout, traveller),
        }
    }

    /// The usual case, kept small: a fighter that is plainly not there yet, on a route that is known.
    #[inline(always)]
    fn known_aim(&mut self, layout: Layout, Traveller { position, goal, .. }: &Traveller) -> Option<Vec2> {
        let (from, to) = (layout.near_cell_at(*position)?, layout.near_cell_at(goal.position)?);
        let left = goal.position - *position;
        let is_far = (left.x.abs() > goal.radius) | (left.z.abs() > goal.radius);
        let step = self.planner.as_mut().filter(|_| is_far && from != to)?.known_step(from, to)?;
        Some(layout.centre(from.after(step)))
    }

    #[inline(never)]
    fn work_out_steering(&mut self, layout: Layout, traveller: &Traveller) -> Result<Steering> {
        if traveller.is_there() {
            return Ok(Steering::Arrived);
        }
        let (Some(from), Some(goal)) = (layout.cell_at(traveller.position), layout.cell_at(traveller.goal.position))
        else {
            return Err(refusal(
                ErrorKind::InvalidArgument,
                traveller,
                "the fighter or its goal is too far from the grid",
            ));
        };
        let aim = if from == goal {
            self.terrain.is_open(goal).then_some(traveller.goal.position)
        } else {
            let terrain = &self.terrain;
            let planner = self.planner.get_or_insert_with(|| inherit(&self.bequest, terrain));
            let next = match planner.first_step(terrain, from, goal) {
                Some(step) => Some(from.after(step)),
                None if terrain.is_open(from) || !terrain.is_open(goal) => None,
                None => way_out(terrain, layout, from, traveller.position, |exit| {
                    exit == goal || planner.first_step(terrain, exit, goal).is_some()
                }),
            };
            next.map(|cell| layout.centre(cell))
        };
        aim.map(|aim| Steering::Moving { direction: aim - traveller.position, fraction: 1.0 })
            .ok_or_else(|| refusal(ErrorKind::NotFound, traveller, "no route leads to the fighter's goal"))
    }
}

#[cold]
fn refusal(kind: ErrorKind, traveller: &Traveller, message: &'static str) -> Error {
    Error::new(kind, traveller.subject.to_string(), message)
}

#[cold]
fn inherit(bequest: &Mutex<Option<Bequest>>, terrain: &Terrain) -> Box<Planner> {
    let Some(mut bequest) = bequest.lock().ok().and_then(|mut bequest| bequest.take()) else {
        return Box::default();
    };
    bequest.planner.note_change(terrain.differences(&bequest.terrain));
    bequest.planner
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        Self { terrain: self.terrain.clone(), planner: None, bequest: Arc::clone(&self.bequest) }
    }
}

impl Drop for Grid {
    fn drop(&mut self) {
        if let Some(planner) = self.planner.take()
            && let Ok(mut bequest) = self.bequest.lock()
        {
            *bequest = Some(Bequest { planner, terrain: self.terrain.clone() });
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.terrain.bounds().max;
        f.debug_struct("Grid")
            .field("width", &(last.x + 1))
            .field("height", &(last.y + 1))
            .field("topology", &self.terrain.topology)
            .finish_non_exhaustive()
    }
}

/// Steers fighters over a grid.
#[derive(Clone, Debug)]
pub struct GridNavigation {
    /// The map. An edit counts on the next step.
    pub grid: Grid,
    /// Where the map lies in the world.
    pub layout: Layout,
}

impl Navigation for GridNavigation {
    #[inline(always)]
    fn steer(&mut self, traveller: &Traveller) -> Result<Steering> {
        self.grid.steer(self.layout, traveller)
    }
}
