//! Gives each step a Lua machine from those that its thread keeps.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use affray_core::{DefId, Flow, Stop};
use affray_table::data::Value;
use affray_table::{Game, SkillHost, Table};

use super::Problem;
use super::bridge::Callee;
use super::machine::{Machine, Recipe};

struct Kept {
    recipe: Weak<Recipe>,
    /// The address of the game whose step is using it, or 0. A bot may play forks while a step waits for its answer.
    game: usize,
    machine: Rc<Machine>,
}

thread_local! {
    static MACHINES: RefCell<Vec<Kept>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Host {
    pub recipe: Arc<Recipe>,
}

fn address(game: &Game<'_>) -> usize {
    std::ptr::from_ref(game).addr()
}

impl Host {
    pub fn keep(&self, machine: Machine) {
        MACHINES.with_borrow_mut(|machines| {
            machines.retain(|kept| kept.recipe.strong_count() > 0);
            machines.push(Kept { recipe: Arc::downgrade(&self.recipe), game: 0, machine: Rc::new(machine) });
        });
    }

    /// The machine that one game, or none, is using. From now on `next` is.
    #[inline]
    fn hand_over(&self, game: usize, next: usize) -> Option<Rc<Machine>> {
        MACHINES.with_borrow_mut(|machines| {
            let kept = machines
                .iter_mut()
                .find(|kept| kept.game == game && kept.recipe.as_ptr() == Arc::as_ptr(&self.recipe))?;
            kept.game = next;
            Some(kept.machine.clone())
        })
    }

    fn claim(&self, table: &Table, game: usize) -> Result<Rc<Machine>, Problem> {
        loop {
            if let Some(machine) = self.hand_over(0, game) {
                return Ok(machine);
            }
            let machine = Machine::start(&self.recipe, false)?;
            machine.seal(table)?;
            self.keep(machine);
        }
    }

    pub fn with_idle_machine<T>(
        &self,
        table: &Table,
        work: impl FnOnce(&Machine) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        work(&*self.claim(table, 0)?)
    }

    #[inline]
    fn machine(&self, game: &mut Game<'_>) -> Flow<Rc<Machine>> {
        if let Some(machine) = self.hand_over(address(game), address(game)) {
            return Ok(machine);
        }
        let machine = self.claim(game.rules, address(game)).map_err(|problem| Stop::fault(problem.to_string()))?;
        machine.begin_step(game).map(|()| machine)
    }

    pub fn run_test(&self, game: &mut Game<'_>, index: usize) -> Flow {
        self.machine(game)?.bridge.call(game, Callee::Prelude("run_test"), &[(index + 1).into()]).map(drop)
    }
}

impl SkillHost for Host {
    fn call(&self, game: &mut Game<'_>, code: u32, skill: DefId, arguments: &[Value]) -> Flow<Value> {
        let result = self.machine(game)?.bridge.call(game, Callee::Code(code, skill), arguments);
        // Where Lua knows no line, the skill's own is the nearest.
        result
            .map_err(|stop| game.rules.skill(skill).location.iter().fold(stop, |stop, place| stop.at(|| place.clone())))
    }

    fn call_function(&self, game: &mut Game<'_>, function: Value, arguments: &[Value]) -> Flow<Value> {
        self.machine(game)?.bridge.call(game, Callee::Function(function), arguments)
    }

    fn end_step(&self, game: &mut Game<'_>) -> Flow {
        self.hand_over(address(game), 0).map_or(Ok(()), |machine| machine.end_step(game))
    }
}
