//! Damage, loss and recovery of hit points, and their maximum.

use affray_core::{DamageStage, Flow, Symbol};

use super::Game;
use crate::data::{Card, Damage, Dying, Effect, Event, HpChange, Player, Record, Stored, Use, make};
use crate::{EventKind, Nature, Topic, symbol};

impl Game<'_> {
    /// Damage that has yet to be [dealt](Self::deal).
    #[inline]
    pub fn new_damage(
        &mut self,
        from: Option<Player>,
        to: Player,
        amount: i32,
        nature: Nature,
        card: Option<Card>,
    ) -> Damage {
        make!(self, Damage { from: from, to: to, amount: amount, nature: nature, card: card })
    }

    /// Deals damage, and passes it along chains. Says whether it was dealt.
    pub fn deal(&mut self, damage: Damage) -> Flow<bool> {
        self.need(damage.to(), "the damage's victim")?;
        let was_dealt =
            self.perform(EventKind::DAMAGE, damage, |game, event| game.suffer(damage, event), |_, _| Ok(()))?;
        self.raise(Topic::DamageFinished, self.get(damage.to()), damage)?;
        for victim in self.players_in(self.get(damage.chained())) {
            if !self.get(victim.dead()) && self.get(victim.chained()) {
                let (amount, nature) = (self.get(damage.amount()), self.get(damage.nature()));
                let passed = self.new_damage(self.get(damage.from()), victim, amount, nature, self.get(damage.card()));
                self.copy(damage.skill_name(), passed.skill_name());
                self.set(passed.chain(), true);
                self.deal(passed)?;
            }
        }
        Ok(was_dealt)
    }

    /// The effect of `card` that an event is directly a part of.
    fn causing_effect(&self, event: Event, card: Option<Card>) -> Option<Effect> {
        let cause = self.lineage(event).take(3).find(|open| self.get(open.kind()) == EventKind::CARD_EFFECT)?;
        Effect::of(self.get(cause.data())).filter(|effect| card.is_some() && self.get(effect.card()) == card)
    }

    fn suffer(&mut self, damage: Damage, event: Event) -> Flow<bool> {
        let figure = &mut None;
        self.note_figure(DamageStage::Base, damage, figure);
        if let Some(effect) = self.causing_effect(event, self.get(damage.card())).filter(|_| !self.get(damage.chain()))
        {
            self.add(damage.amount(), self.get(effect.extra_damage()));
            self.note_figure(DamageStage::Card, damage, figure);
            let source = self.get(damage.from());
            self.set(damage.by_user(), source.is_some() && source == self.get(effect.from()));
        }
        if self.get(damage.amount()) < 1 {
            return Ok(false);
        }
        if self.get(damage.nature()) == Nature::default() {
            self.set(damage.nature(), Nature::NORMAL);
        }
        self.set(damage.from(), self.get(damage.from()).filter(|source| !self.get(source.dead())));
        let stages = [
            (Topic::PreDamage, DamageStage::Source),
            (Topic::DamageCaused, DamageStage::Source),
            (Topic::DetermineDamageCaused, DamageStage::Source),
            (Topic::DamageInflicted, DamageStage::Victim),
            (Topic::DetermineDamageInflicted, DamageStage::Victim),
        ];
        for &(timing, stage) in if self.get(damage.is_virtual()) { &[][..] } else { &stages } {
            let target = self.get(if stage == DamageStage::Source { damage.from() } else { damage.to() });
            if self.raise(timing, target, damage)?.cancels() || self.get(damage.amount()) < 1 {
                self.set(damage.prevented(), true);
            }
            self.note_figure(stage, damage, figure);
            if self.get(damage.prevented()) {
                return Ok(false);
            }
        }
        let (victim, amount) = (self.need(damage.to(), "the damage's victim")?, self.get(damage.amount()));
        if self.get(victim.dead()) {
            return Ok(false);
        }
        self.board_mut().last_damage += 1;
        self.set(damage.order(), self.board().last_damage);
        if let Some(usage) = self.get(damage.card()).and(self.innermost_data::<Use>(EventKind::USE_CARD)) {
            let dealt = self.list_in(usage.dealt());
            let total = i32::read(self.lookup(dealt, victim)) + amount;
            self.assign(dealt, victim, total)?;
        }
        let change = self.new_hp_change(victim, -amount, symbol::DAMAGE, self.get(damage.skill_name()));
        self.set(change.damage(), damage);
        if !self.change_hp(change)? {
            return Ok(false);
        }
        self.raise(Topic::Damage, self.get(damage.from()), damage)?;
        self.raise(Topic::Damaged, self.get(damage.to()), damage).map(|_| true)
    }

    /// A change that has yet to be made.
    #[inline]
    pub fn new_hp_change(&mut self, player: Player, amount: i32, reason: Symbol, skill_name: Symbol) -> HpChange {
        make!(self, HpChange { who: player, amount: amount, reason: reason, skill_name: skill_name })
    }

    /// Changes hit points, which may start a player dying. Says whether it went through.
    pub fn change_hp(&mut self, change: HpChange) -> Flow<bool> {
        let (player, asked) = (self.need(change.who(), "the player")?, self.get(change.amount()));
        let main = |game: &mut Self, _| {
            let damage = game.get(change.damage());
            if asked == 0 {
                return Ok(false);
            }
            if game.get(change.reason()) == symbol::DAMAGE {
                damage.map_or(Ok(()), |damage| game.break_chain(player, damage))?;
                let absorbed = game.get(player.shield()).min(-asked);
                game.set(change.shield_lost(), absorbed);
                game.set(change.amount(), asked + absorbed);
            }
            let ending = game.raise(Topic::BeforeHpChanged, player, change)?;
            let (amount, absorbed) = (game.get(change.amount()), game.get(change.shield_lost()));
            if ending.cancels() || game.get(change.prevented()) || (amount, absorbed) == (0, 0) {
                return Ok(false);
            }
            if !damage.is_some_and(|damage| game.get(damage.is_virtual())) {
                game.add(player.shield(), -absorbed);
                game.set(player.hp(), (game.get(player.hp()) + amount).min(game.get(player.max_hp())));
                game.tell(|game| format!("{} has {} hp ({amount:+})", player.seat(), game.get(player.hp())));
            }
            game.raise(Topic::HpChanged, player, change)?;
            if game.get(player.hp()) >= 1 {
                game.set(player.dying(), false);
            } else if asked < 0 && !game.get(change.prevents_dying()) {
                let dying = game.new_dying(player, damage);
                game.enter_dying(dying)?;
            }
            Ok(true)
        };
        self.perform(EventKind::CHANGE_HP, change, main, |_, _| Ok(()))
    }

    fn break_chain(&mut self, victim: Player, damage: Damage) -> Flow {
        if self.get(damage.nature()) != Nature::NORMAL && self.get(victim.chained()) {
            self.set_chained(victim, false, symbol::GAME_RULE)?;
            if !self.get(damage.chain()) {
                let mut others = self.living();
                others.retain(|other| *other != victim && self.get(other.chained()));
                let others = self.list(others);
                self.set(damage.chained(), others);
                self.set(damage.starts_chain(), true);
            }
        }
        Ok(())
    }

    pub(super) fn new_dying(&mut self, player: Player, damage: Option<Damage>) -> Dying {
        make!(self, Dying { who: player, damage: damage, killer: damage.and_then(|damage| self.get(damage.from())) })
    }

    /// Has a player lose hit points, which is no damage. Says whether it went through.
    pub fn lose_hp(&mut self, player: Player, amount: i32, skill_name: Symbol) -> Flow<bool> {
        let loss = self.new_hp_change(player, amount, symbol::LOSE_HP, skill_name);
        let main = |game: &mut Self, _| {
            if amount < 1 || !game.goes_ahead(Topic::PreHpLost, player, loss)? || game.get(loss.amount()) < 1 {
                return Ok(false);
            }
            let change = game.new_hp_change(player, -game.get(loss.amount()), symbol::LOSE_HP, skill_name);
            Ok(game.change_hp(change)? && game.raise(Topic::HpLost, player, loss).map(|_| true)?)
        };
        self.perform(EventKind::LOSE_HP, loss, main, |_, _| Ok(()))
    }

    /// Has a player recover. Says whether it went through.
    pub fn recover(&mut self, recovery: HpChange) -> Flow<bool> {
        let player = self.need(recovery.who(), "the player who recovers")?;
        let main = |game: &mut Self, _| {
            if let Some(effect) = game.get(recovery.card()).and(game.innermost_data::<Effect>(EventKind::CARD_EFFECT)) {
                game.add(recovery.amount(), game.get(effect.extra_recovery()));
            }
            let goes_ahead = game.goes_ahead(Topic::PreHpRecover, player, recovery)?;
            let amount = game.get(recovery.amount()).min(game.get(player.max_hp()) - game.get(player.hp()));
            game.set(recovery.amount(), amount);
            if !goes_ahead || amount < 1 {
                return Ok(false);
            }
            let change = game.new_hp_change(player, amount, symbol::RECOVER, game.get(recovery.skill_name()));
            Ok(game.change_hp(change)? && game.raise(Topic::HpRecover, player, recovery).map(|_| true)?)
        };
        self.perform(EventKind::RECOVER, recovery, main, |_, _| Ok(()))
    }

    /// Changes a player's maximum. At 0 the player dies. Says whether it went through and the player lives.
    pub fn change_max_hp(&mut self, player: Player, amount: i32) -> Flow<bool> {
        let change = self.new_hp_change(player, amount, affray_core::symbol::EMPTY, affray_core::symbol::EMPTY);
        let main = |game: &mut Self, _| {
            if !game.goes_ahead(Topic::BeforeMaxHpChanged, player, change)? || game.get(change.amount()) == 0 {
                return Ok(false);
            }
            let most = (game.get(player.max_hp()) + game.get(change.amount())).max(0);
            game.set(player.max_hp(), most);
            game.set(player.hp(), game.get(player.hp()).min(most));
            game.tell(|_| format!("{} has at most {most} hp", player.seat()));
            if most == 0 {
                let death = game.new_dying(player, None);
                return game.kill(death).map(|()| false);
            }
            game.raise(Topic::MaxHpChanged, player, change).map(|_| true)
        };
        self.perform(EventKind::CHANGE_MAX_HP, change, main, |_, _| Ok(()))
    }

    fn goes_ahead(&mut self, timing: Topic, player: Player, change: HpChange) -> Flow<bool> {
        Ok(!self.raise(timing, player, change)?.cancels() && !self.get(change.prevented()))
    }
}
