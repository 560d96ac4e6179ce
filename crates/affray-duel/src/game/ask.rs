//! The questions, other than the choice of an action.

use affray_core::{Flow, Picked, Seat, SplitMix, Stop, fail};

use super::{Entities, Game};
use crate::dice::Dice;
use crate::state::{Character, TEAM, Zone, bits};
use crate::{Choice, Duel, Kind, secrets};

impl Game<'_, '_> {
    /// Gets an answer. The options are only listed if the answer is not known yet. A resample may deal hidden
    /// cards and dice again here, so callers hold on to none across it.
    pub(super) fn ask(
        &mut self,
        seat: Seat,
        kind: Kind,
        list: impl FnOnce(&mut Self, &mut Vec<Choice>) -> Flow,
    ) -> Flow<Picked<Duel>> {
        if self.is_trial {
            return Err(Stop::asked());
        }
        self.before_question()?;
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

    /// The generator to draw an answer with, in place of asking, if the seat picks uniformly.
    #[inline]
    pub(super) fn begin_uniform(&mut self, seat: Seat) -> Flow<Option<SplitMix>> {
        let rng = if self.is_trial { None } else { self.asker.begin_uniform(seat) };
        if rng.is_some() {
            self.before_question()?;
        }
        Ok(rng)
    }

    #[inline]
    fn before_question(&mut self) -> Flow {
        if secrets::has_later_deals(self.field()) { self.make_due_deals() } else { Ok(()) }
    }

    /// A deal changes the first piles, which dormant extensions count on.
    #[cold]
    fn make_due_deals(&mut self) -> Flow {
        self.wake_extensions(u64::MAX)?;
        secrets::make_due_deals(self.rules, self.world());
        if self.asker.has_policy() && !secrets::has_later_deals(self.field()) {
            self.lull_extensions();
        }
        Ok(())
    }

    /// Lets a player exchange cards, and says how many that was.
    pub(super) fn mulligan(&mut self, seat: Seat) -> Flow<usize> {
        let picked = self.ask(seat, Kind::Mulligan, |game, options| {
            options.extend(game.cards(Zone::Hand, seat).into_iter().map(Choice::Card));
            Ok(())
        })?;
        let hand = self.cards(Zone::Hand, seat);
        let cards: Entities = picked.answer.pick.iter().map(|&index| hand[usize::from(index)]).collect();
        self.exchange(seat, &cards);
        Ok(cards.len())
    }

    /// Lets a player reroll once, and says whether any dice were picked.
    pub(super) fn reroll(&mut self, seat: Seat) -> Flow<bool> {
        let kept = match self.begin_uniform(seat)? {
            Some(mut rng) => {
                let held = self.side(seat).dice;
                let kept = held.thinned(&mut rng);
                let rolled = |die| std::iter::repeat_n(Choice::Die(die), (held.count(die) - kept.count(die)).into());
                self.asker.end_uniform(|| crate::Die::ALL.into_iter().flat_map(rolled).collect());
                kept
            }
            None => self.choose_kept_dice(seat)?,
        };
        let count = self.side(seat).dice.total() - kept.total();
        if count > 0 {
            self.roll(seat, kept, count);
        }
        Ok(count > 0)
    }

    fn choose_kept_dice(&mut self, seat: Seat) -> Flow<Dice> {
        let mut held = None;
        let picked = self.ask(seat, Kind::Reroll, |game, options| {
            options.extend(held.insert(game.held_dice(seat)).iter().map(|&die| Choice::Die(die)));
            Ok(())
        })?;
        let (held, mut kept) = (held.unwrap_or_else(|| self.held_dice(seat)), self.side(seat).dice);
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
    #[inline(always)]
    pub(super) fn benched(&self, seat: Seat) -> impl Iterator<Item = u8> + use<> {
        let side = self.side(seat);
        let living = (0..TEAM).fold(0, |all, position| {
            all | u64::from(side.stats[usize::from(side.order[position])].is_alive) << position
        });
        bits(living & !side.active.map_or(0, |active| 1 << active)).map(|position| position as u8)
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
