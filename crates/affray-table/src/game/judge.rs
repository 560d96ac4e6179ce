//! Judgements.

use affray_core::{Flow, Symbol};

use super::{Game, Transfer};
use crate::data::{Card, Event, Judge, Player};
use crate::{Area, EventKind, Reason, Topic};

impl Game<'_> {
    /// Reveals a card for a player, lets skills change it, and discards it. The judgement holds the card that counts.
    pub fn judge(&mut self, judge: Judge) -> Flow {
        let player = self.need(judge.who(), "the player who judges")?;
        let main = |game: &mut Self, _| {
            game.raise(Topic::StartJudge, player, judge)?;
            let card = match game.get(judge.card()) {
                Some(card) => card,
                None => game.peek(1, false).and_then(|ids| game.card(ids[0]))?,
            };
            game.set(judge.card(), card);
            game.move_cards(&game.ids_of(card), Transfer::to_area(Area::PROCESSING, Reason::JUDGE))?;
            game.turn_up(judge, card)?;
            for timing in [Topic::AskForRetrial, Topic::FinishRetrial, Topic::FinishJudge] {
                game.raise(timing, player, judge)?;
            }
            Ok(true)
        };
        let clear = |game: &mut Self, event: Event| {
            let is_kept = game.get(judge.keeps_card()) && !game.get(event.interrupted());
            let Some(card) = game.get(judge.card()).filter(|_| !is_kept) else { return Ok(()) };
            game.move_cards(&game.ids_in_processing(card), Transfer::to_area(Area::DISCARD_PILE, Reason::JUDGE))
        };
        self.perform(EventKind::JUDGE, judge, main, clear).map(drop)
    }

    /// Makes a card the judgement's, as the judging player's filter skills see it.
    fn turn_up(&mut self, judge: Judge, card: Card) -> Flow {
        let card = match self.ids_in_processing(card).first() {
            Some(&id) => self.filter_card(id, self.get(judge.who()), true)?,
            None => card,
        };
        self.set(judge.card(), card);
        self.tell(|game| format!("the judgement is {}", game.label(card)));
        Ok(())
    }

    /// Replaces a judgement's card with one that `player` plays for a `reason`. With `exchanges`, that player gets the
    /// old one.
    pub fn retrial(
        &mut self,
        judge: Judge,
        card: Card,
        player: Player,
        reason: Reason,
        skill_name: Symbol,
        exchanges: bool,
    ) -> Flow {
        let old = self.need(judge.card(), "the judgement's card")?;
        let mut ids = self.ids_of(card);
        ids.retain(|&mut id| self.place(id).area != Area::PROCESSING);
        self.move_cards(&ids, Transfer::to_area(Area::PROCESSING, reason).by(player, skill_name))?;
        self.turn_up(judge, card)?;
        let transfer = match exchanges && !self.get(player.dead()) {
            true => Transfer::to_player(player, Area::HAND, Reason::JUST_MOVE),
            false => Transfer::to_area(Area::DISCARD_PILE, Reason::JUDGE),
        };
        self.move_cards(&self.ids_in_processing(old), transfer.by(None, skill_name))
    }
}
