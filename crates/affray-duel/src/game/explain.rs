//! The duel's words for a trace, and who may read them.

use affray_core::{DamageStage, EntityId, Note, Seat, Skip, Span};

use super::{Game, Slot, Via};
use crate::secrets::knowledge::can_locate;
use crate::state::{SEATS, Zone};

const EVERYONE: u8 = u8::MAX;

impl Game<'_, '_> {
    /// The seats that know what an entity is.
    fn witnesses(&self, entity: EntityId) -> u8 {
        if entity == EntityId::NONE || !matches!(self.place(entity).zone, Zone::Hand | Zone::Pile) {
            return EVERYONE;
        }
        SEATS.into_iter().filter(|&seat| can_locate(&self.state().field, entity, seat)).map(|seat| 1 << seat.0).sum()
    }

    fn label(&self, entity: EntityId) -> String {
        format!("{} of {}", self.definition_of(entity).name, self.place(entity).seat)
    }

    /// Says what has happened to an entity. Of a hidden card, a seat only learns that there is one.
    #[inline]
    pub(super) fn note(&mut self, entity: EntityId, what: impl FnOnce(&Self) -> String) {
        if self.step.trace.is_on() {
            self.write_note(entity, &what(self), true);
        }
    }

    /// The same, for what would tell which card it is. Of a hidden card, a seat learns nothing.
    #[inline]
    pub(super) fn note_detail(&mut self, entity: EntityId, what: impl FnOnce(&Self) -> String) {
        if self.step.trace.is_on() {
            self.write_note(entity, &what(self), false);
        }
    }

    #[cold]
    fn write_note(&mut self, entity: EntityId, what: &str, has_cover: bool) {
        let (label, seats, seat) = (self.label(entity), self.witnesses(entity), self.place(entity).seat);
        self.step.trace.note(|| Note::Effect(format!("{label} {what}")));
        if seats != EVERYONE {
            self.step.trace.conceal(seats, || has_cover.then(|| Note::Effect(format!("a card of {seat} {what}"))));
        }
    }

    /// A card that does not fit in its hand is gone before the other seat has seen it.
    #[inline]
    pub(super) fn note_overflow(&mut self, card: EntityId) {
        let seat = self.place(card).seat;
        self.note(card, |_| "overflows the hand".into());
        self.step.trace.conceal(1 << seat.0, || Some(Note::Effect(format!("a card of {seat} overflows the hand"))));
    }

    #[inline]
    pub(super) fn note_die(&mut self, seat: Seat, die: impl std::fmt::Debug) {
        self.step.trace.note(|| Note::Effect(format!("{seat} gets a {die:?} die")));
        self.step.trace.conceal(1 << seat.0, || Some(Note::Effect(format!("{seat} gets a die"))));
    }

    #[inline]
    pub(super) fn note_figure(&mut self, stage: DamageStage, last: &mut Option<f64>, value: impl FnOnce(&Self) -> f64) {
        if self.step.trace.is_on() {
            let value = value(self);
            self.step.trace.note_figure(stage, value, last);
        }
    }

    #[cold]
    pub(super) fn note_run(&mut self, via: Via) {
        let definition =
            via.reaction().map_or_else(|| self.rules.definition(via.def).label(), |each| format!("{each:?}"));
        let (location, seats) = (self.rules.program.locate(self.source(via).span), self.witnesses(via.caller));
        self.step.trace.open_run(definition, location);
        // A card is shown as it is played.
        if seats != EVERYONE && !matches!(via.slot, Slot::Play) {
            self.step.trace.conceal(seats, || Some(Note::Event { name: "a hidden card's turn".into() }));
        }
    }

    /// Only the entity's own player learns of it, since the reason may lie in that player's hand or dice.
    #[cold]
    pub(super) fn note_skip(&mut self, entity: EntityId, span: Span, reason: Skip) {
        let (definition, location) = (self.definition_of(entity).label(), Some(self.rules.program.locate(span)));
        let seats = self.witnesses(entity) & 1 << self.place(entity).seat.0;
        self.step.trace.note_skip(definition, location, reason);
        self.step.trace.conceal(seats, || None);
    }
}
