//! Damage and healing.

use affray_core::{Damage, DamageStage, Flow, Seat, fail};

use super::event::{self, Blow, Raising};
use super::words::class::{BLOW, CHANGING_BLOW};
use super::{Game, Play};

pub(super) const PHYSICAL: u8 = 0;
/// No handler can change it.
const PIERCING: u8 = 1;

pub(super) fn damage_types<G: Game>() -> impl Iterator<Item = &'static str> {
    ["Physical", "Piercing"].into_iter().chain(G::DAMAGE_TYPES.iter().copied())
}

/// Health is whole, so amounts are rounded up.
fn whole(amount: f64) -> Flow<f64> {
    if amount.is_finite() && amount >= 0.0 {
        return Ok(amount.ceil());
    }
    fail(format!("an amount must be finite and not negative, but is {amount}"))
}

impl<G: Game> Play<'_, G> {
    /// Has one character deal physical damage to another, as a skill would: statuses can change it and answer it.
    ///
    /// # Errors
    /// If content fails, or that ends the game.
    pub fn attack(&mut self, source: Seat, target: Seat, amount: f64) -> Flow {
        self.damage(source, target, PHYSICAL, amount, true)
    }

    pub(super) fn damage(&mut self, source: Seat, target: Seat, kind: u8, amount: f64, is_attack: bool) -> Flow {
        let amount = whole(amount)?;
        if self.board().health(target) == 0 {
            return Ok(());
        }
        let blow = Some(Blow { kind, amount: Damage::new(amount), is_attack });
        let mut event =
            Raising { class: BLOW, source: Some(source), blow, ..Raising::new(event::DAMAGE, target, amount) };
        if kind != PIERCING {
            (event.value, event.blow) = self.modify(event)?;
        }
        // A modifier may have dealt damage of its own.
        let before = self.board().health(target);
        let (lost, left) = (event.value, before.saturating_sub(event.value as u16));
        self.step.world.board_mut().health[target.index()] = left;
        self.tell(target, || format!("takes {lost} damage, and has {left} health"));
        self.emit(event)?;
        if before > 0 && left == 0 {
            self.tell(target, || "is defeated".into());
            self.emit(Raising { topics: event::DEFEAT, ..event })?;
        }
        self.settle()
    }

    fn modify(&mut self, event: Raising) -> Flow<(f64, Option<Blow>)> {
        let (id, figure) = (self.record(Raising { class: CHANGING_BLOW, ..event })?, &mut None);
        self.step.trace.note_figure(DamageStage::Base, event.value, figure);
        let stages = [event::RETYPE, event::INCREASE, event::MULTIPLY, event::DECREASE];
        for (topics, stage) in stages.into_iter().zip(DamageStage::ALL) {
            self.offer(id, topics, true)?;
            self.step.trace.note_figure(stage, self.step.scratch.events[id].value, figure);
        }
        let Raising { value, blow, .. } = self.step.scratch.events[id];
        Ok((value, blow))
    }

    pub(super) fn change_blow(&mut self, id: usize, change: impl FnOnce(&mut Blow)) -> Flow {
        let Raising { blow: Some(blow), value, .. } = &mut self.step.scratch.events[id] else {
            return fail("this event is no damage");
        };
        change(blow);
        *value = whole(blow.amount.value(f64::ceil))?;
        Ok(())
    }

    /// Gives a living character health, up to its most.
    ///
    /// # Errors
    /// If content fails.
    pub fn heal(&mut self, seat: Seat, amount: f64) -> Flow {
        let most = self.rules.definition(self.board().characters[seat.index()]).details.health;
        let before = self.board().health(seat);
        let gained = (whole(amount)? as u16).min(most - before);
        if before > 0 && gained > 0 {
            self.step.world.board_mut().health[seat.index()] += gained;
            self.tell(seat, || format!("heals {gained}"));
            self.emit(Raising::new(event::HEAL, seat, gained.into()))?;
        }
        self.settle()
    }
}
