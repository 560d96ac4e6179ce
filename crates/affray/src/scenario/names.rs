//! Finding a definition by what a test calls it: its id, its key or binding, or its display name.

use std::rc::Rc;

use affray_core::{Flow, closest, fail};
use affray_gts::Caption;

use super::datum::{Datum, Thing};

/// Everything that a test may name. Clones share it. An editor has none, and then any name is found.
#[derive(Clone)]
pub(super) struct Names(Rc<[Caption]>);

impl Names {
    pub fn new(captions: Vec<Caption>) -> Self {
        Self(captions.into())
    }

    /// The definitions of some kinds, or with none of all.
    fn of_kinds(&self, kinds: &[&str]) -> impl Iterator<Item = &Caption> + Clone {
        self.0.iter().filter(|caption| kinds.is_empty() || kinds.contains(&caption.kind))
    }

    /// The definitions that a name fits. A key outranks a display name.
    fn matches(&self, kinds: &[&str], name: &Datum) -> Vec<Thing> {
        let fits = |caption: &&Caption| match name {
            Datum::Thing(thing) => caption.id == thing.id && caption.key == thing.key,
            _ => name.names(caption.id, &caption.key, &caption.name),
        };
        let all = self.of_kinds(kinds).filter(fits).map(Thing::from);
        let (keyed, others): (Vec<_>, _) = all.partition(|thing| matches!(name, Datum::Text(key) if *key == thing.key));
        if keyed.is_empty() { others } else { keyed }
    }

    /// The one definition of these kinds that a name fits.
    pub fn find(&self, kinds: &[&str], name: &Datum) -> Flow<Thing> {
        match &self.matches(kinds, name)[..] {
            [] if self.0.is_empty() => Ok(Thing::default()),
            [] => self.unknown(kinds, name),
            [first, others @ ..] if others.iter().all(|other| other.is(first)) => Ok(first.clone()),
            several => fail(format!("{name} is the name of {} definitions; use an id or a key", several.len())),
        }
    }

    /// Refuses a name that nothing has, which would otherwise make a test pass for no reason.
    pub fn check(&self, name: &Datum) -> Flow {
        if self.matches(&[], name).is_empty() { self.unknown(&[], name) } else { Ok(()) }
    }

    fn unknown<T>(&self, kinds: &[&str], name: &Datum) -> Flow<T> {
        let noun = if kinds.is_empty() { "definition".into() } else { kinds.join(" or ") };
        if let Some(other) = self.0.iter().find(|caption| name.names(caption.id, &caption.key, &caption.name)) {
            return fail(format!("{} is defined as `{}`, and not as `{noun}`", Thing::from(other), other.kind));
        }
        let Datum::Text(text) = name else { return fail(format!("no {noun} has the id {name}")) };
        let known = self.of_kinds(kinds).flat_map(|caption| [&*caption.key, &*caption.name]);
        fail(format!("there is no {noun} `{text}`{}", suggestion(text, known)))
    }

    /// The definition with an id, preferring these kinds.
    pub fn thing(&self, kinds: &[&str], id: u32) -> Thing {
        let found = self.of_kinds(kinds).chain(self.of_kinds(&[])).find(|caption| caption.id == Some(id));
        found.map_or_else(|| Thing { id: Some(id), ..Thing::default() }, Thing::from)
    }

    /// The same value, with the ids of definitions turned into what they name, for showing.
    pub fn spell_out(&self, datum: &Datum) -> Datum {
        match datum {
            Datum::List(items) => Datum::List(items.iter().map(|item| self.spell_out(item)).collect()),
            Datum::Number(_) => self.matches(&[], datum).pop().map_or_else(|| datum.clone(), Datum::Thing),
            other => other.clone(),
        }
    }
}

/// What to add to a message about a word that is none of `known`.
pub(super) fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(wrong, known).map(|right| format!("; did you mean `{right}`?")).unwrap_or_default()
}
