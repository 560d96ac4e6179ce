//! A game's compiled content, as a ruleset.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;

use affray_core::effects::Listener;
use affray_core::{
    Asker, Battle, DefId, EntityId, Flow, Outcome, Refusal, Report, Ruleset, Seat, Secrets, Severity, SplitMix,
    StateOf, Step, Topics, World, fail,
};
use affray_gts::{Caption, Compiled, Dialect, Glossary, Heap, Program};

use super::content::{Definition, Definitions, Sort};
use super::event::Raising;
use super::{Game, Native, Play, Setup, SetupError, Skill, View};
use crate::save::Content;
use crate::{LoadError, Packs};

/// The most seats that a game can have.
pub const MAX_SEATS: usize = 8;

/// A game's compiled content. Battles share it in an `Arc`.
#[derive(Debug)]
pub struct Rules<G: Game> {
    pub(super) program: Program<Native<G>>,
    pub(super) hears: Vec<Topics>,
    definitions: Vec<Definition<G>>,
    ids: HashMap<u32, DefId>,
    glossary: Glossary,
    warnings: Report,
    content: Content<String>,
}

/// The fixed-size part of a game's state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board<G> {
    /// The game's own figures.
    pub game: G,
    pub(super) rng: SplitMix,
    pub(super) seats: u8,
    pub(super) characters: [DefId; MAX_SEATS],
    pub(super) health: [u16; MAX_SEATS],
    pub(super) has_begun: bool,
    pub(super) outcome: Option<Outcome>,
}

impl<G> Board<G> {
    /// Every seat.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<G> {
        (0..self.seats).map(Seat)
    }

    /// The health of the character at a seat. At 0 it is out of the game.
    pub fn health(&self, seat: Seat) -> u16 {
        self.health[seat.index()]
    }
}

/// The zone of a seat's skills and statuses.
pub(super) fn held_by(seat: Seat) -> EntityId {
    EntityId(1 + 2 * u32::from(seat.0))
}

/// The zone in which those that a seat has lost wait for the step to end.
pub(super) fn lost_by(seat: Seat) -> EntityId {
    EntityId(2 + 2 * u32::from(seat.0))
}

/// The seat whose zone this is.
pub(super) fn owner(zone: EntityId) -> Seat {
    Seat(((zone.0 - 1) / 2) as u8)
}

/// The buffers that a game's steps work in.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(super) heap: Heap,
    /// What the heap began as a clone of. A thread may run several games' content in turn.
    constants: Option<Arc<Heap>>,
    pub(super) listeners: Vec<Listener>,
    pub(super) events: Vec<Raising>,
    /// The events that wait to be heard.
    pub(super) pending: Vec<usize>,
}

impl Scratch {
    fn reset(&mut self, constants: &Arc<Heap>) {
        if !self.constants.as_ref().is_some_and(|earlier| Arc::ptr_eq(earlier, constants)) {
            (self.heap, self.constants) = (Heap::clone(constants), Some(constants.clone()));
        }
        self.heap.reset();
        self.listeners.clear();
        self.events.clear();
        self.pending.clear();
    }
}

impl<G: Game> Rules<G> {
    /// Checks and compiles packs, which [`Packs::read_own`] or [`Packs::of`] gives.
    ///
    /// # Errors
    /// With every error and warning, if there is an error.
    pub fn compile(packs: &Packs) -> Result<Self, LoadError> {
        let mut read = Definitions::<G>::default();
        let Compiled { program, report: warnings } = affray_gts::compile(&mut read, &packs.code());
        if warnings.count(Severity::Error) > 0 {
            return Err(warnings.into());
        }
        let glossary = read.all.iter().map(|each| each.details.caption.clone()).collect();
        let ids = read.all.iter().zip(1..).map(|(each, position)| (each.id, DefId(position))).collect();
        let definitions: Vec<_> = [Definition::default()].into_iter().chain(read.all).collect();
        let hears = definitions.iter().map(Definition::topics).collect();
        let content = Content::own(G::NAME, packs)?;
        Ok(Self { program, hears, definitions, ids, glossary, warnings, content })
    }

    /// The words of the game's content, for editors and for a [reference page](Dialect::reference).
    pub fn dialect() -> Dialect {
        Dialect::of::<Definitions<G>>()
    }

    /// The problems that did not stop the content from compiling.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The name and the text of every definition.
    pub fn glossary(&self) -> &Glossary {
        &self.glossary
    }

    /// What saves say that a game was played with.
    pub fn content(&self) -> &Content<String> {
        &self.content
    }

    /// The ids of all characters.
    pub fn characters(&self) -> impl Iterator<Item = u32> {
        self.definitions.iter().filter(|each| each.details.sort == Sort::Character).map(|each| each.id)
    }

    /// A skill's names and text.
    pub fn caption(&self, Skill(def): Skill) -> &Caption {
        &self.definition(def).details.caption
    }

    /// What the game's own attributes say of the definition with an id.
    pub fn details(&self, id: u32) -> Option<&G::Details> {
        self.ids.get(&id).map(|&def| &self.definition(def).details.own)
    }

    /// The same of a skill.
    pub fn details_of(&self, Skill(def): Skill) -> &G::Details {
        &self.definition(def).details.own
    }

    /// The names of the open question's options, in their order.
    pub fn options(battle: &Battle<Self>) -> Vec<String> {
        let options = battle.question().into_iter().flat_map(|question| &question.options);
        options.map(|&option| G::name_move(battle.rules(), option)).collect()
    }

    pub(super) fn definition(&self, def: DefId) -> &Definition<G> {
        &self.definitions[def.index()]
    }

    pub(super) fn find(&self, sorts: &[Sort], id: u32) -> Option<DefId> {
        self.ids.get(&id).copied().filter(|&def| sorts.contains(&self.definition(def).details.sort))
    }
}

impl<G: Game> Ruleset for Rules<G> {
    type Board = Board<G>;
    type Store = ();
    type Scratch = Scratch;
    type Setup = Setup;
    type SetupError = SetupError;
    type Kind = ();
    type Choice = G::Move;
    type Payment = Infallible;
    type View = View<G>;

    fn set_up(&self, setup: &Setup, seed: u64, world: &mut World<Board<G>>) -> Result<(), SetupError> {
        setup.lay_out(self, seed, world)
    }

    fn step(&self, step: &mut Step<Self>, asker: &mut Asker<'_, Self>) -> Flow {
        step.scratch.reset(self.program.constants());
        let mut ask = |step: &mut Step<Self>, seat, options: &[G::Move]| {
            let picked = match asker.recall(step) {
                Some(picked) => picked,
                None if options.is_empty() => return fail(format!("{seat} is asked to pick from no moves")),
                None => {
                    (asker.question.seat, asker.question.min, asker.question.max) = (seat, 1, 1);
                    options.clone_into(&mut asker.question.options);
                    asker.ask(self, step)?
                }
            };
            Ok(picked.first.expect("an answer has one pick"))
        };
        Play::new(self, step, &mut ask).run_step()
    }

    fn outcome(&self, state: &StateOf<Self>) -> Option<Outcome> {
        state.board.outcome
    }

    fn check_payment(&self, _: &StateOf<Self>, _: Option<&G::Move>, payment: &Infallible) -> Result<(), Refusal> {
        match *payment {}
    }

    fn view(&self, state: &StateOf<Self>, seat: Option<Seat>) -> View<G> {
        View::of(self, state, seat.is_none())
    }

    fn checksum(&self, state: &StateOf<Self>) -> u64 {
        crate::save::checksum_of_own(&self.view(state, None))
    }

    fn secrets(&self) -> Option<&dyn Secrets<Self>> {
        Some(self)
    }
}

/// Only the generator is hidden.
impl<G: Game> Secrets<Self> for Rules<G> {
    fn deal_again(&self, step: &mut Step<Self>, _: &StateOf<Self>, _: Seat, rng: &mut SplitMix) -> Flow {
        step.world.board_mut().rng = SplitMix(rng.draw());
        Ok(())
    }

    fn look_alike(&self, first: &Battle<Self>, second: &Battle<Self>, seat: Seat) -> bool {
        let [first_options, second_options] = [first, second].map(|each| each.question().map(|open| &open.options));
        first_options == second_options && first.view(seat) == second.view(seat)
    }

    fn is_pass(&self, _: &G::Move) -> bool {
        false
    }

    fn are_interchangeable(&self, _: &G::Move, _: &G::Move) -> bool {
        false
    }
}
