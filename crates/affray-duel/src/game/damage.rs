//! Damage, healing, auras and reactions.

use affray_core::{Damage, DamageStage, EntityId, Flow, Symbol, Topics, fail};
use smallvec::SmallVec;

use super::{Creation, Data, Event, EventId, Frame, Game, Hit, Slot, Via};
use crate::element::{Aura, DamageType, Reaction};
use crate::rules::{Space, known};
use crate::state::{Character, Place, Zone, other};
use crate::words::class;
use crate::{symbol, topic};

const MODIFIERS: Topics =
    topic::any(&[topic::RETYPE, topic::INCREASE, topic::INCREASE_SKILL, topic::MULTIPLY, topic::DECREASE]);

impl Game<'_, '_> {
    /// The lunar reactions that can happen to a character. Defeated opponents enable them too.
    fn lunar_against(&self, target: Character) -> u32 {
        let opponents = self.board().team(other(target.seat));
        opponents.iter().fold(0, |all, opponent| all | self.definition_of(opponent.entity()).details.lunar)
    }

    fn new_hit(&self, kind: DamageType, amount: f64, target: Character) -> Flow<Hit> {
        if !amount.is_finite() {
            return fail(format!("the amount is {amount}"));
        }
        let (stats, via) = (self.stats(target), self.frame.via);
        Ok(Hit {
            kind,
            amount: Damage::new(amount),
            via,
            aura: stats.aura,
            health: stats.health,
            room: stats.max_health.saturating_sub(stats.health),
            lunar: self.lunar_against(target),
            heal_kind: symbol::COMMON,
            from_reaction: via.reaction(),
            is_main: false,
            is_lethal: false,
            is_averted: false,
            is_logged: false,
        })
    }

    fn hit_event(&self, class: affray_gts::ClassId, topics: Topics, target: Character, hit: Hit) -> Event {
        Event {
            source: self.subject(self.me()),
            ..Event::about(class, topics, self.subject(target.entity()), Data::Hit(hit))
        }
    }

    pub fn damage(&mut self, kind: DamageType, amount: f64, target: Character) -> Flow {
        if kind == DamageType::Heal {
            return self.heal(amount, target, symbol::COMMON);
        }
        let (mut hit, was_alive) = (self.new_hit(kind, amount, target)?, self.stats(target).is_alive);
        let is_piercing = kind == DamageType::Piercing;
        hit.is_main = matches!(hit.via.slot, Slot::Skill(_)) && !is_piercing && !self.frame.has_dealt_main_damage;
        self.frame.has_dealt_main_damage |= hit.is_main;
        if !is_piercing {
            self.modify_damage(&mut hit, target)?;
        }

        // QUIRK: health and aura are those from before the modifiers ran, and damage that is not piercing counts as
        // lethal to a character who is defeated already.
        let value = hit.value();
        hit.is_lethal = value >= hit.health.into() && (was_alive || !is_piercing);
        (hit.amount, hit.is_logged) = (Damage::new(value), true);
        self.stats_mut(target).health = (f64::from(hit.health) - value).max(0.0) as i32;
        self.note(target.entity(), |_| format!("takes {value} {:?} damage", hit.kind));
        let event = self.hit_event(class::DAMAGE, topic::DAMAGE | topic::DEFEAT.when(hit.is_lethal), target, hit);
        let id = self.emit_damage(event, &hit)?;
        if was_alive && hit.kind.is_element() { self.react(hit.kind, target, hit.aura, Some(id)) } else { Ok(()) }
    }

    fn modify_damage(&mut self, hit: &mut Hit, target: Character) -> Flow {
        if hit.reaction().is_none() && !self.is_heard(MODIFIERS) {
            return Ok(());
        }
        let id = self.record(self.hit_event(class::MODIFY_DAMAGE, Topics::NONE, target, *hit));
        let is_skill = Character::of(self.me()).is_some() && hit.from_reaction.is_none();
        let (figure, value) = (&mut None, |game: &Self| game.event(id).hit().map_or(0.0, Hit::value));
        self.note_figure(DamageStage::Base, figure, value);
        for stage in DamageStage::ALL {
            let topics = match stage {
                DamageStage::Retype => topic::RETYPE.when(is_skill),
                DamageStage::Increase => {
                    self.add_reaction_bonus(id, target)?;
                    self.note_figure(DamageStage::Reaction, figure, value);
                    topic::INCREASE | topic::INCREASE_SKILL.when(is_skill)
                }
                DamageStage::Multiply => topic::MULTIPLY,
                _ => topic::DECREASE,
            };
            if self.is_heard(topics) {
                self.offer(id, topics, true)?;
                self.note_figure(stage, figure, value);
            }
        }
        *hit = self.event(id).hit().copied().unwrap_or(*hit);
        if hit.value().is_finite() { Ok(()) } else { fail("modifiers have made the damage infinite") }
    }

    fn add_reaction_bonus(&mut self, id: EventId, target: Character) -> Flow {
        let Data::Hit(hit) = &mut self.event_mut(id).data else { return Ok(()) };
        let Some(reaction) = hit.reaction() else { return Ok(()) };
        hit.amount.increase(reaction.bonus());
        // The reaction keeps the damage as it stands now.
        let damage = self.record(*self.event(id));
        self.emit(self.reaction_event(reaction, target, Some(damage))).map(drop)
    }

    fn reaction_event(&self, reaction: Reaction, target: Character, damage: Option<EventId>) -> Event {
        let data = Data::Reaction { reaction, via: self.frame.via, damage, is_cancelled: false };
        let event = Event::about(class::REACTION, topic::REACTION, self.subject(target.entity()), data);
        Event { source: self.subject(self.me()), ..event }
    }

    /// Applies an element with no damage.
    pub fn apply(&mut self, kind: DamageType, target: Character) -> Flow {
        let stats = self.stats(target);
        if stats.is_alive { self.react(kind, target, stats.aura, None) } else { Ok(()) }
    }

    fn react(&mut self, kind: DamageType, target: Character, aura: Aura, damage: Option<EventId>) -> Flow {
        let (left, reaction) = aura.react(kind);
        self.stats_mut(target).aura = left;
        let Some(reaction) = reaction.map(|reaction| reaction.under(self.lunar_against(target))) else { return Ok(()) };
        if damage.is_none() {
            self.emit(self.reaction_event(reaction, target, None))?;
        }
        if self.is_heard(topic::MODIFY_REACTION) {
            let event = self.reaction_event(reaction, target, damage);
            let id = self.record(Event { class: class::MODIFY_REACTION, topics: topic::MODIFY_REACTION, ..event });
            self.offer(id, topic::MODIFY_REACTION, true)?;
            if let Data::Reaction { is_cancelled: true, .. } = self.event(id).data {
                return Ok(());
            }
        }
        let via = Via { caller: self.me(), def: self.frame.via.def, slot: Slot::Reaction(reaction), ..Via::default() };
        self.inline(Frame { via, ..Frame::default() }, |game| game.reaction_effect(reaction, target, damage.is_some()))
    }

    fn reaction_effect(&mut self, reaction: Reaction, target: Character, is_from_damage: bool) -> Flow {
        use Reaction::*;
        let attacker = other(target.seat);
        let (id, zone) = match reaction {
            Melt | Vaporize => return Ok(()),
            Overloaded => {
                let next = self.board().standby(target.seat).next().filter(|_| self.is_active(target));
                return next.map_or(Ok(()), |next| self.switch_active(next, Some(self.frame.via), None));
            }
            Superconduct | ElectroCharged if is_from_damage => return self.spread(DamageType::Piercing, target),
            Superconduct | ElectroCharged => return Ok(()),
            SwirlCryo | SwirlHydro | SwirlPyro | SwirlElectro => {
                return reaction.swirled().map_or(Ok(()), |element| self.spread(element, target));
            }
            Frozen => return self.give_status(known::FROZEN, target, &Creation::default()),
            LunarBloom => {
                let mut priced: SmallVec<[EntityId; 12]> = SmallVec::new();
                for card in self.cards(Zone::Hand, attacker) {
                    priced.extend((self.dice_cost(card)? > 0).then_some(card));
                }
                if priced.is_empty() {
                    return Ok(());
                }
                let card = priced[self.draw_below(priced.len())];
                return self.change_cost(card, 1.0, false);
            }
            LunarCrystallizeHydro => return self.create_hand_card(known::LUNAR_CRYSTAL, attacker).map(drop),
            CrystallizeCryo | CrystallizeHydro | CrystallizePyro | CrystallizeElectro => {
                (known::CRYSTAL, Zone::CombatStatuses)
            }
            Bloom => (known::BLOOM, Zone::CombatStatuses),
            Quicken => (known::QUICKEN, Zone::CombatStatuses),
            Burning => (known::BURNING, Zone::Summons),
            LunarElectroCharged => (known::LUNAR_CLOUD, Zone::Summons),
        };
        self.create(self.lookup(Space::Entity, id)?, Place::zone(attacker, zone), &Creation::default()).map(drop)
    }

    /// Deals 1 damage to each of the target's living teammates.
    fn spread(&mut self, kind: DamageType, target: Character) -> Flow {
        let others = self
            .board()
            .team_from_active(target.seat)
            .map(|each| (each != target && self.stats(each).is_alive).then_some(each));
        others.into_iter().flatten().try_for_each(|each| self.damage(kind, 1.0, each))
    }

    pub fn heal(&mut self, amount: f64, target: Character, heal_kind: Symbol) -> Flow {
        let mut hit = Hit { heal_kind, from_reaction: None, ..self.new_hit(DamageType::Heal, amount, target)? };
        match (self.stats(target).is_alive, heal_kind) {
            // Between lethal damage and defeat, only `:immune` can help.
            (true, _) if (hit.health == 0) != (heal_kind == symbol::IMMUNE_DEFEATED) => return Ok(()),
            (true, _) => {}
            (false, symbol::REVIVE) => {
                self.stats_mut(target).is_alive = true;
                self.emit(Event::about(
                    class::CHARACTER_EVENT,
                    topic::REVIVE,
                    self.subject(target.entity()),
                    Data::Plain,
                ))?;
            }
            (false, _) => return Ok(()),
        }
        if self.is_heard(topic::CANCEL_HEAL | topic::DECREASE_HEAL) {
            let id = self.record(self.hit_event(class::MODIFY_HEAL, Topics::NONE, target, hit));
            self.modify(id, topic::CANCEL_HEAL)?;
            self.modify(id, topic::DECREASE_HEAL)?;
            hit = self.event(id).hit().copied().unwrap_or(hit);
        }
        if hit.is_averted {
            return Ok(());
        }
        self.stats_mut(target).health = hit.health.saturating_add(hit.value() as i32);
        self.note(target.entity(), |_| format!("heals {}", hit.value()));
        self.emit(self.hit_event(class::DAMAGE, topic::HEAL, target, hit)).map(drop)
    }

    /// Keeps the target of the lethal damage that is being heard alive.
    pub fn immune(&mut self, health: f64) -> Flow {
        let is_asked = |slot| matches!(slot, Slot::Trigger(index) if self.rules.definition(self.frame.via.def).triggers[usize::from(index)].topics == topic::BEFORE_DEFEAT);
        if !is_asked(self.frame.via.slot) {
            return fail("`:immune` only works in `on beforeDefeated`");
        }
        let id = self.event_id(self.frame.event)?;
        self.heal(health, self.as_character(self.event(id).subject.entity)?, symbol::IMMUNE_DEFEATED)?;
        if let Data::Hit(hit) = &mut self.event_mut(id).data {
            (hit.is_averted, hit.is_lethal) = (true, false);
        }
        Ok(())
    }

    pub fn increase_max_health(&mut self, target: Character, amount: i32, heals: bool) -> Flow {
        let stats = self.stats_mut(target);
        stats.max_health = stats.max_health.saturating_add(amount);
        if heals { self.heal(amount.into(), target, symbol::INCREASE_MAX_HEALTH) } else { Ok(()) }
    }

    /// Takes one aura from a character, or all of them.
    pub fn clean_aura(&mut self, aura: Option<Aura>, target: Character) {
        let held = &mut self.stats_mut(target).aura;
        let (low, high) = (Aura(held.0 & 15), Aura(held.0 >> 4));
        *held = match aura.unwrap_or(*held) {
            aura if aura == *held => Aura::NONE,
            aura if aura == low => high,
            aura if aura == high => low,
            _ => *held,
        };
    }
}
