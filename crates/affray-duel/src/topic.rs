//! The topics that listeners are indexed by. An event carries every topic that applies to it, so most of what an
//! event's name promises ("a skill", "a discard") is settled by the mask and never tested.

use affray_core::Topics;

macro_rules! topics {
    ($($name:ident = $label:literal),* $(,)?) => {
        affray_core::topics! { $($name),* }
        const LABELS: &[&str] = &[$($label),*];
    };
}

// Of an event's topics, the last names it in a trace.
topics! {
    BATTLE_BEGIN = "battleBegin", ROUND_BEGIN = "roundBegin", ROUND_END = "roundEnd", ROLL = "roll",
    ACTION_PHASE = "actionPhase", END_PHASE = "endPhase", REPLACE_ACTION = "replaceActionBySkill",
    BEFORE_ACTION = "beforeAction", ACTION = "action", DECLARE_END = "declareEnd", SWITCH = "switchActive",
    ADD_DICE = "addDice", VOID_DICE_SKILL = "deductVoidDiceSkill",
    ELEMENT_DICE = "deductElementDice", ELEMENT_DICE_SKILL = "deductElementDiceSkill",
    OMNI_DICE = "deductOmniDice", OMNI_DICE_SKILL = "deductOmniDiceSkill", OMNI_DICE_SWITCH = "deductOmniDiceSwitch",
    OMNI_DICE_CARD = "deductOmniDiceCard", OMNI_DICE_TECHNIQUE = "deductOmniDiceTechnique",
    ALL_DICE_CARD = "deductAllDiceCard", FAST_SWITCH = "beforeFastSwitch",
    BEFORE_ANY_SKILL = "beforeSkill", BEFORE_SKILL = "beforeSkill", BEFORE_TECHNIQUE = "beforeTechnique",
    USE_ANY_SKILL = "useSkill", USE_SKILL = "useSkill", USE_TECHNIQUE = "useTechnique",
    BEFORE_PLAY_CARD = "beforePlayCard", PLAY_CARD = "playCard", HAND_CARD = "handCardInserted",
    RETYPE = "modifySkillDamageType", INCREASE = "increaseDamage", INCREASE_SKILL = "increaseSkillDamage",
    MULTIPLY = "multiplyDamaged", DECREASE = "decreaseDamaged", CANCEL_HEAL = "cancelHealed",
    DECREASE_HEAL = "decreaseHealed", BEFORE_DEFEAT = "beforeDefeated",
    DAMAGE = "damaged", HEAL = "healed", DEFEAT = "defeated", REVIVE = "revive",
    MODIFY_REACTION = "modifyReaction", REACTION = "reaction",
    CANCEL_NIGHTSOUL = "cancelConsumeNightsoul", VARIABLE = "changeVariable",
    CONSUME_NIGHTSOUL = "consumeNightsoul", GAIN_NIGHTSOUL = "gainNightsoul", CONSUME_USAGE = "consumeUsage",
    GAIN_USAGE = "gainUsage", CONSUME_EFFECT = "consumeEffect", GAIN_EFFECT = "gainEffect",
    ENTER = "entityEnter", DISPOSE = "entityDispose", TUNE = "discardOrTuneCard", DISCARD = "discard",
    TRANSFORM = "transformDefinition", GENERATE_DICE = "generateDice", SELECT = "selectCard", ADVENTURE = "adventure",
    CUSTOM = "a custom event",
}

/// All of these topics.
pub const fn any(topics: &[Topics]) -> Topics {
    match topics {
        [] => Topics::NONE,
        [first, rest @ ..] => Topics(first.0 | any(rest).0),
    }
}

pub fn label(topics: Topics) -> &'static str {
    LABELS[topics.0.ilog2() as usize]
}
