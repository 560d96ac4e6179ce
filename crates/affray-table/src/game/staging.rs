//! A table that a test sets up and drives. Unlike a rehearsal, it asks the real questions, with their real options.

use std::sync::Arc;

use affray_core::{Flow, Note, Seat, Step, Trace};

use super::{Answers, Game};
use crate::data::{Player, ROOM, Round};
use crate::setup::ROLES;
use crate::view::Pending;
use crate::{Choice, EventKind, General, Kind, Phase, State, Table, symbol};

/// Gives the position of the option to pick, and perhaps a line about it for the trace.
pub type Picker<'a> = &'a mut dyn FnMut(&Pending) -> Flow<(usize, Option<String>)>;

struct Picks<'a>(Picker<'a>);

impl Answers for Picks<'_> {
    fn pick(
        &mut self,
        rules: &Table,
        step: &mut Step<Table>,
        seat: Seat,
        kind: Kind,
        options: &[Choice],
    ) -> Flow<usize> {
        let (position, line) = (self.0)(&Pending::of(rules, step.world.state(), seat, kind, options))?;
        line.into_iter().for_each(|line| step.trace.note(|| Note::Effect(line)));
        Ok(position)
    }

    /// A test that names a pick must not break when that becomes the only one.
    fn wants_forced_picks(&self) -> bool {
        true
    }
}

/// A table that a test drives.
pub struct Staging {
    rules: Arc<Table>,
    step: Step<Table>,
}

impl Staging {
    /// Seats these generals, of which there are 2 to 8, without skills or cards. Roles and the pile are not shuffled.
    /// `None` is a man with 4 hit points.
    pub fn new(rules: &Arc<Table>, generals: &[Option<&General>], seed: u64) -> Self {
        Self { rules: rules.clone(), step: rules.seat_for_test(&ROLES[..generals.len()], generals, seed) }
    }

    /// The state.
    pub fn state(&self) -> &State {
        self.step.world.state()
    }

    /// Lets `work` act, and gives its result and its trace. The end of the game is no failure.
    pub fn act(&mut self, picker: Picker<'_>, work: impl FnOnce(&mut Game<'_>) -> Flow) -> (Flow, Trace) {
        self.step.trace.switch(true);
        let mut result = Game::run(&self.rules, &mut self.step, Some(&mut Picks(picker)), work);
        if result.as_mut().is_err_and(|stop| stop.fault_mut().is_none()) {
            result = Ok(());
        }
        (result, std::mem::take(&mut self.step.trace))
    }

    /// Like [`Self::act`], and undoes it.
    pub fn try_out(&mut self, picker: Picker<'_>, work: impl FnOnce(&mut Game<'_>) -> Flow) -> Flow {
        let mark = self.step.world.mark();
        let (result, _) = self.act(picker, work);
        self.step.world.undo(mark);
        result
    }
}

impl Game<'_> {
    /// Puts a game that has not begun in a player's play phase of the first round. No timing is raised.
    pub fn stage_play_phase(&mut self, player: Player) -> Flow {
        self.board_mut().round = 1;
        self.set_room_mark(true, symbol::ROUND_COUNT, 1.into())?;
        self.set(ROOM.current(), player);
        let later = self.seats_from(player).filter(|other| other.seat().0 > player.seat().0);
        let (round, waiting) = (self.create::<Round>(), self.list(later));
        self.set(round.waiting(), waiting);
        self.set(round.to(), player);
        self.open(EventKind::ROUND, round.into())?;

        let turn = self.new_turn(player, symbol::GAME_RULE, &[Phase::PLAY, Phase::DISCARD, Phase::FINISH]);
        self.set(turn.phase_index(), 1);
        self.open(EventKind::TURN, turn.into())?;
        self.set(player.phase(), Phase::PLAY);
        self.open(EventKind::PHASE, self.items_in(turn.phases())[0]).map(drop)
    }

    /// Runs one action of the play phase. If the phase ends, it runs on to the next play phase of anybody's.
    pub fn run_to_next_action(&mut self) -> Flow {
        self.run_to_rest()?;
        while self.get(self.event.kind()) != EventKind::PHASE {
            self.run_to_rest()?;
        }
        Ok(())
    }
}
