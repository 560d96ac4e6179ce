//! The words whose answers never depend on when they are asked: they read only the content, the setup, or what an
//! event has recorded. Code that keeps to them can be run late, or have its answers remembered.
//!
//! Leaving a word out costs only speed.

use affray_gts::{ClassId, Program, Verdict};
use rustc_hash::FxHashMap;

use super::Native;
use super::class::*;

/// Each class's timeless members: those that always give a number, then the others.
const WORDS: &[(ClassId, &str, &str)] = &[
    (ENTITY, "definition.id", "definition"),
    (DEFINITION, "id", "type tags obtainable"),
    (SKILL_RUN, "definition.id", "caller definition charged plunging prepared"),
    (SKILL, "id", "skillType"),
    (PAST_STATE, "", "players"),
    (PAST_PLAYER, "", "initialPile"),
    (EVENT, "", "onTimeState"),
    (PLAYER_EVENT, "who", ""),
    (
        ACTION_EVENT,
        "",
        "action isUseSkill isUseTechnique isPlayCard isSwitchActive isDeclareEnd isSkillType hasCardTag",
    ),
    (ACTION, "", "type fast skill card from to"),
    (PLAY_CARD, "playCost originalPlayCost", "card hasCardTag hasOneOfCardTag"),
    (SKILL_EVENT, "", "skill skillCaller isSkillType isChargedAttack isPlungingAttack"),
    (SWITCH, "", "switchInfo"),
    (SWITCH_INFO, "", "from to fromReaction fast"),
    (HAND_CARD, "", "card reason overflowed"),
    (GENERATE_DICE, "dice", ""),
    (DAMAGE, "sourceWho targetWho type value", "source target via damageInfo healInfo causeDefeated fromReaction"),
    (DAMAGE, "", "isDamageTypeDamage isDamageTypeHeal getReaction isReactionRelatedTo viaSkillType"),
    (CHARACTER_EVENT, "", "character"),
    (REACTION, "type viaWho", "target caller via reactionInfo relatedTo viaCharacterSkill"),
    (ENTITY_EVENT, "", "entity"),
    (DISPOSE, "", "reason isDiscard isTuning isDiscardOrTuning"),
    (TRANSFORM, "", "oldDefinition newDefinition"),
];

/// The timeless natives of a program, by address.
#[derive(Debug)]
pub(crate) struct Timeless(FxHashMap<usize, Verdict>);

impl Timeless {
    pub fn new(program: &Program<Native>) -> Self {
        let mut verdicts = FxHashMap::default();
        verdicts.extend(program.global_natives("originalDiceCostOfCard").map(|each| (each as usize, Verdict::Number)));
        for &(class, numbers, others) in WORDS {
            for (names, verdict) in [(others, Verdict::Allowed), (numbers, Verdict::Number)] {
                let natives = names.split_whitespace().flat_map(|name| program.natives(class, name));
                verdicts.extend(natives.map(|native| (native as usize, verdict)));
            }
        }
        Self(verdicts)
    }

    pub fn judge(&self, native: Native) -> Verdict {
        self.0.get(&(native as usize)).copied().unwrap_or(Verdict::Refused)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_exists() {
        let rules = crate::Duel::compile(&[]).unwrap();
        for &(class, numbers, others) in WORDS {
            for name in numbers.split_whitespace().chain(others.split_whitespace()) {
                assert!(rules.program.natives(class, name).next().is_some(), "{name}");
            }
        }
    }
}
