//! What a compiled host calls on its hot path, with no argument to convert and no Result to build.

use std::rc::Rc;

use super::Runtime;
use crate::navigation::{Grid, Layout, Steering, Traveller};
use crate::script::json::NoFunctions;
use crate::script::navigation::{Steer, Way};
use crate::script::{Pathfinder, Provider};
use crate::{Arena, Error, ErrorKind, FighterId, Nanos, Plan, Result, Shape};

impl Runtime {
    /// Has a function steer the fighters that have a goal. It may [read](Self::read) the runtime.
    ///
    /// # Errors
    /// From within a provider.
    pub fn steer_by(&self, steer: impl Fn(&Traveller) -> Result<Steering> + 'static) -> Result<()> {
        let plan = move |arena: &Arena, tick, step| arena.plan(tick, step, &mut Steer(&steer));
        self.set_provider(Some(Provider(Way::Native(Rc::new(plan)))), &mut NoFunctions).map(drop)
    }

    /// Has them follow the cheapest routes of a grid.
    ///
    /// # Errors
    /// From within a provider.
    pub fn steer_over(&self, grid: Grid, layout: Layout) -> Result<()> {
        let pathfinder = Rc::new(Pathfinder::new(grid, self.charge.meter()));
        self.set_provider(Some(Provider::over(pathfinder, layout)), &mut NoFunctions).map(drop)
    }

    /// Has them head straight for their goals, as they do at first.
    ///
    /// # Errors
    /// From within a provider.
    pub fn steer_directly(&self) -> Result<()> {
        self.set_provider(Some(Provider::DIRECT), &mut NoFunctions).map(drop)
    }

    /// Edits the provider's grid.
    ///
    /// # Errors
    /// If the provider has none, or the edit fails.
    pub fn edit_grid(&self, edit: impl FnOnce(&mut Grid) -> Result<()>) -> Result<()> {
        match &*self.provider.borrow() {
            Some(Provider(Way::Grid(pathfinder, _))) => pathfinder.with_grid(edit),
            _ => Err(Error::new(ErrorKind::Unsupported, "navigation", "the navigation provider has no grid")),
        }
    }

    /// Asks the provider about a frame, for [`Arena::advance_planned`].
    ///
    /// # Errors
    /// As for [`Arena::plan`], from within a provider, or if that is a script's function.
    #[inline]
    pub fn plan_frame(&self, tick: u64, step: Nanos) -> Result<Plan> {
        self.plan(tick, step, &mut NoFunctions)
    }

    /// Replaces `found` with the fighters in a shape. Unlike the arena's own search, it works within a provider.
    ///
    /// # Errors
    /// While the arena is being changed.
    pub fn find(&self, shape: &Shape, found: &mut Vec<FighterId>) -> Result<()> {
        match self.write() {
            Ok(mut arena) => arena.fighters_in(shape).clone_into(found),
            Err(_) => _ = self.borrowed_space.borrow_mut().find(&self.read()?.state, shape, found),
        }
        Ok(())
    }
}
