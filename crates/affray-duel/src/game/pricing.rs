//! What an action costs once handlers have had their say, and whether the player can pay it.
//!
//! Most handlers of prices are spent, on the other side or picky. So those that could fire are found once for a
//! decision, and an action that none of them cares for keeps its printed cost.

use affray_core::effects::{can_fire, has_uses};
use affray_core::symbol::USAGE;
use affray_core::{EntityId, Flow, Seat, Topics, Usage};

use super::listeners::Raised;
use super::roster::{Involved, Turn};
use super::{Data, EventId, Game, Needs, Traits, variable_topics};
use crate::choice::{Action, ActionKind};
use crate::dice::Dice;
use crate::rules::Trigger;
use crate::state::{Character, Place, Root};
use crate::words::class;
use crate::{symbol, topic};

/// The five passes that price an action.
const PASSES: [Topics; 5] = [
    topic::any(&[topic::ADD_DICE, topic::VOID_DICE_SKILL]),
    topic::any(&[topic::ELEMENT_DICE, topic::ELEMENT_DICE_SKILL]),
    topic::any(&[
        topic::OMNI_DICE,
        topic::OMNI_DICE_SKILL,
        topic::OMNI_DICE_TECHNIQUE,
        topic::OMNI_DICE_SWITCH,
        topic::OMNI_DICE_CARD,
    ]),
    topic::ALL_DICE_CARD,
    topic::FAST_SWITCH,
];
const PRICES: Topics = topic::any(&PASSES);

/// The topics of the passes that apply to an action.
#[inline(always)]
fn price_topics(kind: ActionKind) -> Topics {
    topic::ADD_DICE
        | topic::ELEMENT_DICE
        | topic::OMNI_DICE
        | match kind {
            ActionKind::Skill(user, _) if Character::of(user).is_none() => topic::OMNI_DICE_TECHNIQUE,
            ActionKind::Skill(..) => topic::VOID_DICE_SKILL | topic::ELEMENT_DICE_SKILL | topic::OMNI_DICE_SKILL,
            ActionKind::Card(_) => topic::OMNI_DICE_CARD | topic::ALL_DICE_CARD,
            ActionKind::Switch(_) => topic::OMNI_DICE_SWITCH | topic::FAST_SWITCH,
            ActionKind::Tune(..) | ActionKind::End => Topics::NONE,
        }
}

/// A trigger that may change a price in the present decision.
#[derive(Clone, Copy)]
pub(super) struct Pricer {
    turn: Turn,
    root: Root,
    listens: Priced,
}

/// The actions that some pricers may fire on: those with one of the topics and one of the traits.
#[derive(Clone, Copy)]
pub(super) struct Priced {
    topics: Topics,
    needs: Traits,
}

impl Priced {
    pub const NONE: Self = Self { topics: Topics::NONE, needs: Traits::NONE };

    #[inline]
    fn covers(self, topics: Topics, traits: Traits) -> bool {
        self.topics.meets(topics) & self.needs.meets(traits)
    }
}

/// What a player can pay with.
pub(super) struct Purse {
    dice: Dice,
    energy: i32,
    has_used_legend: bool,
}

impl Purse {
    #[inline(always)]
    pub fn pays(&self, action: &Action) -> bool {
        (self.energy >= action.cost.energy().into())
            & !(self.has_used_legend & action.cost.is_legend())
            & action.spendable(self.dice).afford(&action.cost)
    }
}

impl Game<'_, '_> {
    #[inline]
    pub(super) fn purse(&self, seat: Seat) -> Purse {
        let side = self.side(seat);
        Purse { dice: side.dice, energy: self.stats(self.active(seat)).energy, has_used_legend: side.has_used_legend }
    }

    /// Whether a handler may change an action's price, once the pricers have been [found](Self::find_pricers).
    #[inline(always)]
    pub(super) fn is_repriced(&self, kind: ActionKind) -> bool {
        self.priced.topics != Topics::NONE && {
            let (topics, traits) = (price_topics(kind), self.traits(kind));
            self.priced.covers(topics, traits)
                && self.step.scratch.pricers.iter().any(|pricer| pricer.listens.covers(topics, traits))
        }
    }

    /// Lists, in order, the triggers that may change the prices of a seat's actions as things stand.
    #[inline]
    pub(super) fn find_pricers(&mut self, seat: Seat) {
        self.priced = if self.is_heard_by_entities(PRICES) { self.list_pricers(seat) } else { Priced::NONE };
    }

    #[inline(never)]
    fn list_pricers(&mut self, seat: Seat) -> Priced {
        let (mut all, mut pricers) = (Priced::NONE, std::mem::take(&mut self.step.scratch.pricers));
        let active = Place::on(self.active(seat));
        pricers.clear();
        self.each_hearer(PRICES, Involved::only(active), |game, turn, root| {
            let Trigger { topics, usages, hook } = turn.trigger(game.rules);
            let place = game.place(turn.entity);
            if has_uses(game.field(), turn.entity, usages) && game.is_able(hook, place) {
                let Needs { anywhere, on_standby } = hook.needs;
                let is_on_standby = anywhere != on_standby && !game.share_skills(place.holder, active.holder);
                let listens = Priced { topics: *topics, needs: if is_on_standby { on_standby } else { anywhere } };
                all = Priced { topics: all.topics | listens.topics, needs: all.needs | listens.needs };
                pricers.push(Pricer { turn, root, listens });
            }
        });
        if pricers.len() > 1 {
            pricers.sort_by_key(|pricer| pricer.root.rank(self.board()));
        }
        self.step.scratch.pricers = pricers;
        all
    }

    fn share_skills(&self, first: EntityId, second: EntityId) -> bool {
        let ids = |entity| self.definition_of(entity).details.skills.iter().map(|skill| skill.source.id);
        first == second || ids(first).any(|id| ids(second).any(|other| other == id))
    }

    /// An action that [is repriced](Self::is_repriced), with the price that it would have.
    #[inline(never)]
    pub(super) fn quote(&mut self, seat: Seat, action: Action) -> Flow<Action> {
        self.is_pricing = true;
        let mut id = self.record_price(seat, action);
        let first = id.0 as usize;
        if !self.trial_with_departures(|game| game.run_pricers(id, action.kind))? {
            id = self.record_price(seat, action);
            self.trial_with_departures(|game| game.run_passes(id, action.kind))?;
        }
        self.is_pricing = false;
        let priced = if let Data::Action { action, .. } = self.event(id).data { action } else { action };
        self.step.scratch.events.truncate(first);
        Ok(priced)
    }

    /// Prices an action that [is repriced](Self::is_repriced) for real, so that handlers spend their uses.
    #[inline(never)]
    pub(super) fn charge(&mut self, seat: Seat, action: Action) -> Flow {
        let id = self.record_price(seat, action);
        self.run_passes(id, action.kind)
    }

    #[inline(always)]
    fn record_price(&mut self, seat: Seat, action: Action) -> EventId {
        let via = self.via_of(seat, action.kind);
        self.record(self.action_event(class::PRICE, Topics::NONE, seat, action, action.cost, via))
    }

    /// Gives the price that the passes would, as long as each handler changes only that and nothing hears of its use.
    /// Otherwise it gives up, and says so.
    #[inline(always)]
    fn run_pricers(&mut self, id: EventId, kind: ActionKind) -> Flow<bool> {
        let (raised, traits, mut uncounted) = (Raised { id, is_inline: false }, self.traits(kind), None::<Turn>);
        let topics = price_topics(kind).0 & self.priced.topics.0;
        for pass in PASSES.iter().map(|pass| Topics(pass.0 & topics)).filter(|&pass| pass != Topics::NONE) {
            for index in 0..self.step.scratch.pricers.len() {
                let Pricer { turn, listens, .. } = self.step.scratch.pricers[index];
                if !listens.covers(pass, traits) {
                    continue;
                }
                // The last use needs no counting, and most actions have only one.
                if let Some(earlier) = uncounted.take()
                    && !self.count_quietly(earlier, id)?
                {
                    return Ok(false);
                }
                if can_fire(self, turn.entity, turn.trigger(self.rules), raised)? {
                    if !self.fire_quietly(turn, id)? {
                        return Ok(false);
                    }
                    uncounted = Some(turn);
                }
            }
        }
        Ok(true)
    }

    /// Runs a pricer's body without counting its use, and says whether only the price can show that it fired.
    #[inline(never)]
    fn fire_quietly(&mut self, turn: Turn, id: EventId) -> Flow<bool> {
        let Trigger { usages, hook, .. } = turn.trigger(self.rules);
        let add = |all, usage: &Usage| match usage.variable {
            USAGE => {
                all | topic::CONSUME_USAGE | topic::DISPOSE.when(self.field().get(turn.entity, USAGE) <= Some(1.0))
            }
            symbol::NIGHTSOUL => all | topic::CONSUME_NIGHTSOUL | topic::CANCEL_NIGHTSOUL,
            other => all | variable_topics(other).1,
        };
        let raised = usages.iter().fold(topic::VARIABLE, add);
        if self.is_heard_by_entities(raised) || self.rules.hears_own_disposal[turn.def.index()].meets(raised) {
            return Ok(false);
        }
        let before = (self.world().mark(), self.step.scratch.pending.len());
        self.inline(self.handler_frame(turn.entity, hook, id), |game| game.apply_effects(&hook.effects, &[]))?;
        Ok(before == (self.world().mark(), self.step.scratch.pending.len()))
    }

    /// Counts a pricer's use, and says whether no extension hears of it, which a later pricer might read.
    #[inline(never)]
    fn count_quietly(&mut self, turn: Turn, id: EventId) -> Flow<bool> {
        let (Trigger { usages, hook, .. }, first) = (turn.trigger(self.rules), self.step.scratch.pending.len());
        self.inline(self.handler_frame(turn.entity, hook, id), |game| game.apply_effects(&[], usages))?;
        Ok(self.step.scratch.pending[first..]
            .iter()
            .all(|&raised| !self.rules.extensions_hear.meets(self.event(raised).topics)))
    }

    #[inline(never)]
    fn run_passes(&mut self, id: EventId, kind: ActionKind) -> Flow {
        for pass in PASSES.iter().map(|pass| Topics(pass.0 & price_topics(kind).0)) {
            // A trial cannot ask anybody or end the game, and goes on with the next pass.
            if self.is_heard_by_entities(pass)
                && let Err(mut stop) = self.offer(id, pass, false)
                && (!self.is_trial || stop.fault_mut().is_some())
            {
                return Err(stop);
            }
        }
        Ok(())
    }
}
