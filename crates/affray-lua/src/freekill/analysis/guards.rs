//! Which players a function can concern, so that it need not be called for the others.

use rustc_hash::FxHashMap;

use super::idle::{Assumption, Idle, Parameter, Subject};
use super::names::DefinedNames;
use super::tree::Tree;

/// How a function names a skill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SkillRef {
    /// Its first parameter, or that one's `.name` or `:getSkeleton().name`.
    Own,
    /// A string.
    Named(String),
    /// A local of an enclosing scope that is never reassigned, or that one's `.name`.
    Upvalue { name: String, is_dot_name: bool },
}

/// What holds whenever a function does anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Proof {
    /// The player is the target.
    pub is_target: bool,
    /// The player owns this skill.
    pub skill: Option<SkillRef>,
}

/// A function is idle unless `player` owns `skill`, or without a skill, unless `player` is `target`.
#[derive(Debug)]
struct Fact {
    player: Parameter,
    skill: Option<SkillRef>,
    /// The other parameter that the proof speaks of.
    target: Option<Parameter>,
    idle: Idle,
}

/// The facts about each function, by its first and last line.
#[derive(Debug, Default)]
pub(super) struct Guards(FxHashMap<(usize, usize), Vec<Vec<Fact>>>);

impl Guards {
    pub fn of(tree: &Tree<'_>, redefined: &DefinedNames) -> Self {
        let mut guards = Self::default();
        // With an environment of the file's own, no global is what it seems.
        if redefined.globals.contains("_ENV") || tree.locals.iter().any(|local| local.name == "_ENV") {
            return guards;
        }
        for function in &tree.functions {
            guards.0.entry(function.lines).or_default().push(facts(Subject { tree, function, redefined }));
        }
        guards
    }

    pub fn proof(&self, lines: (usize, usize), player: Parameter, target: Option<Parameter>, is_addend: bool) -> Proof {
        let Some(functions) = self.0.get(&lines) else { return Proof::default() };
        let applies = |fact: &&Fact| {
            fact.player == player
                && (fact.target.is_none() || fact.target == target)
                && (is_addend || fact.idle == Idle::Nothing)
        };
        let holds = |skill: Option<&SkillRef>| {
            functions.iter().all(|facts| facts.iter().filter(applies).any(|fact| fact.skill.as_ref() == skill))
        };
        let skills = functions[0].iter().filter_map(|fact| fact.skill.as_ref()).filter(|&skill| holds(Some(skill)));
        Proof { is_target: holds(None), skill: skills.min_by_key(|&skill| *skill != SkillRef::Own).cloned() }
    }
}

fn facts(subject: Subject<'_>) -> Vec<Fact> {
    let (tests, mut facts) = (subject.tests(), Vec::new());
    for (player, skill) in &tests.ownerships {
        let idle = subject.idle_under(Assumption { lacks: Some((*player, skill)), ..Assumption::default() });
        facts.extend(idle.map(|idle| Fact { player: *player, skill: Some(skill.clone()), target: None, idle }));
    }
    for &pair in &tests.identities {
        for (player, target) in [(pair[0], Some(pair[1])), (pair[1], Some(pair[0]))] {
            let idle = subject.idle_under(Assumption { distinct: Some(pair), ..Assumption::default() });
            facts.extend(idle.map(|idle| Fact { player, skill: None, target, idle }));
            // `target == player and target:hasSkill(...)` needs the two cases taken apart.
            for (_, skill) in &tests.ownerships {
                let lacks = Some((player, skill));
                let if_same = subject.idle_under(Assumption { lacks, same: Some(pair), distinct: None });
                let if_distinct = subject.idle_under(Assumption { lacks, same: None, distinct: Some(pair) });
                let idle = if_same.zip(if_distinct).map(|(one, other)| one.max(other));
                facts.extend(idle.map(|idle| Fact { player, skill: Some(skill.clone()), target, idle }));
            }
        }
    }
    facts
}
