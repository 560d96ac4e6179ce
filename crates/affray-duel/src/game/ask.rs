//! The questions, other than the choice of an action.

use affray_core::{Flow, Picked, Seat, Stop, fail};

use super::{Entities, Game};
use crate::dice::Dice;
use crate::state::{Character, Zone};
use crate::{Choice, Duel, Kind};

impl Game<'_, '_> {
    /// Gets an answer. The options are only listed if the answer is not known yet.
    pub(super) fn ask(
        &mut self,
        seat: Seat,
        kind: Kind,
        list: impl FnOnce(&mut Self, &mut Vec<Choice>) -> Flow,
    ) -> Flow<Picked<Duel>> {
        if self.is_trial {
            return Err(Stop::asked());
        }
        if let Some(picked) = self.asker.recall(self.step) {
            return Ok(picked);
        }
        let mut options = std::mem::take(&mut self.asker.question.options);
        options.clear();
        list(self, &mut options)?;
        let (min, max) = if matches!(kind, Kind::Mulligan | Kind::Reroll) { (0, options.len()) } else { (1, 1) };
        if options.len() < min {
            return fail(format!("{seat} is left with nothing to choose"));
        }
        *self.asker.question = affray_core::Question { seat, kind, min, max, options };
        self.asker.ask(self.rules, self.step)
    }

    /// Lets a player exchange cards, and says how many that was.
    pub(super) fn mulligan(&mut self, seat: Seat) -> Flow<usize> {
        let hand = self.cards(Zone::Hand, seat);
        let picked = self.ask(seat, Kind::Mulligan, |_, options| {
            options.extend(hand.iter().map(|&card| Choice::Card(card)));
            Ok(())
        })?;
        let cards: Entities = picked.answer.pick.iter().map(|&index| hand[usize::from(index)]).collect();
        self.exchange(seat, &cards);
        Ok(cards.len())
    }

    /// Lets a player reroll once, and says whether any dice were picked.
    pub(super) fn reroll(&mut self, seat: Seat) -> Flow<bool> {
        let kept = match self.is_trial {
            false if let Some(mut rng) = self.asker.begin_uniform(seat) => self.side(seat).dice.thinned(&mut rng),
            _ => self.choose_kept_dice(seat)?,
        };
        let count = self.side(seat).dice.total() - kept.total();
        if count > 0 {
            self.roll(seat, kept, count);
        }
        Ok(count > 0)
    }

    fn choose_kept_dice(&mut self, seat: Seat) -> Flow<Dice> {
        let picked = self.ask(seat, Kind::Reroll, |game, options| {
            options.extend(game.held_dice(seat).into_iter().map(Choice::Die));
            Ok(())
        })?;
        let (held, mut kept) = (self.held_dice(seat), self.side(seat).dice);
        for &index in &picked.answer.pick {
            kept.take(held[usize::from(index)], 1);
        }
        Ok(kept)
    }

    pub(super) fn choose_active(&mut self, seat: Seat) -> Flow<Character> {
        let picked = self.ask(seat, Kind::Active, |game, options| {
            options.extend(game.benched(seat).map(Choice::Character));
            Ok(())
        })?;
        let Some(Choice::Character(position)) = picked.first else { unreachable!("the options are characters") };
        Ok(self.board().at(seat, position))
    }

    /// The positions of the living characters that are not active.
    #[inline]
    pub(super) fn benched(&self, seat: Seat) -> impl Iterator<Item = u8> + use<> {
        let side = self.side(seat);
        let is_benched =
            |position: u8| side.active != Some(position) && self.stats(self.board().at(seat, position)).is_alive;
        let benched = [is_benched(0), is_benched(1), is_benched(2)];
        (0..3).filter(move |&position| benched[usize::from(position)])
    }

    pub(super) fn choose_definition(&mut self, seat: Seat, ids: &[u32]) -> Flow<u32> {
        let picked = self.ask(seat, Kind::Select, |_, options| {
            options.extend(ids.iter().map(|&id| Choice::Definition(id)));
            Ok(())
        })?;
        let Some(Choice::Definition(id)) = picked.first else { unreachable!("the options are definitions") };
        Ok(id)
    }
}
