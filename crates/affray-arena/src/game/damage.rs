//! Damage, defences, healing and revival.

use affray_core::{Damage, DamageStage, Flow, Topics, fail};

use super::{Blow, Data, Event, Game};
use crate::error::is_amount;
use crate::state::Vitals;
use crate::{Amounts, DamageKind, Defence, FighterId, Happening, Hit, Outcome, Reaction, ReactionPolicy, WindowKind};
use crate::{symbol, topic};

#[inline]
fn reaction(before: &Vitals, applied: &Amounts, health: f64, poise: f64, policy: &ReactionPolicy) -> Reaction {
    if before.health > 0.0 && health == 0.0 {
        Reaction::Death
    } else if poise == 0.0 && applied.poise > 0.0 {
        Reaction::Knockdown
    } else if before.max_poise > 0.0 && applied.poise > 0.0 && applied.poise >= policy.stagger_share * before.max_poise
    {
        Reaction::Stagger
    } else if applied.health > 0.0 && applied.health >= policy.flinch_threshold {
        Reaction::Flinch
    } else {
        Reaction::None
    }
}

impl Game<'_> {
    /// Deals a hit whose fighters exist and whose amounts have been checked.
    pub fn damage(&mut self, hit: &Hit, is_attack: bool) -> Flow<Outcome> {
        let (mut hit, source, target) = (*hit, hit.source, hit.target);
        if self.settings.rule.is_some() {
            hit.amounts = self.ruled(&hit)?;
        }
        let defence = self.defence(target, is_attack);
        let is_modifiable = defence.is_none() && hit.kind != DamageKind::PIERCING;
        if is_modifiable && self.heard_around(target, source).meets(topic::MODIFIERS) {
            self.modify_damage(&mut hit, is_attack)?;
        }
        let was_alive = self.state.is_alive(target);
        let outcome @ Outcome { applied, reaction, .. } = self.land(&hit, defence);
        let topics = match (defence, reaction) {
            _ if !was_alive => Topics::NONE,
            (Some(Defence::Guard), _) => topic::GUARD,
            (Some(Defence::Parry), _) => topic::PARRY,
            (Some(Defence::Invulnerable), _) => Topics::NONE,
            (None, Reaction::Death) => topic::DAMAGE | topic::DEFEAT,
            (None, Reaction::Stagger | Reaction::Knockdown) => topic::DAMAGE | topic::STAGGER,
            (None, _) => topic::DAMAGE,
        };
        let amount = Damage::new(applied.health);
        self.emit(topics, target, source, || {
            Data::Blow(Blow { kind: Some(hit.kind), amount, poise: applied.poise, reaction, is_attack })
        })?;
        Ok(outcome)
    }

    /// Deals an attack that no rule and no handler can see. That cannot fail, so it needs no transaction around it.
    #[inline(always)]
    pub fn damage_unheard(&mut self, hit: &Hit) -> Option<Outcome> {
        if self.settings.rule.is_some() || self.heard_around(hit.target, hit.source) != Topics::NONE {
            return None;
        }
        let outcome = self.land(hit, self.defence(hit.target, true));
        self.state.vitals.commit();
        Some(outcome)
    }

    #[inline(always)]
    fn land(&mut self, &Hit { source, target, kind, amounts }: &Hit, defence: Option<Defence>) -> Outcome {
        let amounts = if defence.is_some() { Amounts::default() } else { amounts };
        let vitals = self.state.vitals.edit(target.index());
        let less = |held: f64, amount: f64| if held > amount { held - amount } else { 0.0 };
        let (health, poise) = (less(vitals.health, amounts.health), less(vitals.poise, amounts.poise));
        let applied = Amounts { health: vitals.health - health, poise: vitals.poise - poise, ..amounts };
        let reaction = reaction(vitals, &applied, health, poise, &self.settings.policy);
        (vitals.health, vitals.poise) = (health, poise);
        let outcome = || Outcome { source, target, kind, health, poise, applied, reaction, defence };
        self.scratch.happenings.extend(std::iter::once_with(|| Happening::Hit(outcome())));
        if self.is_tracing() {
            self.note_happening();
        }
        outcome()
    }

    fn ruled(&mut self, hit: &Hit) -> Flow<Amounts> {
        let ruled = self.settings.rule.as_ref().map_or(Ok(hit.amounts), |rule| rule(hit));
        ruled.and_then(|amounts| amounts.check().map(|()| amounts)).map_err(|error| self.refuse(error))
    }

    /// The strongest defence that a fighter has now. Only invulnerability stops what a status deals.
    #[inline]
    fn defence(&self, fighter: FighterId, is_attack: bool) -> Option<Defence> {
        let vitals = self.state.vitals(fighter);
        if vitals.node.some().is_none() && self.state.runs.is_empty() {
            return None;
        }
        self.find_defence(fighter).filter(|&defence| is_attack || defence == Defence::Invulnerable)
    }

    fn find_defence(&self, fighter: FighterId) -> Option<Defence> {
        const TAGGED: [(affray_core::Symbol, Defence); 3] = [
            (symbol::GUARD, Defence::Guard),
            (symbol::PARRY, Defence::Parry),
            (symbol::INVULNERABLE, Defence::Invulnerable),
        ];
        let mut strongest = None;
        for tags in self.state.entities(fighter).map(|entity| &self.definition_of(entity).tags) {
            strongest = TAGGED
                .iter()
                .filter(|(tag, _)| tags.has(*tag))
                .fold(strongest, |best, &(_, each)| best.max(Some(each)));
        }
        let owner = self.state.vitals(fighter).owner;
        let run =
            self.state.exclusive_run(owner).filter(|_| self.state.owners[owner as usize].fighter == Some(fighter));
        if let Some(run) = run.map(|index| &self.state.runs[index]) {
            for window in self.version(run.version).ability.open_windows(self.state.elapsed(run)) {
                if let WindowKind::Defence(defence) = window {
                    strongest = strongest.max(Some(*defence));
                }
            }
        }
        strongest
    }

    fn modify_damage(&mut self, hit: &mut Hit, is_attack: bool) -> Flow {
        if !self.state.is_alive(hit.target) {
            return Ok(());
        }
        let (amount, poise) = (Damage::new(hit.amounts.health), hit.amounts.poise);
        let blow = Blow { kind: Some(hit.kind), amount, poise, reaction: Reaction::None, is_attack };
        let id = self.record(Event::new(topic::MODIFIERS, hit.target, hit.source, Data::Blow(blow)))?;
        let figure = &mut None;
        self.scratch.trace.note_figure(DamageStage::Base, blow.value(), figure);
        for (topic, stage) in topic::STAGES.into_iter().zip(DamageStage::ALL) {
            if self.heard_around(hit.target, hit.source).meets(topic) {
                self.modify(id, topic)?;
                if let Data::Blow(blow) = self.scratch.events[id as usize].data {
                    self.scratch.trace.note_figure(stage, blow.value(), figure);
                }
            }
        }
        if let Data::Blow(blow) = self.scratch.events[id as usize].data {
            (hit.kind, hit.amounts.health, hit.amounts.poise) =
                (blow.kind.unwrap_or(hit.kind), blow.value(), blow.poise.max(0.0));
        }
        if is_amount(hit.amounts.health) && is_amount(hit.amounts.poise) {
            Ok(())
        } else {
            fail("handlers have made the damage infinite")
        }
    }

    /// Gives a living fighter health, and says how much it gained.
    pub fn heal(&mut self, target: FighterId, source: Option<FighterId>, amount: f64) -> Flow<f64> {
        let &Vitals { health, max_health, .. } = self.state.vitals(target);
        let healed = (health + amount).min(max_health);
        if health == 0.0 || healed == health {
            return Ok(0.0);
        }
        self.state.vitals.edit(target.index()).health = healed;
        let amount = healed - health;
        self.report(Happening::Healed { fighter: target, amount });
        let blow =
            Blow { kind: None, amount: Damage::new(amount), poise: 0.0, reaction: Reaction::None, is_attack: false };
        self.emit(topic::HEAL, target, source, || Data::Blow(blow)).map(|()| amount)
    }

    /// Brings a dead fighter back with some health and all its poise, and says whether that happened.
    pub fn revive(&mut self, target: FighterId, source: Option<FighterId>, health: f64) -> Flow<bool> {
        let health = health.min(self.state.vitals(target).max_health);
        if self.state.is_alive(target) || health == 0.0 {
            return Ok(false);
        }
        let vitals = self.state.vitals.edit(target.index());
        (vitals.health, vitals.poise) = (health, vitals.max_poise);
        self.report(Happening::Revived { fighter: target });
        self.emit(topic::REVIVE, target, source, || Data::Plain).map(|()| true)
    }

    /// Gives the new poise.
    pub fn recover_poise(&mut self, fighter: FighterId, amount: f64) -> f64 {
        let vitals = self.state.vitals.edit(fighter.index());
        vitals.poise = (vitals.poise + amount).min(vitals.max_poise);
        vitals.poise
    }
}
