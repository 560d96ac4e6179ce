//! Words that content itself declares: variables, tags, ids and properties. Their uses are checked at the end.

use affray_core::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Compiler;
use crate::Value;
use crate::entity::{OWN_VARIABLE, VARIABLE};

/// A property of a value whose type is unknown. It must exist on something.
pub(super) const PROPERTY: &str = "property";

#[derive(Default)]
pub(super) struct Mentions {
    used: Vec<Mention>,
    declared: FxHashSet<(&'static str, Value)>,
    /// Each definition's own variables, or `None` if it was not read whole.
    pub variables: Vec<Option<Vec<Value>>>,
}

impl Mentions {
    pub fn is_declared(&self, noun: &'static str, word: Value) -> bool {
        self.declared.contains(&(noun, word))
    }
}

struct Mention {
    noun: &'static str,
    word: Value,
    span: Span,
    owner: Option<usize>,
}

impl<N: Copy> Compiler<'_, N> {
    pub(super) fn mention(&mut self, noun: &'static str, word: Value, span: Span) {
        self.mentions.used.push(Mention { noun, word, span, owner: self.unit.owner });
    }

    pub(super) fn declare_word(&mut self, noun: &'static str, word: Value) {
        self.mentions.declared.insert((noun, word));
        if noun == VARIABLE {
            self.mentions.declared.insert((PROPERTY, word));
            if let Some(Some(own)) = self.unit.owner.map(|owner| &mut self.mentions.variables[owner]) {
                own.push(word);
            }
        }
    }

    pub(super) fn check_mentions(&mut self) {
        self.unit.owner = None;
        let members = self.vocabulary.classes.values().flat_map(|class| class.members.keys());
        for (noun, word) in self.vocabulary.predeclared.iter().copied().chain(members.map(|&name| (PROPERTY, name))) {
            let word = self.intern(word);
            self.declare_word(noun, word.into());
        }
        // A definition that could not be read may be the one that is missing.
        let is_whole = self.diagnostics.is_empty();
        let Mentions { used, declared, variables } = &self.mentions;
        let text = |word: &Value| word.as_text().map(|word| self.heap.symbols.text(word));
        let mut by_noun: FxHashMap<&str, Vec<Value>> = FxHashMap::default();
        declared.iter().for_each(|&(noun, word)| by_noun.entry(noun).or_default().push(word));

        let mut problems = Vec::new();
        for Mention { noun, word, span, owner } in used {
            let own = owner.map(|owner| variables[owner].as_deref()).filter(|_| *noun == OWN_VARIABLE);
            let noun = if *noun == OWN_VARIABLE { VARIABLE } else { noun };
            let (message, candidates) = match (own, text(word)) {
                (Some(Some(own)), Some(name)) if !own.contains(word) => {
                    (format!("this definition has no variable `{name}`"), own)
                }
                (Some(_), _) => continue,
                _ if declared.contains(&(noun, *word)) => continue,
                (_, Some(name)) => {
                    let candidates = by_noun.get(noun).map_or(&[][..], Vec::as_slice);
                    (format!("nothing has a {noun} `{name}`"), candidates)
                }
                (_, None) if is_whole || declared.contains(&("definition", *word)) => {
                    problems.push(Diagnostic::error(*span, format!("no {noun} has the id {}", word.describe())));
                    continue;
                }
                _ => continue,
            };
            problems.push(self.unknown(*span, message, text(word).unwrap_or(""), candidates.iter().filter_map(text)));
        }
        self.diagnostics.extend(problems);
    }
}
