//! A game while a step runs: everything that a skill can see and do.

mod aim;
mod armor;
mod ask;
mod attempt;
mod cards;
mod death;
mod dispatch;
mod effect;
mod entities;
mod events;
mod explain;
mod health;
mod judge;
mod legality;
mod listing;
mod marks;
mod modifiers;
mod moves;
mod objects;
mod occasions;
mod players;
mod redeal;
mod requests;
mod select;
mod skills;
mod staging;
mod turns;
mod uses;

use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Arc;

use affray_core::effects::Listener;
use affray_core::{DefId, Flow, SplitMix, Step, Symbol, Trace, fail};
use affray_gts::Value;
pub(crate) use ask::Answers;
pub use ask::Asking;
pub use attempt::Attempt;
pub use cards::Place;
pub(crate) use death::game_rule;
pub use dispatch::Ending;
pub(crate) use entities::{ZONES, zone};
pub(crate) use listing::list_global_skills;
pub use marks::Counted;
pub use moves::Transfer;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
pub use staging::{Picker, Staging};

use crate::content::ScriptScratch;
use crate::data::{Event, NIL, Player, ROOM, Slot, Store, Stored};
use crate::{Board, Callback, Code, Pattern, Table};

/// How deep skills may set each other off.
const MAX_DEPTH: u32 = 120;

/// The ids of some cards.
pub type Ids = SmallVec<[i32; 8]>;
/// Some players.
pub type Players = SmallVec<[Player; 8]>;

/// What a thread keeps from step to step. None of it shows in a result.
#[derive(Default)]
pub struct Scratch {
    /// The rules that the rest is for.
    owner: Option<Arc<()>>,
    listeners: Vec<Listener>,
    patterns: FxHashMap<Box<str>, Rc<Pattern>>,
    named_patterns: FxHashMap<Symbol, Rc<Pattern>>,
    pub(crate) scripts: ScriptScratch,
}

/// A game while a step runs. It dereferences to its [`Store`].
pub struct Game<'r> {
    /// The content.
    pub rules: &'r Table,
    pub(crate) step: &'r mut Step<Table>,
    /// With none, this is a rehearsal, and players answer from their [replies](Player::replies).
    answers: Option<&'r mut dyn Answers>,
    event: Event,
    last_event: i32,
    /// The id after which this step counts as endless.
    event_limit: i32,
    depth: u32,
    /// How many open events hold a host's closure. The step cannot end while one does.
    open_closures: u32,
    is_testing_validity: bool,
    /// Whose options were last worked out.
    chooser: Option<Player>,
}

impl Deref for Game<'_> {
    type Target = Store;

    #[inline]
    fn deref(&self) -> &Store {
        &self.step.world.state().store
    }
}

impl DerefMut for Game<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Store {
        self.step.world.store_mut()
    }
}

impl<'r> Game<'r> {
    /// Does some work on the state of a step.
    pub(crate) fn run<T>(
        rules: &'r Table,
        step: &'r mut Step<Table>,
        answers: Option<&'r mut dyn Answers>,
        work: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        if !step.scratch.owner.as_ref().is_some_and(|owner| Arc::ptr_eq(owner, &rules.identity)) {
            step.scratch = Scratch { owner: Some(rules.identity.clone()), ..Scratch::default() };
        }
        step.scratch.listeners.clear();
        let state = step.world.state();
        let (event, last_event) = (state.store.get(ROOM.event()).expect("a game is an event"), state.board.last_event);
        let event_limit = events::limit_after(last_event);
        let (depth, open_closures, is_testing_validity) = (0, 0, false);
        let mut game = Self {
            rules,
            step,
            answers,
            event,
            last_event,
            event_limit,
            depth,
            open_closures,
            is_testing_validity,
            chooser: None,
        };
        game.begin_scripts();
        let result = work(&mut game);
        game.set(ROOM.event(), game.event);
        game.board_mut().last_event = game.last_event;
        let ended = rules.host.as_ref().map_or(Ok(()), |host| host.end_step(&mut game));
        ended.and(result)
    }

    /// A field.
    #[inline]
    pub fn get<T: Stored>(&self, slot: Slot<T>) -> T {
        Store::get(self, slot)
    }

    /// Sets a field.
    #[inline]
    pub fn set<T: Stored>(&mut self, slot: Slot<T>, value: impl Into<T>) {
        Store::set(self, slot, value);
    }

    /// Adds to a field.
    #[inline]
    pub fn add(&mut self, slot: Slot<i32>, amount: i32) {
        self.set(slot, self.get(slot).saturating_add(amount));
    }

    /// Copies one field to another, nothing included.
    #[inline]
    pub fn copy<T: Stored>(&mut self, from: Slot<T>, to: Slot<T>) {
        self.set(to.raw(), self.get(from.raw()));
    }

    /// A field that must hold something, which a fault calls `what`.
    #[inline]
    pub fn need<T>(&self, slot: Slot<Option<T>>, what: &str) -> Flow<T>
    where
        Option<T>: Stored,
    {
        self.get(slot).map_or_else(|| missing(what), Ok)
    }

    /// The figures that are no object's.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.step.world.state().board
    }

    #[inline]
    fn board_mut(&mut self) -> &mut Board {
        self.step.world.board_mut()
    }

    /// The game's generator.
    #[inline]
    pub fn rng(&mut self) -> &mut SplitMix {
        &mut self.board_mut().rng
    }

    /// Where the step explains itself.
    #[inline]
    pub fn trace(&mut self) -> &mut Trace {
        &mut self.step.trace
    }

    /// The text of a symbol.
    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        self.rules.text(self, symbol)
    }

    /// Runs a skill's code. Where there is none, the result is nothing.
    #[inline]
    pub fn call(&mut self, code: Code, skill: DefId, arguments: &[Value]) -> Flow<Value> {
        match code {
            Code::None => Ok(NIL),
            Code::Const(value) => Ok(value),
            _ => self.enter(code, skill, arguments),
        }
    }

    /// Runs one of a skill's callbacks, if it has it.
    #[inline]
    pub fn call_back(&mut self, skill: DefId, callback: Callback, arguments: &[Value]) -> Flow<Option<Value>> {
        let code = self.rules.skill(skill).code(callback);
        code.is_some().then(|| self.call(code, skill, arguments)).transpose()
    }

    /// Runs a function that the host has handed to the game.
    pub fn call_function(&mut self, function: Value, arguments: &[Value]) -> Flow<Value> {
        let Some(host) = &self.rules.host else { return fail("there is no host to run a function") };
        host.call_function(self, function, arguments)
    }

    fn enter(&mut self, code: Code, skill: DefId, arguments: &[Value]) -> Flow<Value> {
        let rules = self.rules;
        self.depth += 1;
        let result = match (code, &rules.host) {
            _ if self.depth > MAX_DEPTH => {
                fail(format!("skills set each other off more than {MAX_DEPTH} deep, so they may never end"))
            }
            (Code::Script(script), _) => self.run_script(script, skill, arguments),
            (Code::Hosted(code), Some(host)) => host.call(self, code, skill, arguments),
            (Code::Rule(rule), _) => rule(self, arguments),
            _ => fail("this skill's host was not linked"),
        };
        self.depth -= 1;
        result.map_err(|stop| stop.within(|| rules.definition(skill).name.clone()))
    }
}

#[cold]
fn missing<T>(what: &str) -> Flow<T> {
    fail(format!("{what} is missing"))
}
