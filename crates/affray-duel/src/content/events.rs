//! The events that handlers and extensions can name.

use affray_core::Topics;
use affray_gts::ClassId;

use crate::rules::About::{self, *};
use crate::rules::Test::{self, *};
use crate::topic::*;
use crate::words::class as c;

/// An event's name, the class of its `:e`, and when a handler of that name hears it.
pub(crate) type EventWord = (&'static str, ClassId, Topics, About, Test);

pub(crate) const HANDLER_EVENTS: &[EventWord] = &[
    ("battleBegin", c::EVENT, BATTLE_BEGIN, Anything, Always),
    ("roundBegin", c::EVENT, ROUND_BEGIN, Anything, Always),
    ("roll", c::ROLL, ROLL, Player, Always),
    ("actionPhase", c::EVENT, ACTION_PHASE, Anything, Always),
    ("endPhase", c::EVENT, END_PHASE, Anything, Always),
    ("roundEnd", c::EVENT, ROUND_END, Anything, Always),
    ("beforeAction", c::PLAYER_EVENT, BEFORE_ACTION, Player, Always),
    ("replaceActionBySkill", c::PLAYER_EVENT, REPLACE_ACTION, Subject, CanUseSkills),
    ("action", c::ACTION_EVENT, ACTION, Player, Always),
    ("declareEnd", c::PLAYER_EVENT, DECLARE_END, Player, Always),
    ("switchActive", c::SWITCH, SWITCH, Either, Always),
    ("playCard", c::PLAY_CARD, PLAY_CARD, Player, Always),
    ("beforeSkill", c::SKILL_EVENT, BEFORE_SKILL, SubjectPlace, Always),
    ("beforeTechnique", c::SKILL_EVENT, BEFORE_TECHNIQUE, SubjectPlace, Always),
    ("useSkill", c::SKILL_EVENT, USE_SKILL, SubjectPlace, Always),
    ("useTechnique", c::SKILL_EVENT, USE_TECHNIQUE, SubjectPlace, Always),
    ("useSkillOrTechnique", c::SKILL_EVENT, any(&[USE_SKILL, USE_TECHNIQUE]), SubjectPlace, Always),
    ("addDice", c::PRICE, ADD_DICE, Player, Always),
    ("deductVoidDiceSkill", c::PRICE, VOID_DICE_SKILL, Subject, HasVoidCost),
    ("deductElementDice", c::PRICE, ELEMENT_DICE, Player, Always),
    ("deductElementDiceSkill", c::PRICE, ELEMENT_DICE_SKILL, Subject, Always),
    ("deductOmniDice", c::PRICE, OMNI_DICE, Player, HasDiceCost),
    ("deductOmniDiceSkill", c::PRICE, OMNI_DICE_SKILL, Subject, HasDiceCost),
    ("deductOmniDiceTechnique", c::PRICE, OMNI_DICE_TECHNIQUE, Subject, HasDiceCost),
    ("deductOmniDiceSwitch", c::PRICE, OMNI_DICE_SWITCH, Player, HasDiceCost),
    ("deductOmniDiceCard", c::PRICE, OMNI_DICE_CARD, Player, HasDiceCost),
    ("deductAllDiceCard", c::PRICE, ALL_DICE_CARD, Player, HasDiceCost),
    ("beforeFastSwitch", c::PRICE, FAST_SWITCH, Player, IsSlow),
    ("modifySkillDamageType", c::MODIFY_DAMAGE, RETYPE, Source, ByCharacter),
    ("increaseDamage", c::MODIFY_DAMAGE, INCREASE, Source, HitsOpponent),
    ("increaseSkillDamage", c::MODIFY_DAMAGE, INCREASE_SKILL, Source, Always),
    ("increaseTechniqueDamage", c::MODIFY_DAMAGE, INCREASE, Source, ByTechnique),
    ("increaseDamaged", c::MODIFY_DAMAGE, INCREASE, Subject, Always),
    ("multiplySkillDamage", c::MODIFY_DAMAGE, MULTIPLY, Source, ByCharacter),
    ("multiplyDamaged", c::MODIFY_DAMAGE, MULTIPLY, Subject, Always),
    ("decreaseDamaged", c::MODIFY_DAMAGE, DECREASE, Subject, HasValue),
    ("cancelHealed", c::MODIFY_HEAL, CANCEL_HEAL, Subject, IsOpen),
    ("decreaseHealed", c::MODIFY_HEAL, DECREASE_HEAL, Subject, IsOpen),
    ("dealDamage", c::DAMAGE, DAMAGE, Source, Always),
    ("skillDamage", c::DAMAGE, DAMAGE, Source, ByCharacter),
    ("damaged", c::DAMAGE, DAMAGE, Subject, Always),
    ("healed", c::DAMAGE, HEAL, Subject, Always),
    ("damagedOrHealed", c::DAMAGE, any(&[DAMAGE, HEAL]), Subject, Always),
    ("beforeDefeated", c::DAMAGE, BEFORE_DEFEAT, Subject, IsOpen),
    ("defeated", c::DAMAGE, DEFEAT, Subject, Always),
    ("revive", c::CHARACTER_EVENT, REVIVE, Subject, Always),
    ("modifyReaction", c::MODIFY_REACTION, MODIFY_REACTION, Subject, Always),
    ("reaction", c::REACTION, REACTION, Subject, Always),
    ("dealReaction", c::REACTION, REACTION, Source, Always),
    ("drawCard", c::HAND_CARD, HAND_CARD, Player, WasDrawn),
    ("handCardInserted", c::HAND_CARD, HAND_CARD, Player, StaysInHand),
    ("selfHandCardInserted", c::HAND_CARD, HAND_CARD, Listener, IsNotInPile),
    ("discard", c::DISPOSE, DISCARD, Player, Always),
    ("discardOrTuneCard", c::DISPOSE, any(&[DISCARD, TUNE]), Player, Always),
    ("selfDiscard", c::DISPOSE, DISCARD, Listener, Always),
    ("selfEnter", c::ENTER, ENTER, Listener, Always),
    ("entityEnter", c::ENTER, ENTER, Subject, Always),
    ("selfDispose", c::DISPOSE, DISPOSE, Listener, Always),
    ("entityDispose", c::DISPOSE, DISPOSE, Subject, IsNotDiscard),
    ("transformDefinition", c::TRANSFORM, TRANSFORM, Subject, Always),
    ("generateDice", c::GENERATE_DICE, GENERATE_DICE, Player, Always),
    ("cancelConsumeNightsoul", c::MODIFY_VARIABLE, CANCEL_NIGHTSOUL, SubjectPlace, IsOpen),
    ("consumeNightsoul", c::VARIABLE, CONSUME_NIGHTSOUL, SubjectPlace, Always),
    ("gainNightsoul", c::VARIABLE, GAIN_NIGHTSOUL, SubjectPlace, Always),
    ("consumeUsage", c::VARIABLE, CONSUME_USAGE, SubjectPlace, Always),
    ("gainUsage", c::VARIABLE, GAIN_USAGE, SubjectPlace, Always),
    ("consumeEffect", c::VARIABLE, CONSUME_EFFECT, SubjectPlace, Always),
    ("gainEffect", c::VARIABLE, GAIN_EFFECT, SubjectPlace, Always),
    ("selectCard", c::PLAYER_EVENT, SELECT, Player, Always),
    ("adventure", c::ENTITY_EVENT, ADVENTURE, Player, Always),
];

/// Extensions hear these whoever they are about.
pub(crate) const EXTENSION_EVENTS: &[(&str, ClassId, Topics)] = &[
    ("onBattleBegin", c::EVENT, BATTLE_BEGIN),
    ("onRoundBegin", c::EVENT, ROUND_BEGIN),
    ("onActionPhase", c::EVENT, ACTION_PHASE),
    ("onEndPhase", c::EVENT, END_PHASE),
    ("onRoundEnd", c::EVENT, ROUND_END),
    ("onBeforeAction", c::PLAYER_EVENT, BEFORE_ACTION),
    ("onAction", c::ACTION_EVENT, ACTION),
    ("onDeclareEnd", c::PLAYER_EVENT, DECLARE_END),
    ("onSwitchActive", c::SWITCH, SWITCH),
    ("onBeforePlayCard", c::PLAY_CARD, BEFORE_PLAY_CARD),
    ("onPlayCard", c::PLAY_CARD, PLAY_CARD),
    ("onBeforeUseSkill", c::SKILL_EVENT, BEFORE_ANY_SKILL),
    ("onUseSkill", c::SKILL_EVENT, USE_ANY_SKILL),
    ("onDamageOrHeal", c::DAMAGE, any(&[DAMAGE, HEAL])),
    ("onRevive", c::CHARACTER_EVENT, REVIVE),
    ("onReaction", c::REACTION, REACTION),
    ("onHandCardInserted", c::HAND_CARD, HAND_CARD),
    ("onEnter", c::ENTER, ENTER),
    ("onDispose", c::DISPOSE, DISPOSE),
    ("onTransformDefinition", c::TRANSFORM, TRANSFORM),
    ("onGenerateDice", c::GENERATE_DICE, GENERATE_DICE),
    ("onChangeVariable", c::VARIABLE, VARIABLE),
    ("onSelectCard", c::PLAYER_EVENT, SELECT),
    ("onAdventure", c::ENTITY_EVENT, ADVENTURE),
    ("onCustomEvent", c::CUSTOM, CUSTOM),
];

pub(super) fn find(name: &str) -> Option<EventWord> {
    HANDLER_EVENTS.iter().find(|word| word.0 == name).copied()
}
