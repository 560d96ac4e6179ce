//! The course of a game, one step at a time. Steps end where a player is asked, so most questions come at rest.

use affray_core::effects::{Effects, can_fire};
use affray_core::{Flow, Seat, Stop};

use super::listeners::{Raised, via};
use super::{Data, Event, Game};
use crate::dice::Dice;
use crate::state::{FIRST_HAND, LAST_ROUND, Next, ROLLED_DICE, SEATS, Zone, other, skill_log};
use crate::topic;
use crate::words::class;

/// How many turns in a row can be spent on prepared skills.
const MAX_UNASKED_TURNS: u16 = 100;
const END_PHASE_CARDS: usize = 2;

impl Game<'_, '_> {
    pub fn advance(mut self) -> Flow {
        let mut next = match self.board().next {
            Next::Deal => {
                SEATS.into_iter().try_for_each(|seat| self.and_hear(|game| game.draw(seat, FIRST_HAND)))?;
                Next::Mulligan(Seat(0))
            }
            Next::Mulligan(seat) => self.first_mulligan(seat)?,
            Next::Deploy(seat) => self.deploy(seat)?,
            Next::Roll => self.roll_phase()?,
            Next::Reroll(seat) => {
                let left = if self.reroll(seat)? { self.side(seat).waiting - 1 } else { 0 };
                self.side_mut(seat).waiting = left;
                self.after_reroll()
            }
            Next::StartActions => {
                self.announce_phase(topic::ACTION_PHASE)?;
                self.start_turn()?
            }
            Next::StartTurn => self.start_turn()?,
            Next::Act => self.act()?,
            Next::EndRound => self.end_round()?,
            Next::Nothing => Next::Nothing,
        };
        // The start of a turn that nothing hears needs no step of its own.
        while next == Next::StartTurn && !self.is_heard(topic::BEFORE_ACTION) {
            next = self.start_turn()?;
        }
        self.world().board_mut().next = next;
        for removed in SEATS.map(|seat| Zone::Removed.of(seat)) {
            if self.field().first(removed).is_some() {
                self.world().clear(removed);
            }
        }
        Ok(())
    }

    fn announce_phase(&mut self, topics: affray_core::Topics) -> Flow {
        self.announce_plain(class::EVENT, topics, self.board().turn)
    }

    /// The events of both seats' exchanges wait for the second.
    #[inline(never)]
    fn first_mulligan(&mut self, seat: Seat) -> Flow<Next> {
        self.side_mut(seat).waiting = self.mulligan(seat)? as u8;
        if seat == Seat(0) {
            return Ok(Next::Mulligan(Seat(1)));
        }
        self.and_hear(|game| {
            SEATS.into_iter().try_for_each(|seat| game.emit_exchanged(seat, game.side(seat).waiting.into()))
        })?;
        Ok(Next::Deploy(Seat(0)))
    }

    /// Neither choice shows before both are made.
    #[inline(never)]
    fn deploy(&mut self, seat: Seat) -> Flow<Next> {
        let chosen = self.choose_active(seat)?;
        self.side_mut(seat).waiting = self.board().position(chosen);
        if seat == Seat(0) {
            return Ok(Next::Deploy(Seat(1)));
        }
        for character in SEATS.map(|seat| self.board().at(seat, self.side(seat).waiting)) {
            self.and_hear(|game| game.switch_active(character, None, None))?;
        }
        self.announce_phase(topic::BATTLE_BEGIN)?;
        self.world().board_mut().round = 1;
        Ok(Next::Roll)
    }

    #[inline(never)]
    fn roll_phase(&mut self) -> Flow<Next> {
        self.announce_phase(topic::ROUND_BEGIN)?;
        let mut plans = [(Dice::default(), 1); 2];
        for seat in SEATS {
            if self.is_heard(topic::ROLL) {
                let id = self.record(Event::new(
                    class::ROLL,
                    topic::ROLL,
                    seat,
                    Data::Roll { fixed: Dice::default(), rerolls: 1 },
                ));
                self.offer(id, topic::ROLL, false)?;
                if let Data::Roll { fixed, rerolls } = self.event(id).data {
                    plans[seat.index()] = (fixed, rerolls);
                }
            }
        }
        for (seat, (fixed, rerolls)) in SEATS.into_iter().zip(plans) {
            self.roll(seat, fixed, ROLLED_DICE - fixed.total());
            self.side_mut(seat).waiting = rerolls;
        }
        Ok(self.after_reroll())
    }

    fn after_reroll(&self) -> Next {
        SEATS.into_iter().find(|&seat| self.side(seat).waiting > 0).map_or(Next::StartActions, Next::Reroll)
    }

    fn start_turn(&mut self) -> Flow<Next> {
        let seat = self.board().turn;
        let side = self.side_mut(seat);
        if side.has_ended || std::mem::take(&mut side.skips_turn) {
            return Ok(self.end_turn(false));
        }
        self.announce_plain(class::PLAYER_EVENT, topic::BEFORE_ACTION, seat)?;
        let side = self.side_mut(seat);
        side.can_charge = side.dice.total().is_multiple_of(2);
        Ok(Next::Act)
    }

    fn act(&mut self) -> Flow<Next> {
        let seat = self.board().turn;
        if self.is_heard(topic::REPLACE_ACTION) && self.replace_action(seat)? {
            return Ok(self.end_turn(false));
        }
        let (action, payment) = self.choose_action(seat)?;
        self.world().board_mut().unasked_turns = 0;
        self.carry_out(seat, action, payment)?;
        Ok(self.end_turn(action.is_fast))
    }

    /// Spends the turn on the first handler on a character that wants it, if there is one.
    #[inline(never)]
    fn replace_action(&mut self, seat: Seat) -> Flow<bool> {
        let active = self.subject(self.active(seat).entity());
        let id = self.record(Event::about(class::PLAYER_EVENT, topic::REPLACE_ACTION, active, Data::Plain));
        let raised = Raised { id, is_inline: false };
        self.push_turns(id, topic::REPLACE_ACTION);
        for (turn, _) in self.step.scratch.turns.drain(..).collect::<smallvec::SmallVec<[_; 8]>>() {
            let trigger = turn.trigger(self.rules);
            if self.place(turn.entity).zone != Zone::Characters || !can_fire(self, turn.entity, trigger, raised)? {
                continue;
            }
            self.world().board_mut().unasked_turns += 1;
            if self.board().unasked_turns > MAX_UNASKED_TURNS {
                let message = format!("{MAX_UNASKED_TURNS} turns in a row were replaced, so that may never end");
                return Err(self.blame(Stop::fault(message), via(turn.entity, &trigger.hook)));
            }
            return self.fire(turn.entity, trigger, raised).map(|()| true);
        }
        Ok(false)
    }

    fn end_turn(&mut self, keeps_turn: bool) -> Next {
        let board = self.world().board_mut();
        if !keeps_turn {
            board.turn = other(board.turn);
        }
        if !board.sides.iter().all(|side| side.has_ended) {
            return Next::StartTurn;
        }
        board.sides.iter_mut().for_each(|side| side.has_ended = false);
        Next::EndRound
    }

    #[inline(never)]
    fn end_round(&mut self) -> Flow<Next> {
        self.announce_phase(topic::END_PHASE)?;
        for seat in [self.board().turn, other(self.board().turn)] {
            self.and_hear(|game| game.draw(seat, END_PHASE_CARDS))?;
        }
        self.announce_phase(topic::ROUND_END)?;
        for seat in SEATS {
            let side = self.side_mut(seat);
            (side.has_defeated, side.can_plunge) = (false, false);
            self.world().clear_variables(skill_log(seat));
        }
        self.world().board_mut().round += 1;
        Ok(if self.board().round >= LAST_ROUND { Next::Nothing } else { Next::Roll })
    }
}
