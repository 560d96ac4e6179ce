//! Most conditions on actions begin by asking what sort of action it is. That is read from their code once, so that
//! they are not run, and the action is not priced, when the answer must be no.

use affray_core::Symbol;
use affray_gts::{ClassId, FunctionId, Premise, Program, Value};
use rustc_hash::FxHashMap;

use crate::symbol;
use crate::words::{Native, class};

/// A set of an action's sort, its type of skill and its card's tags. Tags may share a bit, which costs only speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traits(u64);

impl Default for Traits {
    fn default() -> Self {
        Self::ALL
    }
}

impl std::ops::BitOr for Traits {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Traits {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    pub const SKILL: Self = Self(1);
    pub const CARD: Self = Self(2);
    pub const SWITCH: Self = Self(4);
    /// Tuning, and ending the round.
    pub const OTHER: Self = Self(8);

    /// A tag of the card, or the type of the skill.
    #[inline]
    pub fn word(word: Symbol) -> Self {
        Self(16 << (word.0 % 60))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// Given a word's arguments where they are constant, the traits of which an action must have one for it to be true.
type Rule = fn(&[Option<Value>]) -> Option<Traits>;

fn word(argument: &Option<Value>) -> Option<Traits> {
    argument.and_then(Value::as_text).map(Traits::word)
}

fn any_word(arguments: &[Option<Value>]) -> Option<Traits> {
    arguments.iter().try_fold(Traits::NONE, |all, each| Some(all | word(each)?))
}

const RULES: [(&str, Rule); 11] = [
    ("isUseSkill", |_| Some(Traits::SKILL)),
    ("isUseCharacterSkill", |_| Some(Traits::SKILL)),
    ("isChargedAttack", |_| Some(Traits::word(symbol::NORMAL))),
    ("isPlungingAttack", |_| Some(Traits::SKILL)),
    ("isUseTechnique", |_| Some(Traits::word(symbol::TECHNIQUE))),
    ("isSkillType", |arguments| word(arguments.first()?)),
    ("isPlayCard", |_| Some(Traits::CARD)),
    ("isSwitchActive", |_| Some(Traits::SWITCH)),
    ("hasCardTag", |arguments| word(arguments.first()?)),
    ("hasOneOfCardTag", any_word),
    ("isSkillOrTalentOf", |arguments| {
        Some(arguments.get(1).and_then(word).unwrap_or(Traits::SKILL) | Traits::word(symbol::TALENT))
    }),
];

/// Reads from code what it needs of an action.
pub(crate) struct Premises<'a> {
    program: &'a Program<Native>,
    /// By the address of a native.
    rules: FxHashMap<usize, Rule>,
    event: Vec<usize>,
}

impl<'a> Premises<'a> {
    pub fn new(program: &'a Program<Native>) -> Self {
        let addresses = |class: ClassId, name| program.natives(class, name).map(|native| native as usize);
        let rules = RULES.iter().flat_map(|&(name, rule)| {
            [class::ACTION_EVENT, class::PLAY_CARD]
                .into_iter()
                .flat_map(move |class| addresses(class, name))
                .map(move |native| (native, rule))
        });
        Self { program, rules: rules.collect(), event: addresses(ClassId::CONTEXT, "e").collect() }
    }

    /// The traits of which an action must have one for a condition to hold.
    pub fn of_condition(&self, condition: FunctionId) -> Traits {
        self.needs(self.program.premises_of_result(condition, &|native| self.event.contains(&(native as usize))))
    }

    /// The same for an extension's callback to do anything.
    pub fn of_callback(&self, callback: Value) -> Traits {
        self.needs(self.program.premises_of_effect(callback, 1))
    }

    fn needs(&self, premises: Option<Vec<Premise<Native>>>) -> Traits {
        let need = |premise: &Premise<Native>| self.rules.get(&(premise.native as usize))?(&premise.arguments);
        premises
            .and_then(|each| each.iter().try_fold(Traits::NONE, |all, premise| Some(all | need(premise)?)))
            .unwrap_or(Traits::ALL)
    }
}
