//! Statuses and fighters' attributes, which content defines.

use super::{fighter_at, subject_of};
use crate::script::argument::natural;
use crate::script::method::methods;
use crate::script::reply::{applied, applied_if, ok};
use crate::script::value::record;
use crate::script::{List, Method, Value};
use crate::{Arena, StatusState};

pub(super) const METHODS: &[Method] = methods! { Runtime(runtime), _ =>
    /// Gives a fighter a status, or gives it again, and says whether it took: death or a tag can keep it off.
    fn addStatus(subject: &str, statusId: i64, source: Option<&str>) {
        runtime.change_fighter(subject, |arena, fighter| {
            let source = source.map(|source| fighter_at(arena, source, "source")).transpose()?;
            let took = arena.add_status(fighter, natural(statusId, "statusId")?, source)?;
            applied_if(took, took)
        })
    }

    /// Takes a status from a fighter, and says whether it was there.
    fn removeStatus(subject: &str, statusId: i64) {
        runtime.change_fighter(subject, |arena, fighter| {
            let was_there = arena.remove_status(fighter, natural(statusId, "statusId")?)?;
            applied_if(was_there, was_there)
        })
    }

    /// Lists a fighter's statuses, in order of arrival.
    fn statuses(subject: &str) {
        runtime.read_fighter(subject, |arena, fighter| {
            ok(arena.statuses(fighter)?.into_iter().map(|held| status(arena, held)).collect::<List>())
        })
    }

    /// Says whether one of a fighter's statuses or running abilities has a tag.
    fn hasTag(subject: &str, tag: &str) {
        runtime.read_fighter(subject, |arena, fighter| ok(arena.has_tag(fighter, tag)?))
    }

    /// Gives a fighter's attribute, with its modifiers and within its bounds.
    fn attribute(subject: &str, name: &str) {
        runtime.read_fighter(subject, |arena, fighter| ok(arena.attribute(fighter, name)?))
    }

    /// Gives a fighter's attribute before modifiers.
    fn baseAttribute(subject: &str, name: &str) {
        runtime.read_fighter(subject, |arena, fighter| ok(arena.base_attribute(fighter, name)?))
    }

    /// Sets a fighter's attribute before modifiers, within its bounds, and gives what it was set to.
    fn setBaseAttribute(subject: &str, name: &str, value: f64) {
        runtime.change_fighter(subject, |arena, fighter| {
            arena.set_base_attribute(fighter, name, value)?;
            applied(arena.base_attribute(fighter, name)?)
        })
    }
};

fn status(arena: &Arena, StatusState { id, name, source, remaining, variables }: StatusState) -> impl Value + use<> {
    let variables = variables.into_iter().map(|(name, value)| (name.to_owned(), value));
    let variables: List = variables.map(|(name, value)| record! { name: name, value: value }).collect();
    let (name, source) = (name.to_owned(), subject_of(arena, source));
    record! { statusId: id, name: name, source: source, remainingSeconds: remaining, variables: variables }
}
