//! Dealing again what one seat does not know: cards, roles, the spare generals and the generator.
//!
//! `now` is the store at the open question, later in the step. What the seat knows there stays where it is here.

use affray_core::{Flow, Seat, SplitMix, Symbol};
use affray_gts::Value;

use super::{Game, Place};
use crate::data::{List, NIL, Player, ROOM, Record, Store, Stored, TextTraits};

/// Where a card lies, with what belongs to that spot and not to the card.
struct Spot {
    pile: List,
    position: usize,
    place: Place,
    marks: Vec<[Value; 2]>,
}

impl Game<'_> {
    pub(crate) fn deal_again(&mut self, now: &Store, seat: Seat, rng: &mut SplitMix) -> Flow {
        self.deal_cards_again(now, seat, rng)?;
        self.stack_shuffle(now, seat);
        self.deal_roles_again(now, seat, rng);
        if let Some(spare) = self.get(ROOM.general_pile()) {
            self.shuffle_some(spare, rng, |general| now.items_in(ROOM.general_pile()).contains(&general));
        }
        *self.rng() = SplitMix(rng.draw());
        Ok(())
    }

    fn is_known_in(&self, store: &Store, id: Value, seat: Seat) -> bool {
        self.rules.real_card(store, i32::read(id)).is_none_or(|card| Place::of(store, card).is_known_to(seat))
    }

    fn deal_cards_again(&mut self, now: &Store, seat: Seat, rng: &mut SplitMix) -> Flow {
        let mut piles = [ROOM.draw_pile(), ROOM.processing(), ROOM.void()].map(|pile| self.get(pile)).to_vec();
        for player in self.seats_from(self.current()) {
            if let Some(hand) = self.get(player.hand()).filter(|_| player.seat() != seat) {
                self.shuffle_hand(hand, now, seat, rng);
            }
            piles.push(self.get(player.hand()));
            piles.extend(self.pairs(self.get(player.piles())).iter().map(|&[_, pile]| List::of(pile)));
        }
        // What has been shuffled in was seen in the discard pile first.
        let discarded = now.items_in(ROOM.shuffled());
        let (mut spots, mut ids) = (Vec::new(), Vec::new());
        for pile in piles.into_iter().flatten() {
            for (position, id) in self.items(pile).to_vec().into_iter().enumerate() {
                if !self.is_known_in(self, id, seat) && !self.is_known_in(now, id, seat) && !discarded.contains(&id) {
                    let id = i32::read(id);
                    spots.push(Spot { pile, position, place: self.place(id), marks: self.take_marks_of_spot(id)? });
                    ids.push(id);
                }
            }
        }
        // Sorted first, so that the result owes nothing to the true order.
        ids.sort_unstable();
        rng.shuffle(&mut ids);
        for (spot, &id) in spots.iter().zip(&ids) {
            self.replace(spot.pile, spot.position, id.into());
            self.set_place(id, spot.place);
            let card = self.card(id)?;
            spot.marks.iter().try_for_each(|&[name, value]| self.set_card_mark(card, Symbol::read(name), value))?;
        }
        spots.iter().zip(ids).try_for_each(|(spot, id)| self.filter_card(id, spot.place.owner, false).map(drop))
    }

    /// Sorted first, with unknown cards told apart only by who else knows them, so that the new order owes nothing to
    /// what they are.
    fn shuffle_hand(&mut self, hand: List, now: &Store, seat: Seat, rng: &mut SplitMix) {
        let mut ids = self.items(hand).to_vec();
        let is_known = |id| self.is_known_in(self, id, seat) || self.is_known_in(now, id, seat);
        let stays = |id| is_known(id) || now.items_in(ROOM.shuffled()).contains(&id);
        ids.sort_by_key(|&id| (stays(id).then(|| id.bits()), self.place(i32::read(id)).known));
        rng.shuffle(&mut ids);
        ids.into_iter().enumerate().for_each(|(position, id)| self.replace(hand, position, id));
    }

    /// Takes off a card the marks that would end if it moved.
    fn take_marks_of_spot(&mut self, id: i32) -> Flow<Vec<[Value; 2]>> {
        let is_of_spot = |traits: TextTraits| traits.suffixes & (TextTraits::IN_HAND | TextTraits::IN_AREA) != 0;
        let marks = self.card_marks(self.card(id)?);
        let taken =
            self.pairs(self.get(marks)).iter().filter(|pair| is_of_spot(self.traits(pair[0]))).copied().collect();
        self.remove_marks(marks, |_, traits, _| is_of_spot(traits)).map(|()| taken)
    }

    fn deal_roles_again(&mut self, now: &Store, seat: Seat, rng: &mut SplitMix) {
        let is_hidden = |player: &Player| player.seat() != seat && !now.get(player.role_shown());
        let players: Vec<_> = self.seats_from(self.current()).filter(is_hidden).collect();
        let mut roles: Vec<_> = players.iter().map(|player| self.get(player.role())).collect();
        roles.sort_unstable_by_key(|role| role.0);
        rng.shuffle(&mut roles);
        players.into_iter().zip(roles).for_each(|(player, role)| self.set(player.role(), role));
    }

    /// Shuffles some of a list's items among their positions.
    fn shuffle_some(&mut self, list: List, rng: &mut SplitMix, is_free: impl Fn(Value) -> bool) {
        let free = self.items(list).iter().copied().enumerate().filter(|&(_, item)| is_free(item));
        let (positions, mut items): (Vec<_>, Vec<_>) = free.unzip();
        items.sort_unstable_by_key(|item| item.bits());
        rng.shuffle(&mut items);
        positions.into_iter().zip(items).for_each(|(position, item)| self.replace(list, position, item));
    }

    /// If this step shuffles the discard pile, no new deal would turn up the same cards after it by chance.
    fn stack_shuffle(&mut self, now: &Store, seat: Seat) {
        let order = now.items_in(ROOM.shuffled()).iter();
        let seen: Vec<_> = order.map(|&id| if self.is_known_in(now, id, seat) { id } else { NIL }).collect();
        let stacked = (!seen.is_empty()).then(|| self.list(seen));
        self.set(ROOM.stacked(), stacked);
    }

    /// Shuffles the ids of the discard pile, and keeps their order for a resample of this step.
    pub(super) fn shuffle_discards(&mut self, ids: &mut [i32]) {
        self.rng().shuffle(ids);
        for (position, &wanted) in self.items_in(ROOM.stacked()).iter().enumerate().take(ids.len()) {
            if let Some(found) = ids.iter().position(|&id| wanted == id.into()) {
                ids.swap(position, found);
            }
        }
        let order = self.list(ids.iter().copied());
        self.set(ROOM.shuffled(), order);
        self.set(ROOM.stacked(), None);
    }

    /// The step is over, and will not be run again.
    #[inline]
    pub(super) fn forget_shuffle(&mut self) {
        for order in [ROOM.shuffled(), ROOM.stacked()] {
            if self.get(order).is_some() {
                self.set(order, None);
            }
        }
    }
}
