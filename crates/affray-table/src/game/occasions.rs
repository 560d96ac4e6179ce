//! Whom a listener can concern, as far as that is known without running any code.

use affray_core::Symbol;
use affray_gts::Value;

use super::Game;
use crate::data::{Aim, Card, Damage, Effect, HpChange, Judge, Move, Moved, Player, Record, Stage, Use};
use crate::rules::Listener;
use crate::{Area, Occasion};

impl Game<'_> {
    #[inline]
    pub(super) fn seats_for(&self, listener: &Listener, target: Option<Player>, data: Value) -> u8 {
        let mut seats = listener.guard.owner_of.map_or(u8::MAX, |skill| self.owners(skill));
        if listener.guard.is_target {
            seats &= target.map_or(0, Player::bit);
        }
        if seats == 0 { 0 } else { seats & self.seats_on(&listener.occasion, data) }
    }

    /// The seats for which a timing with this data is an occasion.
    #[inline]
    pub(super) fn seats_on(&self, occasion: &Occasion, data: Value) -> u8 {
        let is_met = match occasion {
            Occasion::Any => true,
            Occasion::Phase(phase) => Stage::of(data).is_some_and(|stage| self.get(stage.phase()) == *phase),
            Occasion::Card(names) => self.is_among(self.card_of(data), names),
            Occasion::Loss(area) => return self.losers(data, *area),
        };
        if is_met { u8::MAX } else { 0 }
    }

    #[inline]
    pub(super) fn is_occasion_for_modifier(&self, occasion: &Occasion, arguments: &[Value]) -> bool {
        let Occasion::Card(names) = occasion else { return true };
        self.is_among(arguments.iter().find_map(|&argument| Card::of(argument)), names)
    }

    #[inline]
    fn is_among(&self, card: Option<Card>, names: &[Symbol; 4]) -> bool {
        card.is_some_and(|card| names.contains(&self.kind(card).true_name))
    }

    /// The card that a timing's data is about.
    #[inline]
    pub(crate) fn card_of(&self, data: Value) -> Option<Card> {
        let slot = Use::of(data)
            .map(Use::card)
            .or(Aim::of(data).map(Aim::card))
            .or(Effect::of(data).map(Effect::card))
            .or(Damage::of(data).map(Damage::card))
            .or(HpChange::of(data).map(HpChange::card))
            .or(Judge::of(data).map(Judge::card));
        self.get(slot?)
    }

    /// Each card in a list of moves, with its move.
    #[inline]
    pub(crate) fn moved_cards(&self, moves: Value) -> impl Iterator<Item = (Move, Moved)> {
        self.items(moves).iter().filter_map(|&each| Move::of(self.resolve(each))).flat_map(move |each| {
            self.items_in(each.cards()).iter().filter_map(move |&moved| Some((each, Moved::of(self.resolve(moved))?)))
        })
    }

    fn losers(&self, moves: Value, area: Area) -> u8 {
        let lost = self.moved_cards(moves).filter(|(_, moved)| self.get(moved.area()) == area);
        lost.fold(0, |seats, (each, _)| seats | self.get(each.from()).map_or(0, Player::bit))
    }
}
