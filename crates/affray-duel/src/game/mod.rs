//! One step of a duel. [`Game`] is what the rules and content's code both run against.
//!
//! A handler's effects happen at once, and the events that they raise wait in `pending` until it ends. Modifiers of
//! damage, healing, reactions and variables run *inline*, and their events join those of the handler around them.

mod actions;
mod ask;
mod cards;
mod damage;
mod dice;
mod dispatch;
mod dormancy;
mod effects;
mod entities;
mod event;
mod explain;
mod extensions;
mod face;
mod listeners;
mod phases;
mod pricing;
pub(crate) mod query;
mod queue;
mod requests;
mod roster;
mod sampling;
mod sieve;
mod traits;

use std::sync::Arc;

use affray_core::effects::Listener;
use affray_core::{Asker, DefId, EntityId, Field, Flow, Seat, Step, Symbol, fail};
use affray_gts::{Args, Heap, Host, Program, Value};
use smallvec::SmallVec;

use crate::choice::{Action, TargetList};
use crate::rules::{Definition, Sort, Source, Space};
use crate::state::{Board, Character, Place, Side, State, Stats, World};
use crate::words::Native;
use crate::{Duel, symbol};
pub(crate) use cards::Placement;
pub(crate) use dormancy::{Dormancy, extension_bit};
pub(crate) use entities::{Creation, variable_topics};
pub(crate) use event::{Aim, Data, Event, EventId, Hit, Request, Selection, Slot, Subject, Via};
pub(crate) use face::Face;
pub(crate) use roster::Ear;
pub(crate) use traits::{Needs, Traits};

/// A few entities.
pub(crate) type Entities = SmallVec<[EntityId; 12]>;

/// The buffers that a duel's steps work in.
#[derive(Default)]
pub struct Scratch {
    heap: Heap,
    /// The constants that `heap` began as.
    constants: Option<Arc<Heap>>,
    /// Every event of the step.
    events: Vec<Event>,
    /// A stack of the events that handlers have raised and that have not been heard yet.
    pending: Vec<EventId>,
    listeners: Vec<Listener>,
    roster: roster::Roster,
    /// A stack of the triggers that the events under way go to, each with a key to sort them by.
    turns: Vec<(roster::Turn, u8)>,
    /// The skills that content, or a request, holds on to.
    vias: Vec<Via>,
    actions: Vec<Action>,
    words: Vec<u64>,
    tickets: Vec<sampling::Ticket>,

    pricers: Vec<pricing::Pricer>,
    sieves: sieve::Sieves,
    /// The events that dormant extensions have yet to hear. The board says how many of them stand.
    history: Vec<Event>,
}

impl Scratch {
    #[cold]
    fn adopt(&mut self, constants: &Arc<Heap>) {
        (self.heap, self.constants, self.sieves) =
            (Heap::clone(constants), Some(constants.clone()), Default::default());
    }
}

/// What is running.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frame {
    pub via: Via,
    /// `:e`
    pub event: Value,
    pub targets: TargetList,
    /// Whether events show their subjects as they were, and not as they are.
    pub is_past: bool,
    /// Whether it has used `:random` or `:randomSubset`, so that the cards it makes are secret.
    pub has_picked_at_random: bool,
    /// The state of an extension that is being changed, once it has been read.
    draft: Option<Value>,
    is_inline: bool,
    has_dealt_main_damage: bool,
    has_defeated: bool,
    /// Where the pending events start that have not been put in order yet.
    unsettled: u32,
}

pub(crate) struct Game<'r, 'a> {
    pub rules: &'r Duel,
    step: &'r mut Step<Duel>,
    asker: &'r mut Asker<'a, Duel>,
    pub frame: Frame,
    /// How many handlers are under way.
    depth: u32,
    /// Whether all that happens will be undone.
    is_trial: bool,
    /// Whether that is to find out what an action would cost.
    pub is_pricing: bool,
    /// What the pricers of the step's decision listen for.
    priced: pricing::Priced,
    /// How many entities the step has moved into play, within it or back to a hand.
    stagings: u32,
}

impl<'r> Host<'r> for Game<'r, '_> {
    type Native = Native;

    #[inline]
    fn program(&self) -> &'r Program<Native> {
        &self.rules.program
    }

    #[inline]
    fn heap(&mut self) -> &mut Heap {
        &mut self.step.scratch.heap
    }

    #[inline]
    fn native(&mut self, native: Native, args: &Args) -> Flow<Value> {
        native(self, args)
    }

    fn deferred(&mut self) -> Flow<Value> {
        self.extension_draft()
    }

    fn sift(&mut self, list: Value, test: Value) -> Flow<Option<Value>> {
        self.sift_definitions(list, test)
    }
}

impl<'r, 'a> Game<'r, 'a> {
    #[inline]
    pub fn new(rules: &'r Duel, step: &'r mut Step<Duel>, asker: &'r mut Asker<'a, Duel>) -> Self {
        let (scratch, constants) = (&mut step.scratch, rules.program.constants());
        if !scratch.constants.as_ref().is_some_and(|held| Arc::ptr_eq(held, constants)) {
            scratch.adopt(constants);
        }
        scratch.heap.reset();
        scratch.events.clear();
        scratch.pending.clear();
        scratch.turns.clear();
        scratch.vias.clear();
        Self {
            rules,
            step,
            asker,
            frame: Frame::default(),
            depth: 0,
            is_trial: false,
            is_pricing: false,
            priced: pricing::Priced::NONE,
            stagings: 0,
        }
    }

    /// Runs something for its result alone: whatever it changes, draws or raises is undone.
    #[inline(always)]
    fn trial<T>(&mut self, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let Step { world, scratch, trace } = &mut *self.step;
        let (mark, was_tracing) = (world.mark(), trace.switch(false));
        let lengths = (scratch.events.len(), scratch.pending.len(), scratch.turns.len());
        let outer = (self.frame, self.depth, std::mem::replace(&mut self.is_trial, true));
        let result = work(self);
        (self.frame, self.depth, self.is_trial) = outer;
        let Step { world, scratch, trace } = &mut *self.step;
        scratch.events.truncate(lengths.0);
        scratch.pending.truncate(lengths.1);
        scratch.turns.truncate(lengths.2);
        world.undo(mark);
        trace.switch(was_tracing);
        result
    }

    #[inline]
    pub fn state(&self) -> &State {
        self.step.world.state()
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.state().board
    }

    #[inline]
    pub fn field(&self) -> &Field {
        &self.state().field
    }

    #[inline]
    pub fn memory(&self) -> &Heap {
        &self.step.scratch.heap
    }

    #[inline]
    fn world(&mut self) -> &mut World {
        &mut self.step.world
    }

    #[inline]
    pub fn side(&self, seat: Seat) -> &Side {
        self.board().side(seat)
    }

    #[inline]
    pub fn side_mut(&mut self, seat: Seat) -> &mut Side {
        &mut self.world().board_mut().sides[seat.index() & 1]
    }

    #[inline]
    pub fn stats(&self, character: Character) -> &Stats {
        self.board().stats(character)
    }

    #[inline]
    fn stats_mut(&mut self, character: Character) -> &mut Stats {
        &mut self.side_mut(character.seat).stats[usize::from(character.slot)]
    }

    #[inline]
    pub fn definition_of(&self, entity: EntityId) -> &'r Definition {
        self.rules.definition(self.field().def(entity))
    }

    #[inline]
    pub fn place(&self, entity: EntityId) -> Place {
        Place::of(self.field(), entity)
    }

    /// The entity whose code is running.
    #[inline]
    pub fn me(&self) -> EntityId {
        self.frame.via.caller
    }

    /// The seat of the entity whose code is running.
    #[inline]
    pub fn my_seat(&self) -> Seat {
        self.place(self.me()).seat
    }

    /// The active character, or the first until one is chosen.
    #[inline]
    pub fn active(&self, seat: Seat) -> Character {
        self.board().at(seat, self.side(seat).active.unwrap_or(0))
    }

    #[inline]
    pub fn is_active(&self, character: Character) -> bool {
        self.board().active(character.seat) == Some(character)
    }

    /// The first thing on a node that has a tag, and is of a sort if one is given.
    #[inline]
    pub fn tagged(&self, node: EntityId, sort: Option<Sort>, tag: Symbol) -> Option<EntityId> {
        self.field().children(node).find(|&child| {
            let definition = self.definition_of(child);
            definition.tags.has(tag) && sort.is_none_or(|sort| sort == definition.details.sort)
        })
    }

    /// The first thing on a node that is an instance of the definition with an id.
    #[inline]
    pub fn with_id(&self, node: EntityId, id: u32) -> Option<EntityId> {
        self.field().children(node).find(|&child| self.definition_of(child).id == id)
    }

    #[inline]
    pub fn can_use_skills(&self, character: Character) -> bool {
        self.tagged(character.entity(), None, symbol::DISABLE_SKILL).is_none()
    }

    #[inline]
    pub fn lookup(&self, space: Space, id: u32) -> Flow<DefId> {
        let noun = || format!("{space:?}").to_lowercase();
        self.rules.find(space, id).map_or_else(|| fail(format!("no {} has the id {id}", noun())), Ok)
    }

    /// Draws a number below `bound`. It draws even if there is nothing to choose from, and then gives 0.
    #[inline]
    pub fn draw_below(&mut self, bound: usize) -> usize {
        self.world().board_mut().rng.roll_pick(bound)
    }

    /// What is known of the skill, card or handler that `via` is a run of.
    #[inline]
    pub fn source(&self, via: Via) -> Source {
        let definition = self.rules.definition(via.def);
        match via.slot {
            Slot::Skill(index) => definition.details.skills[usize::from(index)].source,
            Slot::Play => definition.details.play.as_ref().map(|play| play.source).unwrap_or_default(),
            Slot::Trigger(index) => definition.triggers[usize::from(index)].hook.source,
            Slot::Reaction(reaction) => {
                Source { id: reaction.number().into(), span: definition.span, ..Source::default() }
            }
        }
    }
}
