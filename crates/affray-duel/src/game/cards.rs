//! Hands, piles and what attaches to cards.

use affray_core::effects::initialise;
use affray_core::{DefId, EntityId, Flow, Seat, Symbol, fail};
use affray_gts::{Value, call};
use smallvec::SmallVec;

use super::{Creation, Data, Entities, Event, Face, Frame, Game};
use crate::dice::{Cost, Die};
use crate::rules::{CardChange, Sort, Space, known};
use crate::secrets::knowledge;
use crate::state::{MAX_HAND, MAX_PILE, Zone};
use crate::words::class;
use crate::{symbol, topic};

/// Where in a pile cards go.
#[derive(Clone, Copy)]
pub(crate) enum Placement {
    Bottom,
    Random,
    /// Evenly apart.
    Spaced,
    /// At random among this many from the top.
    Within(usize),
    /// Under this many.
    At(usize),
}

impl Placement {
    fn is_random(self) -> bool {
        matches!(self, Self::Random | Self::Within(_))
    }
}

/// What a card does and costs, after its attachments.
pub(super) struct Terms {
    pub cost: Cost,
    pub is_effectless: bool,
    pub is_tunable: bool,
    pub tunes_into: Option<Die>,
}

impl Game<'_, '_> {
    #[inline]
    pub fn cards(&self, zone: Zone, seat: Seat) -> Entities {
        self.children_of(zone.of(seat))
    }

    #[inline(always)]
    pub fn children_of(&self, node: EntityId) -> Entities {
        let mut children = Entities::new();
        self.field().children(node).for_each(|child| children.push(child));
        children
    }

    #[inline(always)]
    pub(super) fn terms(&mut self, card: EntityId) -> Flow<Terms> {
        let Face { cost, is_tunable, .. } = *self.face(card);
        let mut terms = Terms { cost, is_effectless: false, is_tunable, tunes_into: None };
        if self.field().first(card).is_some() {
            self.apply_attachments(card, &mut terms)?;
        }
        Ok(terms)
    }

    #[inline(never)]
    fn apply_attachments(&mut self, card: EntityId, terms: &mut Terms) -> Flow {
        let mut kind = None;
        for attachment in self.children_of(card) {
            for &change in &self.definition_of(attachment).details.changes {
                let mut count = |count: Value| match count.as_number() {
                    Some(count) => Ok(count as u8),
                    None => self.computed_count(attachment, count),
                };
                match change {
                    CardChange::AddCost(amount) => terms.cost.increase(count(amount)?),
                    CardChange::DeductCost(amount) => terms.cost.deduct(&Cost::ANY_DICE, count(amount)?),
                    CardChange::CostKind(new) => kind = Some(new),
                    CardChange::TuneInto(face) => terms.tunes_into = Some(face),
                    CardChange::Untunable => terms.is_tunable = false,
                    CardChange::Effectless => terms.is_effectless = true,
                }
            }
        }
        kind.into_iter().for_each(|kind| terms.cost.retype(kind));
        Ok(())
    }

    fn computed_count(&mut self, attachment: EntityId, function: Value) -> Flow<u8> {
        self.computed(attachment, function, |_, count| Ok(count.get::<f64>()? as u8))
    }

    /// Runs a function of the state and an entity as a condition of its own: costs and hints are also read while
    /// nothing else is running.
    pub fn computed<T>(
        &mut self,
        entity: EntityId,
        function: Value,
        read: impl FnOnce(&Self, Value) -> Flow<T>,
    ) -> Flow<T> {
        let (via, definition) = (self.card_via(entity), self.definition_of(entity));
        self.trial(|game| {
            game.frame = Frame { via, unsettled: game.step.scratch.pending.len() as u32, ..Frame::default() };
            let result = call(game, function, &[Value::object(class::STATE, 0), class::entity(entity)])?;
            read(game, result)
        })
        .map_err(|stop| stop.at(|| self.rules.program.locate(definition.span)).within(|| definition.label()))
    }

    pub(super) fn is_effectless(&mut self, card: EntityId) -> Flow<bool> {
        let statuses = Zone::CombatStatuses.of(self.place(card).seat);
        let is_event = self.definition_of(card).details.sort == Sort::EventCard;
        Ok(is_event && self.tagged(statuses, None, symbol::EVENT_EFFECTLESS).is_some()
            || self.terms(card)?.is_effectless)
    }

    /// How many dice a card costs with its attachments.
    pub fn dice_cost(&mut self, card: EntityId) -> Flow<usize> {
        if self.rules.reads_printed_costs {
            return Ok(self.definition_of(card).details.play.as_ref().map_or(0, |play| play.cost.dice()));
        }
        Ok(self.terms(card)?.cost.dice())
    }

    /// The cards of a hand, the dearest first.
    pub fn by_cost(&mut self, cards: Entities) -> Flow<SmallVec<[(usize, EntityId); 12]>> {
        let mut priced =
            cards.into_iter().map(|card| Ok((self.dice_cost(card)?, card))).collect::<Flow<SmallVec<_>>>()?;
        priced.sort_by_key(|&(cost, _)| std::cmp::Reverse(cost));
        Ok(priced)
    }

    pub(super) fn emit_arrival(&mut self, card: EntityId, reason: Symbol, overflowed: bool) -> Flow {
        if overflowed {
            self.note_overflow(card);
        } else {
            self.note(card, |_| "enters the hand".into());
        }
        let data = Data::HandCard { reason, overflowed };
        self.emit(Event::about(class::HAND_CARD, topic::HAND_CARD, self.subject(card), data)).map(drop)
    }

    /// Moves a card to a hand. In a full one it is destroyed, but its event is still raised.
    pub fn take_into_hand(&mut self, card: EntityId, seat: Seat, reason: Symbol) -> Flow {
        let hand = Zone::Hand.of(seat);
        match reason {
            symbol::DRAW => knowledge::note_draw(self.world(), seat),
            symbol::STEAL => knowledge::note_shown(self.world(), card),
            _ => {}
        }
        let overflowed = self.field().count(hand) + usize::from(self.field().parent(card) != hand) > MAX_HAND;
        if overflowed {
            self.relocate(card, Zone::Removed.of(seat), 0)
        } else {
            self.relocate(card, hand, usize::MAX)
        }
        self.emit_arrival(card, reason, overflowed)
    }

    pub fn draw(&mut self, seat: Seat, count: usize) -> Flow {
        for _ in 0..count {
            let Some(top) = self.field().first(Zone::Pile.of(seat)) else { break };
            self.take_into_hand(top, seat, symbol::DRAW)?;
        }
        Ok(())
    }

    /// Draws random cards among those of the pile that pass a test.
    pub fn draw_matching(&mut self, seat: Seat, count: usize, wanted: impl Fn(&Self, EntityId) -> bool) -> Flow {
        for _ in 0..count {
            let matching: Entities =
                self.field().children(Zone::Pile.of(seat)).filter(|&card| wanted(self, card)).collect();
            if matching.is_empty() {
                break;
            }
            let card = matching[self.draw_below(matching.len())];
            knowledge::note_shuffle(self.world(), seat);
            self.take_into_hand(card, seat, symbol::DRAW)?;
        }
        Ok(())
    }

    pub fn card_definition(&self, id: u32) -> Flow<DefId> {
        self.rules.card(id).map_or_else(|| fail(format!("no card has the id {id}")), Ok)
    }

    /// A new card at the end of a hand, even a full one, with no event.
    pub(super) fn spawn_card(&mut self, id: u32, seat: Seat) -> Flow<EntityId> {
        let (def, rules) = (self.card_definition(id)?, self.rules);
        let card = self.spawn(def, Zone::Hand.of(seat), usize::MAX)?;
        initialise(self.world(), card, &rules.definition(def).variables, &[]);
        knowledge::note_made(self.world(), card, false, true);
        Ok(card)
    }

    /// Whether the other seat can tell what the running code makes. A discoverable card may be a copy of a hidden one.
    fn is_foreseeable(&self, def: DefId) -> bool {
        self.rules.definition(def).details.is_undiscoverable && !self.frame.has_picked_at_random
    }

    /// Makes a card in a hand that has room.
    pub fn create_hand_card(&mut self, id: u32, seat: Seat) -> Flow<Option<EntityId>> {
        if self.field().count(Zone::Hand.of(seat)) >= MAX_HAND {
            return Ok(None);
        }
        let card = self.spawn_card(id, seat)?;
        if self.is_foreseeable(self.field().def(card)) {
            knowledge::note_shown(self.world(), card);
        }
        self.emit_arrival(card, symbol::CREATE, false).map(|()| Some(card))
    }

    /// The indexes that cards are inserted at, one after another.
    ///
    /// QUIRK: all are worked out from the pile's length before the first, so `Bottom` leaves the cards in reverse.
    fn pile_indexes(&mut self, seat: Seat, count: usize, placement: Placement) -> SmallVec<[usize; 8]> {
        let length = self.field().count(Zone::Pile.of(seat));
        let count = count.min(MAX_PILE.saturating_sub(length));
        if placement.is_random() {
            knowledge::note_shuffle(self.world(), seat);
        }
        let (gap, longer_gaps) = (length / (count + 1), length % (count + 1));
        let index = |turn: usize| match placement {
            Placement::Bottom => length,
            Placement::Random => self.draw_below(length + 1),
            Placement::Spaced => turn + (turn + 1) * gap + longer_gaps.min(turn + 1),
            Placement::Within(range) => self.draw_below(range.min(length)),
            Placement::At(index) => index.min(length),
        };
        (0..count).map(index).collect()
    }

    /// QUIRK: these cards have no variables at all.
    pub fn create_pile_cards(&mut self, id: u32, seat: Seat, count: usize, placement: Placement) -> Flow {
        let def = self.card_definition(id)?;
        let is_seen = self.is_foreseeable(def);
        for index in self.pile_indexes(seat, count, placement) {
            let card = self.spawn(def, Zone::Pile.of(seat), index)?;
            knowledge::note_made(self.world(), card, is_seen, !placement.is_random());
        }
        Ok(())
    }

    pub fn undraw(&mut self, cards: &[EntityId], seat: Seat, placement: Placement) -> Flow {
        for (&card, index) in cards.iter().zip(self.pile_indexes(seat, cards.len(), placement)) {
            self.expect_card(card, Zone::OFF_STAGE)?;
            knowledge::note_return(self.world(), card, seat, !placement.is_random());
            self.relocate(card, Zone::Pile.of(seat), index);
        }
        Ok(())
    }

    /// Fails unless this is a card in one of some zones.
    pub fn expect_card(&self, card: EntityId, zones: u8) -> Flow {
        let definition = self.definition_of(card);
        if definition.details.sort.is_card() && zones & self.place(card).zone.bit() != 0 {
            return Ok(());
        }
        let wanted =
            [(Zone::Hand, "a hand"), (Zone::Pile, "a pile")].into_iter().filter(|(zone, _)| zones & zone.bit() != 0);
        let wanted: Vec<_> = wanted.map(|(_, noun)| noun).collect();
        fail(format!("{} is not a card in {}", definition.label(), wanted.join(" or ")))
    }

    pub fn discard(&mut self, card: EntityId) -> Flow {
        self.expect_card(card, Zone::OFF_STAGE | Zone::Removed.bit())?;
        self.leave(card, symbol::DISCARDED)
    }

    pub fn swap_hands(&mut self, seat: Seat) -> Flow {
        let opponent = crate::state::other(seat);
        for (cards, taker) in [(self.cards(Zone::Hand, opponent), seat), (self.cards(Zone::Hand, seat), opponent)] {
            for card in cards {
                self.relocate(card, Zone::Hand.of(taker), usize::MAX);
                knowledge::note_shown(self.world(), card);
                self.emit_arrival(card, symbol::STEAL, false)?;
            }
        }
        Ok(())
    }

    /// Shuffles cards back, and draws as many, passing over their definitions while it can. It raises no event.
    pub(super) fn exchange(&mut self, seat: Seat, cards: &[EntityId]) {
        let pile = Zone::Pile.of(seat);
        knowledge::note_exchange(self.world(), seat);
        for &card in cards {
            let index = self.draw_below(self.field().count(pile) + 1);
            self.relocate(card, pile, index);
        }
        for _ in cards {
            let field = self.field();
            let is_new = |&card: &EntityId| cards.iter().all(|&returned| field.def(returned) != field.def(card));
            let drawn = field.children(pile).find(is_new).or(field.first(pile));
            if let Some(card) = drawn {
                self.relocate(card, Zone::Hand.of(seat), usize::MAX);
            }
        }
    }

    /// Raises the events of the cards that an exchange has just drawn.
    pub(super) fn emit_exchanged(&mut self, seat: Seat, count: usize) -> Flow {
        let hand = self.cards(Zone::Hand, seat);
        hand[hand.len() - count..].iter().try_for_each(|&card| self.emit_arrival(card, symbol::SWITCH, false))
    }

    pub fn attach(&mut self, id: u32, card: EntityId, creation: &Creation) -> Flow {
        let def = self.lookup(Space::Attachment, id)?;
        self.expect_card(card, Zone::OFF_STAGE)?;
        self.enter(def, card, self.field().find(card, def), creation).map(drop)
    }

    /// Makes a card dearer or cheaper. The change first cancels layers of the opposite one.
    pub fn change_cost(&mut self, card: EntityId, mut layers: f64, is_increase: bool) -> Flow {
        let [wanted, opposite] =
            if is_increase { [known::COST_UP, known::COST_DOWN] } else { [known::COST_DOWN, known::COST_UP] };
        if let Some(opposite) = self.with_id(card, opposite) {
            let held = self.variable(opposite, symbol::LAYER).unwrap_or(0.0);
            if held > layers {
                self.set_variable(opposite, symbol::LAYER, held - layers)?;
            } else {
                self.banish(opposite);
            }
            layers -= held;
        }
        let creation = Creation { given: [(symbol::LAYER, layers)].into_iter().collect(), ..Creation::default() };
        if layers > 0.0 { self.attach(wanted, card, &creation) } else { Ok(()) }
    }
}
