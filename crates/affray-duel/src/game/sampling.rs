//! Picks uniformly among the legal actions without listing them.
//!
//! Each move gets as many tickets as it can have choices of targets, so every legal action has exactly one. Tickets
//! are drawn without replacement until one is legal, and only those are aimed and priced.

use affray_core::{Flow, Seat, SplitMix, fail};

use super::Game;
use super::actions::Move;
use crate::choice::Action;
use crate::rules::Sort;
use crate::state::{MAX_SUPPORTS, Zone};

/// One choice of a move's targets, which may not exist.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub of: Move,
    choice: u32,
}

impl Ticket {
    #[inline]
    pub fn first(of: Move) -> Self {
        Self { of, choice: 0 }
    }
}

impl Game<'_, '_> {
    pub(super) fn sample(&mut self, seat: Seat, mut rng: SplitMix) -> Flow<Action> {
        let mut tickets = std::mem::take(&mut self.step.scratch.tickets);
        let mut choices = std::mem::take(&mut self.step.scratch.actions);
        let purse = self.purse(seat);
        self.issue_tickets(seat, &mut tickets, &mut choices)?;
        while !tickets.is_empty() {
            let Ticket { of, choice } = tickets.swap_remove(rng.below(tickets.len()));
            let Some(action) = self.printed(seat, of)? else { continue };
            let is_repriced = self.is_repriced(seat, action.kind);
            if !is_repriced && !purse.pays(&action) {
                continue;
            }
            choices.clear();
            self.list_aimed(seat, action, &mut choices)?;
            if let Some(&aimed) = choices.get(choice as usize)
                && let Some(legal) = self.legal(seat, &purse, aimed, is_repriced)?
            {
                (self.step.scratch.tickets, self.step.scratch.actions) = (tickets, choices);
                return Ok(legal);
            }
        }
        fail(format!("{seat} is left with nothing to choose"))
    }

    fn issue_tickets(&mut self, seat: Seat, tickets: &mut Vec<Ticket>, choices: &mut Vec<Action>) -> Flow {
        let must_replace = self.field().count(Zone::Supports.of(seat)) == MAX_SUPPORTS;
        let mut unbounded = smallvec::SmallVec::<[Move; 4]>::new();
        tickets.clear();
        self.each_move(seat, |of, used| {
            let most = match used {
                None => Some(1),
                Some((_, Sort::Support)) if must_replace => Some(MAX_SUPPORTS as u8),
                Some((skill, _)) => skill.most_choices,
            };
            match most {
                Some(1) => tickets.push(Ticket::first(of)),
                Some(most) => tickets.extend((0..most.into()).map(|choice| Ticket { of, choice })),
                None => unbounded.push(of),
            }
        });
        for &of in &unbounded {
            if let Some(action) = self.printed(seat, of)?
                && (self.is_repriced(seat, action.kind) || self.purse(seat).pays(&action))
            {
                choices.clear();
                self.list_aimed(seat, action, choices)?;
                tickets.extend((0..choices.len() as u32).map(|choice| Ticket { of, choice }));
            }
        }
        Ok(())
    }
}
