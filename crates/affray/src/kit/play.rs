//! What a game's step, and its words, can do.

use affray_core::effects::{can_fire, upkeep};
use affray_core::{DefId, EntityId, Flow, Note, Outcome, Seat, Step, Stop, Symbol, fail};

use super::content::Sort;
use super::effects::{Frame, Rulebook};
use super::event::{self, Event, Raising};
use super::rules::{held_by, lost_by, owner};
use super::setup::give;
use super::words::class::GAME_EVENT;
use super::{Board, Game, Rules};

/// How many statuses and skills one character can have.
const MAX_ENTITIES: usize = 1000;

type Ask<'p, G> = &'p mut dyn FnMut(&mut Step<Rules<G>>, Seat, &[<G as Game>::Move]) -> Flow<<G as Game>::Move>;

/// A skill that content defines. It suits a [move](Game::Move).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Skill(pub(super) DefId);

/// A game in the middle of a step. Whatever is written here is undone if the step fails.
///
/// A method that gives a [`Flow`] may run content. It stops the step if that fails, if a question has to wait or if the
/// game is over, so pass its error on with `?`. Seats must be the game's.
pub struct Play<'p, G: Game> {
    pub(super) rules: &'p Rules<G>,
    pub(super) step: &'p mut Step<Rules<G>>,
    ask: Ask<'p, G>,
    /// The handler that is running, if one is.
    pub(super) frame: Option<Frame>,
}

impl<'p, G: Game> Play<'p, G> {
    pub(super) fn new(rules: &'p Rules<G>, step: &'p mut Step<Rules<G>>, ask: Ask<'p, G>) -> Self {
        Self { rules, step, ask, frame: None }
    }

    /// The first step only lets what the characters start with arrive.
    pub(super) fn run_step(&mut self) -> Flow {
        if self.board().has_begun {
            G::step(self)?;
        } else {
            self.step.world.board_mut().has_begun = true;
            for seat in self.board().seats() {
                self.entities(seat).into_iter().try_for_each(|entity| self.tell_entity(entity, event::ENTER))?;
            }
            self.settle()?;
        }
        for lost in self.board().seats().map(lost_by) {
            if self.step.world.state().field.count(lost) > 0 {
                self.step.world.clear(lost);
            }
        }
        Ok(())
    }

    /// The content in play.
    pub fn rules(&self) -> &'p Rules<G> {
        self.rules
    }

    /// The seats, their health and the game's own figures.
    pub fn board(&self) -> &Board<G> {
        &self.step.world.state().board
    }

    /// The game's own figures.
    pub fn game(&self) -> &G {
        &self.board().game
    }

    /// The same, for writing.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.step.world.board_mut().game
    }

    /// The id of the character at a seat.
    pub fn character(&self, seat: Seat) -> u32 {
        self.rules.definition(self.board().characters[seat.index()]).id
    }

    /// The next seat whose character is alive, going round, or the seat itself if no other is.
    pub fn next_seat(&self, seat: Seat) -> Seat {
        let board = self.board();
        let mut later = (1..board.seats).map(|places| Seat((seat.0 + places) % board.seats));
        later.find(|&other| board.health(other) > 0).unwrap_or(seat)
    }

    /// In a word, the seat whose status or skill is running.
    ///
    /// # Errors
    /// If no content is running.
    pub fn own_seat(&self) -> Flow<Seat> {
        self.running().map(|frame| self.master(frame.me))
    }

    /// Has a seat pick one of some moves.
    ///
    /// # Errors
    /// If the game has to wait for the answer, or there is no move.
    pub fn ask(&mut self, seat: Seat, moves: &[G::Move]) -> Flow<G::Move> {
        (self.ask)(self.step, seat, moves)
    }

    /// Rolls a die whose faces run from 1 to `faces`. A test's `:rolls(...)` decides it.
    pub fn roll(&mut self, faces: u32) -> u32 {
        1 + self.step.world.board_mut().rng.roll_pick(faces as usize) as u32
    }

    /// Says in the trace what has happened to a seat, after its character's name. With no trace it costs nothing.
    pub fn tell(&mut self, seat: Seat, what: impl FnOnce() -> String) {
        if self.step.trace.is_on() {
            let text = format!("{} {}", self.name_of(seat), what());
            self.step.trace.note(|| Note::Effect(text));
        }
    }

    /// Lets handlers hear one of the game's [events](Game::EVENTS) at once, and gives its value as they leave it.
    ///
    /// # Errors
    /// If content fails, or the game does not list the event.
    pub fn raise(&mut self, event: Event, seat: Seat, value: u32) -> Flow<u32> {
        let Some(word) = event::words::<G>().find(|word| word.class == GAME_EVENT && word.event.name == event.name)
        else {
            return fail(format!("`{}` is not among the game's events", event.name));
        };
        let id = self.record(Raising { class: GAME_EVENT, ..Raising::new(word.topics, seat, value.into()) })?;
        self.offer(id, word.topics, false)?;
        let value = self.step.scratch.events[id].value as u32;
        self.settle().map(|()| value)
    }

    /// The skills of a seat that have a use left and whose conditions hold.
    ///
    /// # Errors
    /// If a condition fails.
    pub fn usable_skills(&mut self, seat: Seat) -> Flow<Vec<Skill>> {
        // Why a skill is not offered is no part of what happened.
        let was_tracing = self.step.trace.switch(false);
        let skills =
            self.entities(seat).into_iter().filter_map(|entity| self.ready_skill(entity).transpose()).collect();
        self.step.trace.switch(was_tracing);
        skills
    }

    fn ready_skill(&mut self, entity: EntityId) -> Flow<Option<Skill>> {
        let (def, definition) = (self.step.world.state().field.def(entity), self.definition_of(entity));
        if definition.details.sort != Sort::Skill {
            return Ok(None);
        }
        let id = self.record_for(entity, event::USE)?;
        Ok(can_fire(&mut Rulebook(self), entity, &definition.triggers[0], (id, false))?.then_some(Skill(def)))
    }

    /// Runs a seat's skill, and counts the use. A seat that has lost the skill does nothing.
    ///
    /// # Errors
    /// If content fails.
    pub fn use_skill(&mut self, seat: Seat, Skill(def): Skill) -> Flow {
        let Some(entity) = self.step.world.state().field.find(held_by(seat), def) else { return Ok(()) };
        let id = self.record_for(entity, event::USE)?;
        self.fire(entity, &self.rules.definition(def).triggers[0], id, false)?;
        self.settle()
    }

    /// Gives a living character the status with an id, or gives it again.
    ///
    /// # Errors
    /// If there is no such status, or content fails.
    pub fn add_status(&mut self, seat: Seat, id: u32) -> Flow {
        self.add_status_with(seat, id, &[])
    }

    pub(super) fn add_status_with(&mut self, seat: Seat, id: u32, given: &[(Symbol, f64)]) -> Flow {
        let Some(def) = self.rules.find(&[Sort::Status], id) else { return fail(format!("no status has the id {id}")) };
        let held = self.step.world.state().field.count(held_by(seat));
        self.step.scratch.heap.spend(held)?;
        if held >= MAX_ENTITIES {
            return fail(format!("a character can have at most {MAX_ENTITIES} statuses and skills"));
        }
        if self.board().health(seat) > 0 {
            let (rules, entity) = (self.rules, give(self.rules, &mut self.step.world, seat, def, given));
            self.tell(seat, || format!("gains {}", rules.definition(def).name));
            self.tell_entity(entity, event::ENTER)?;
        }
        self.settle()
    }

    /// Lets a round pass for a seat's statuses and skills: limits `perRound` refill, and each `duration` drops by 1.
    ///
    /// # Errors
    /// If content fails.
    pub fn upkeep(&mut self, seat: Seat) -> Flow {
        for entity in self.entities(seat) {
            let variables = &self.definition_of(entity).variables;
            upkeep(&mut Rulebook(self), entity, variables)?;
        }
        self.settle()
    }

    /// Ends the game.
    ///
    /// # Errors
    /// Always, to end the step.
    pub fn end(&mut self, outcome: Outcome) -> Flow {
        self.step.world.board_mut().outcome = Some(outcome);
        Err(Stop::over())
    }

    /// Outside a handler, lets the events so far be heard, and then takes the defeated out of the game.
    pub(super) fn settle(&mut self) -> Flow {
        if self.frame.is_some() {
            return Ok(());
        }
        self.hear_from(0)?;
        let board = *self.board();
        for seat in board.seats().filter(|&seat| board.health(seat) == 0) {
            for entity in self.entities(seat) {
                self.step.world.insert(entity, lost_by(seat), 0, &self.rules.hears);
            }
        }
        let alive = || board.seats().filter(|&seat| board.health(seat) > 0);
        if alive().count() < usize::from(board.seats.min(2)) { self.end(Outcome::won_by(alive())) } else { Ok(()) }
    }

    pub(super) fn entities(&self, seat: Seat) -> Vec<EntityId> {
        self.step.world.state().field.children(held_by(seat)).collect()
    }

    /// The seat that an entity is or was at.
    pub(super) fn master(&self, entity: EntityId) -> Seat {
        owner(self.step.world.state().field.parent(entity))
    }

    /// Seats are numbered where two have the same character.
    pub(super) fn name_of(&self, seat: Seat) -> String {
        let characters = &self.board().characters;
        let (def, name) = (characters[seat.index()], &self.rules.definition(characters[seat.index()]).name);
        if characters.iter().filter(|&&other| other == def).count() > 1 {
            format!("{name} at {seat}")
        } else {
            name.clone()
        }
    }
}
