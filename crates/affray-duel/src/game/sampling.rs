//! Picks uniformly among the legal actions without listing them.
//!
//! Each move gets as many tickets as it can have choices of targets, so every legal action has exactly one. Tickets
//! are drawn without replacement until one is legal, and only those are aimed and priced.

use affray_core::{Flow, Seat, SplitMix, fail};
use smallvec::SmallVec;

use super::Game;
use super::actions::Move;
use crate::choice::Action;
use crate::state::{MAX_SUPPORTS, Zone};

/// One choice of a move's targets, which may not exist.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    of: Move,
    choice: u32,
}

impl Game<'_, '_> {
    #[inline(never)]
    pub(super) fn sample(&mut self, seat: Seat, mut rng: SplitMix) -> Flow<Action> {
        let mut tickets = std::mem::take(&mut self.step.scratch.tickets);
        let mut aimed = std::mem::take(&mut self.step.scratch.actions);
        let (purse, mut drawn) = (self.purse(seat), None);
        self.issue_tickets(seat, &mut tickets, &mut aimed)?;
        while drawn.is_none() && !tickets.is_empty() {
            let Ticket { of, choice } = tickets.swap_remove(rng.below(tickets.len()));
            self.try_move(seat, &purse, of, Some(choice as usize), &mut aimed, |action| drawn = Some(action))?;
        }
        (self.step.scratch.tickets, self.step.scratch.actions) = (tickets, aimed);
        drawn.map_or_else(|| fail(format!("{seat} is left with nothing to choose")), Ok)
    }

    #[inline(always)]
    fn issue_tickets(&mut self, seat: Seat, tickets: &mut Vec<Ticket>, aimed: &mut Vec<Action>) -> Flow {
        let (must_replace, mut unbounded) = (self.has_full_supports(seat), SmallVec::<[Move; 4]>::new());
        let first = |of| Ticket { of, choice: 0 };
        tickets.clear();
        self.each_skill(
            seat,
            #[inline(always)]
            |user, index, skill| {
                let of = Move::Skill(user, index);
                match skill.most_choices {
                    Some(1) => tickets.push(first(of)),
                    Some(most) => tickets.extend((0..most.into()).map(|choice| Ticket { of, choice })),
                    None => unbounded.push(of),
                }
            },
        );
        for card in self.field().children(Zone::Hand.of(seat)) {
            let (face, of) = (self.face(card), Move::Play(card));
            let play = |choice| Ticket { of, choice };
            match if face.is_support & must_replace { Some(MAX_SUPPORTS as u8) } else { face.choices } {
                // Writing too many and dropping the rest has no branch to mispredict.
                Some(most @ ..=3) => {
                    let end = tickets.len() + 1 + usize::from(most);
                    tickets.extend([first(Move::Tune(card)), play(0), play(1), play(2)]);
                    tickets.truncate(end);
                }
                most => {
                    tickets.push(first(Move::Tune(card)));
                    tickets.extend((0..most.unwrap_or(0).into()).map(play));
                    unbounded.extend(most.is_none().then_some(of));
                }
            }
        }
        self.benched(seat).for_each(|position| tickets.push(first(Move::Switch(position))));
        tickets.push(first(Move::End));
        unbounded.iter().try_for_each(|&of| self.issue_by_aiming(seat, of, tickets, aimed))
    }

    #[inline(never)]
    fn issue_by_aiming(&mut self, seat: Seat, of: Move, tickets: &mut Vec<Ticket>, aimed: &mut Vec<Action>) -> Flow {
        if let Some((action, _)) = self.printed(seat, of)?
            && let Some(skill) = self.skill_in(action.kind)
            && (self.is_repriced(action.kind) || self.purse(seat).pays(&action))
        {
            aimed.clear();
            self.list_targets(self.via_of(seat, action.kind), skill, action, aimed)?;
            tickets.extend((0..aimed.len() as u32).map(|choice| Ticket { of, choice }));
        }
        Ok(())
    }
}
