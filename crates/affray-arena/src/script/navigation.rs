//! Grids, and the providers that a runtime can hold.

use std::cell::RefCell;
use std::rc::Rc;

use super::argument::{choice, natural, parameter_types};
use super::method::methods;
use super::reply::{done, plain};
use super::{Argument, Charge, Fields, Host, Meter, Method, Object, Value};
use crate::navigation::{Grid, Layout, Navigation, Steering, Topology, Traveller};
use crate::{Arena, Error, ErrorKind, Nanos, Plan, Result, Vec2};

/// A script's [`Grid`], which its providers share. No script runs while it is borrowed.
#[derive(Clone)]
pub struct Pathfinder {
    grid: RefCell<Grid>,
    charge: Charge,
}

impl Pathfinder {
    pub(super) fn new(grid: Grid, meter: &Meter) -> Self {
        Self { charge: meter.charge(size_of::<Self>() + grid.heap_bytes()), grid: RefCell::new(grid) }
    }

    /// Uses the grid, which may grow by an edit or a search.
    pub(super) fn with_grid<T>(&self, work: impl FnOnce(&mut Grid) -> T) -> T {
        let mut grid = self.grid.borrow_mut();
        let result = work(&mut grid);
        self.charge.set(size_of::<Self>() + grid.heap_bytes());
        result
    }
}

pub(super) const PATHFINDER_METHODS: &[Method] = methods! { Pathfinder(pathfinder), _ =>
    /// Blocks a cell, or opens it at a cost of 1.
    fn setBlocked(x: i64, y: i64, blocked: bool) {
        pathfinder.with_grid(|grid| grid.set_blocked(natural(x, "x")?, natural(y, "y")?, blocked))?;
        done()
    }

    /// Sets the cost of entering a cell. Zero or less blocks it.
    fn setCellCost(x: i64, y: i64, cost: f64) {
        pathfinder.with_grid(|grid| grid.set_cell_cost(natural(x, "x")?, natural(y, "y")?, cost))?;
        done()
    }

    /// Chooses between `ortho4` and `ortho8`, which adds diagonal moves.
    fn setTopology(topology: &str) {
        let topology = choice(topology, "topology", &[("ortho4", Topology::Ortho4), ("ortho8", Topology::Ortho8)])?;
        pathfinder.with_grid(|grid| grid.set_topology(topology));
        done()
    }

    /// Says whether a cell is on the grid and not blocked.
    #[plain]
    fn isWalkable(x: i64, y: i64) {
        plain(matches!((x.try_into(), y.try_into()), (Ok(x), Ok(y)) if pathfinder.grid.borrow().is_walkable(x, y)))
    }
};

/// A way to steer fighters that have a goal.
#[derive(Clone)]
pub struct Provider(pub(super) Way);

#[derive(Clone)]
pub(super) enum Way {
    Direct,
    Grid(Rc<Pathfinder>, Layout),
    /// The function that the host keeps.
    Function,
    Native(Rc<PlanFrame>),
}

/// [`Arena::plan`] with a provider in the host's own language, which is compiled into its loop.
pub(super) type PlanFrame = dyn Fn(&Arena, u64, Nanos) -> Result<Plan>;

parameter_types! { 'a;
    &'a Rc<Pathfinder>: Pathfinder { Argument::Object(Object::Pathfinder(pathfinder)) => pathfinder }
    Provider: Provider {
        Argument::Object(Object::Provider(provider)) => provider.clone(),
        Argument::Function => Provider(Way::Function),
    }
}

impl Provider {
    pub(super) const DIRECT: Self = Self(Way::Direct);

    pub(super) fn over(pathfinder: Rc<Pathfinder>, layout: Layout) -> Self {
        Self(Way::Grid(pathfinder, layout))
    }

    pub(super) fn fork(&self, grids: &mut GridCopies) -> Self {
        match &self.0 {
            Way::Grid(pathfinder, layout) => Self::over(grids.of(pathfinder), *layout),
            Way::Direct | Way::Function | Way::Native(_) => self.clone(),
        }
    }
}

/// The copies that a fork has made of grids, beside their originals.
#[derive(Default)]
pub(super) struct GridCopies(rustc_hash::FxHashMap<*const Pathfinder, Rc<Pathfinder>>);

impl GridCopies {
    pub fn of(&mut self, original: &Rc<Pathfinder>) -> Rc<Pathfinder> {
        self.0.entry(Rc::as_ptr(original)).or_insert_with(|| Rc::new(Pathfinder::clone(original))).clone()
    }
}

/// Navigation by a closure.
pub(super) struct Steer<F: FnMut(&Traveller) -> Result<Steering>>(pub F);

impl<F: FnMut(&Traveller) -> Result<Steering>> Navigation for Steer<F> {
    #[inline]
    fn steer(&mut self, traveller: &Traveller) -> Result<Steering> {
        self.0(traveller)
    }
}

/// Asks the script's function which way a fighter should go.
pub(super) fn ask_function(host: &mut dyn Host, state: &dyn Value, traveller: &Traveller) -> Result<Steering> {
    let failure = |kind, message: String| Error::new(kind, traveller.subject.to_string(), message);
    match host.call_function(&[state, &traveller.goal, &traveller.tick]) {
        Ok([Argument::Record(answer), _]) => read_steering(&*answer).map_err(|error| error.at("steering")),
        Ok([Argument::Nothing, Argument::Text(reason)]) => {
            Err(failure(ErrorKind::Failed, format!("the navigation provider failed: {reason}")))
        }
        Ok([other, _]) => {
            let message =
                format!("a provider gives a table or the reason why it failed, but this gave {}", other.description());
            Err(Error::invalid("steering", message))
        }
        Err(raised) => Err(failure(ErrorKind::CallbackFailure, format!("the navigation provider raised: {raised}"))),
    }
}

/// The arena checks the numbers' ranges, as it does for any provider.
fn read_steering(answer: &dyn Fields) -> Result<Steering> {
    if choice(answer.field("phase").read("phase")?, "phase", &[("moving", false), ("arrived", true)])? {
        return Ok(Steering::Arrived);
    }
    let direction = match answer.field("direction").read::<Option<&dyn Fields>>("direction")? {
        Some(vector) => Vec2::new(vector.field("x").read("direction.x")?, vector.field("z").read("direction.z")?),
        None => Vec2::ZERO,
    };
    let fraction = answer.field("speedFraction").read::<Option<f64>>("speedFraction")?.unwrap_or(1.0);
    Ok(Steering::Moving { direction, fraction })
}
