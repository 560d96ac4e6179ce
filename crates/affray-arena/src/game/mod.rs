//! One call's work on an arena. [`Game`] is what the rules and content's code both run against.
//!
//! As in a duel, a handler's effects happen at once and its events wait until it ends; modifiers of damage run inline.

mod attributes;
mod damage;
mod events;
mod explain;
mod inherit;
mod projectiles;
mod runs;
mod statuses;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use affray_core::effects::Listener;
use affray_core::{EntityId, Flow, Stop, Trace};
use affray_gts::{Args, Heap, Host, Program, Value};

use crate::api::{Advance, Settings};
use crate::rules::{Definition, Rules};
use crate::space::Space;
use crate::state::{Board, Body, State};
use crate::words::Native;
use crate::{Error, FighterId, Happening, Nanos, Sight, Subject};
pub(crate) use attributes::{base_value, bounds, current_value};
pub(crate) use events::{Blow, Data, Event};
pub(crate) use inherit::successor;
pub(crate) use runs::refusal;
pub(crate) use statuses::{has_tag, variable};

/// The buffers that calls work in, and what the last call left to be read.
#[derive(Default)]
pub(crate) struct Scratch {
    /// It is cloned from the constants when a handler first runs.
    heap: Option<Heap>,
    pub events: Vec<Event>,
    /// A stack of the events that have been raised and not heard yet.
    pending: Vec<u32>,
    listeners: Vec<Listener>,
    /// The entities whose time has come in this step, by time, subject and arrival.
    due: BinaryHeap<Reverse<(Nanos, Subject, u64, EntityId)>>,
    /// Why a native rule stopped the call.
    pub error: Option<Error>,
    pub happenings: Vec<Happening>,
    pub trace: Trace,
    pub sights: Vec<Sight>,
    pub advances: Vec<Advance>,
    pub space: Space,
    pub found: Vec<FighterId>,
    /// The bodies before the last frame, and the ranks that arrived in it.
    pub previous: Vec<Body>,
    pub arrived: Vec<u32>,
}

/// What is running.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    pub me: EntityId,
    /// The event's position among those of the call.
    pub event: u32,
}

pub(crate) struct Game<'r> {
    pub rules: &'r Rules,
    pub state: &'r mut State,
    pub scratch: &'r mut Scratch,
    settings: &'r Settings,
    pub frame: Frame,
    /// How many handlers are under way.
    depth: u32,
    /// Where the clock is going, while time passes for entities.
    until: Option<Nanos>,
}

impl<'r> Host<'r> for Game<'r> {
    type Native = Native;

    #[inline]
    fn program(&self) -> &'r Program<Native> {
        &self.rules.program
    }

    #[inline]
    fn heap(&mut self) -> &mut Heap {
        self.scratch.heap.get_or_insert_with(|| first_heap(self.rules.program.constants()))
    }

    #[inline]
    fn native(&mut self, native: Native, args: &Args) -> Flow<Value> {
        native(self, args)
    }
}

#[cold]
fn first_heap(constants: &Arc<Heap>) -> Heap {
    Heap::clone(constants)
}

impl<'r> Game<'r> {
    #[inline]
    pub fn new(rules: &'r Rules, state: &'r mut State, scratch: &'r mut Scratch, settings: &'r Settings) -> Self {
        scratch.happenings.clear();
        Self { rules, state, scratch, settings, frame: Frame::default(), depth: 0, until: None }
    }

    /// Forgets what a call that failed had under way.
    #[cold]
    pub fn abandon(self) {
        let scratch = self.scratch;
        scratch.events.clear();
        scratch.pending.clear();
        scratch.listeners.clear();
        scratch.due.clear();
        scratch.trace.close_all();
        scratch.happenings.clear();
        scratch.space.invalidate();
        self.state.roll_back();
    }

    /// Ends the call with an error that is no fault of content's.
    #[cold]
    pub fn refuse(&mut self, error: Error) -> Stop {
        self.scratch.error = Some(error);
        Stop::asked()
    }

    #[inline]
    pub fn board_mut(&mut self) -> &mut Board {
        self.state.world.board_mut()
    }

    #[inline]
    pub fn definition_of(&self, entity: EntityId) -> &'r Definition {
        self.rules.definition(self.state.field().def(entity))
    }

    /// The fighter that an entity is on, or was on until it left.
    #[inline]
    pub fn master(&self, entity: EntityId) -> FighterId {
        self.state.tenures[entity.index()].fighter
    }

    #[inline]
    pub fn report(&mut self, happening: Happening) {
        self.scratch.happenings.push(happening);
        if self.is_tracing() {
            self.note_happening();
        }
    }
}
