//! Most conditions on actions begin by asking what sort of action it is. That is read from their code once, so that
//! they are not run, and the action is not priced, when the answer must be no.

use affray_core::Symbol;
use affray_gts::{Argument, ClassId, FunctionId, Premise, Program, Value};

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

/// The traits of which an action must have one for a handler to fire.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    pub anywhere: Traits,
    /// The same, for a handler on a character who has none of the skills that can be used.
    pub on_standby: Traits,
}

/// Gives from a word's arguments the traits of which an action must have one for it to be true.
type Rule = fn(&[Argument<Native>]) -> Option<Traits>;

fn word(argument: &Argument<Native>) -> Option<Traits> {
    if let Argument::Constant(value) = argument { value.as_text().map(Traits::word) } else { None }
}

fn any_word(arguments: &[Argument<Native>]) -> Option<Traits> {
    arguments.iter().try_fold(Traits::NONE, |all, each| Some(all | word(each)?))
}

const SKILL_OR_TALENT: &str = "isSkillOrTalentOf";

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
    (SKILL_OR_TALENT, |arguments| {
        Some(arguments.get(1).and_then(word).unwrap_or(Traits::SKILL) | Traits::word(symbol::TALENT))
    }),
];

impl Needs {
    /// What a condition needs in order to hold.
    pub fn of_condition(program: &Program<Native>, condition: FunctionId) -> Self {
        Self::of(program, program.premises_of_result(condition, &|word| is(program, word, ClassId::CONTEXT, "e")))
    }

    /// What an extension's callback needs in order to do anything.
    pub fn of_callback(program: &Program<Native>, callback: Value) -> Self {
        Self::of(program, program.premises_of_effect(callback, 1))
    }

    fn of(program: &Program<Native>, premises: Option<Vec<Premise<Native>>>) -> Self {
        let add = |all: Self, premise| {
            let Self { anywhere, on_standby } = Self::of_premise(program, premise)?;
            Some(Self { anywhere: all.anywhere | anywhere, on_standby: all.on_standby | on_standby })
        };
        let none = Self { anywhere: Traits::NONE, on_standby: Traits::NONE };
        premises.and_then(|premises| premises.into_iter().try_fold(none, add)).unwrap_or_default()
    }

    fn of_premise(program: &Program<Native>, Premise { native, arguments }: Premise<Native>) -> Option<Self> {
        let is_named =
            |name| [class::ACTION_EVENT, class::PLAY_CARD].iter().any(|&class| is(program, native, class, name));
        let &(name, rule) = RULES.iter().find(|(name, _)| is_named(name))?;
        let is_about_master = matches!(arguments.first(), Some(&Argument::Member(word, member))
            if is(program, word, ClassId::CONTEXT, "self") && is(program, member, class::ENTITY, "master"));
        let anywhere = rule(&arguments)?;
        let on_standby =
            if name == SKILL_OR_TALENT && is_about_master { Traits::word(symbol::TALENT) } else { anywhere };
        Some(Self { anywhere, on_standby })
    }
}

fn is(program: &Program<Native>, native: Native, class: ClassId, name: &str) -> bool {
    program.natives(class, name).any(|known| std::ptr::fn_addr_eq(known, native))
}
