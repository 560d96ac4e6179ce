//! The events that `on` can name.

use affray_gts::ClassId;

use super::script::Test::{self, Attack, Changeable};
use crate::Topic;
use crate::data::{
    Aim, Change, Damage, Draw, Dying, Effect, HpChange, Judge, List, Record, Request, Round, SkillEffect, Stage, Turn,
    Use,
};

/// The events of an entity's own coming and going, which are no timings.
pub(super) const ENTER: &str = "selfEnter";
pub(super) const DISPOSE: &str = "selfDispose";

pub(super) struct Event {
    pub name: &'static str,
    pub topic: Topic,
    /// The class of its `:e`.
    pub class: ClassId,
    /// Whether it concerns one player, who alone hears it by default.
    pub is_personal: bool,
    pub tests: &'static [Test],
}

const fn timing(name: &'static str, topic: Topic, class: ClassId) -> Event {
    Event { name, topic, class, is_personal: true, tests: &[] }
}

const fn public(name: &'static str, topic: Topic, class: ClassId) -> Event {
    Event { is_personal: false, ..timing(name, topic, class) }
}

const fn damage(name: &'static str, topic: Topic, tests: &'static [Test]) -> Event {
    Event { tests, ..timing(name, topic, Damage::CLASS) }
}

pub(super) const EVENTS: &[Event] = &[
    // Other rulesets have these names too, and `dealDamage` and `damaged`.
    damage("modifySkillDamageType", Topic::PreDamage, &[Attack, Changeable]),
    damage("increaseDamage", Topic::DamageCaused, &[Changeable]),
    damage("increaseSkillDamage", Topic::DamageCaused, &[Attack, Changeable]),
    damage("increaseDamaged", Topic::DamageInflicted, &[Changeable]),
    damage("decreaseDamaged", Topic::DetermineDamageInflicted, &[Changeable]),
    damage("skillDamage", Topic::Damage, &[Attack]),
    timing("healed", Topic::HpRecover, HpChange::CLASS),
    timing("defeated", Topic::Death, Dying::CLASS),
    // The table's own timings.
    public("gameStart", Topic::GameStart, Round::CLASS),
    public("roundStart", Topic::RoundStart, Round::CLASS),
    public("roundEnd", Topic::RoundEnd, Round::CLASS),
    public("beforeCardsMove", Topic::BeforeCardsMove, List::CLASS),
    public("afterCardsMove", Topic::AfterCardsMove, List::CLASS),
    timing("preDamage", Topic::PreDamage, Damage::CLASS),
    timing("damageCaused", Topic::DamageCaused, Damage::CLASS),
    timing("determineDamageCaused", Topic::DetermineDamageCaused, Damage::CLASS),
    timing("damageInflicted", Topic::DamageInflicted, Damage::CLASS),
    timing("determineDamageInflicted", Topic::DetermineDamageInflicted, Damage::CLASS),
    timing("dealDamage", Topic::Damage, Damage::CLASS),
    timing("damaged", Topic::Damaged, Damage::CLASS),
    timing("damageFinished", Topic::DamageFinished, Damage::CLASS),
    timing("beforeHpChanged", Topic::BeforeHpChanged, HpChange::CLASS),
    timing("hpChanged", Topic::HpChanged, HpChange::CLASS),
    timing("preHpLost", Topic::PreHpLost, HpChange::CLASS),
    timing("hpLost", Topic::HpLost, HpChange::CLASS),
    timing("preHpRecover", Topic::PreHpRecover, HpChange::CLASS),
    timing("hpRecover", Topic::HpRecover, HpChange::CLASS),
    timing("beforeMaxHpChanged", Topic::BeforeMaxHpChanged, HpChange::CLASS),
    timing("maxHpChanged", Topic::MaxHpChanged, HpChange::CLASS),
    timing("enterDying", Topic::EnterDying, Dying::CLASS),
    timing("askForPeaches", Topic::AskForPeaches, Dying::CLASS),
    timing("askForPeachesDone", Topic::AskForPeachesDone, Dying::CLASS),
    timing("afterDying", Topic::AfterDying, Dying::CLASS),
    timing("death", Topic::Death, Dying::CLASS),
    timing("buryVictim", Topic::BuryVictim, Dying::CLASS),
    timing("deathed", Topic::Deathed, Dying::CLASS),
    timing("drawInitialCards", Topic::DrawInitialCards, Draw::CLASS),
    timing("afterDrawInitialCards", Topic::AfterDrawInitialCards, Draw::CLASS),
    timing("beforeDrawCard", Topic::BeforeDrawCard, Draw::CLASS),
    timing("preTurnStart", Topic::PreTurnStart, Turn::CLASS),
    timing("beforeTurnStart", Topic::BeforeTurnStart, Turn::CLASS),
    timing("turnStart", Topic::TurnStart, Turn::CLASS),
    timing("turnEnd", Topic::TurnEnd, Turn::CLASS),
    timing("phaseChanging", Topic::EventPhaseChanging, Stage::CLASS),
    timing("phaseSkipping", Topic::EventPhaseSkipping, Stage::CLASS),
    timing("phaseSkipped", Topic::EventPhaseSkipped, Stage::CLASS),
    timing("phaseStart", Topic::EventPhaseStart, Stage::CLASS),
    timing("phaseProceeding", Topic::EventPhaseProceeding, Stage::CLASS),
    timing("phaseEnd", Topic::EventPhaseEnd, Stage::CLASS),
    timing("drawNCards", Topic::DrawNCards, Stage::CLASS),
    timing("afterDrawNCards", Topic::AfterDrawNCards, Stage::CLASS),
    timing("beforePlayCard", Topic::BeforePlayCard, Stage::CLASS),
    timing("startJudge", Topic::StartJudge, Judge::CLASS),
    timing("askForRetrial", Topic::AskForRetrial, Judge::CLASS),
    timing("finishRetrial", Topic::FinishRetrial, Judge::CLASS),
    timing("finishJudge", Topic::FinishJudge, Judge::CLASS),
    timing("preCardUse", Topic::PreCardUse, Use::CLASS),
    timing("afterCardUseDeclared", Topic::AfterCardUseDeclared, Use::CLASS),
    timing("afterCardTargetDeclared", Topic::AfterCardTargetDeclared, Use::CLASS),
    timing("cardUsing", Topic::CardUsing, Use::CLASS),
    timing("beforeCardUseEffect", Topic::BeforeCardUseEffect, Use::CLASS),
    timing("cardUseFinished", Topic::CardUseFinished, Use::CLASS),
    timing("preCardRespond", Topic::PreCardRespond, Use::CLASS),
    timing("cardResponding", Topic::CardResponding, Use::CLASS),
    timing("cardRespondFinished", Topic::CardRespondFinished, Use::CLASS),
    timing("targetSpecifying", Topic::TargetSpecifying, Aim::CLASS),
    timing("targetConfirming", Topic::TargetConfirming, Aim::CLASS),
    timing("targetSpecified", Topic::TargetSpecified, Aim::CLASS),
    timing("targetConfirmed", Topic::TargetConfirmed, Aim::CLASS),
    timing("preCardEffect", Topic::PreCardEffect, Effect::CLASS),
    timing("beforeCardEffect", Topic::BeforeCardEffect, Effect::CLASS),
    timing("cardEffecting", Topic::CardEffecting, Effect::CLASS),
    timing("cardEffectCancelledOut", Topic::CardEffectCancelledOut, Effect::CLASS),
    timing("cardEffectFinished", Topic::CardEffectFinished, Effect::CLASS),
    timing("askForCardUse", Topic::AskForCardUse, Request::CLASS),
    timing("askForCardResponse", Topic::AskForCardResponse, Request::CLASS),
    timing("cardShown", Topic::CardShown, Change::CLASS),
    timing("beforeTurnOver", Topic::BeforeTurnOver, Change::CLASS),
    timing("turnedOver", Topic::TurnedOver, Change::CLASS),
    timing("beforeChainStateChange", Topic::BeforeChainStateChange, Change::CLASS),
    timing("chainStateChanged", Topic::ChainStateChanged, Change::CLASS),
    timing("skillEffect", Topic::SkillEffect, SkillEffect::CLASS),
    timing("afterSkillEffect", Topic::AfterSkillEffect, SkillEffect::CLASS),
    timing("acquireSkill", Topic::EventAcquireSkill, SkillEffect::CLASS),
    timing("loseSkill", Topic::EventLoseSkill, SkillEffect::CLASS),
];
