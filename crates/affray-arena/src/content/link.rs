//! Turns drafts into rules: builds the catalog of abilities, and puts attributes after their bounds.

use affray_core::{DefId, Diagnostic, Report, Span, Symbol, Topics};
use affray_gts::Program;
use affray_gts::entity::ListenTo;
use rustc_hash::FxHashMap;

use super::Draft;
use crate::catalog::Catalog;
use crate::rules::{Attribute, Bound, Definition, Effect, Sort, Trigger};
use crate::words::Native;
use crate::{Rules, standard_abilities, symbol, topic};

const MAX_DEFINITIONS: usize = 65_000;
const MAX_ATTRIBUTES: usize = 256;
/// How long a chain of attributes that bound each other may be.
const MAX_BOUNDS: usize = 6;

pub(super) fn link(mut drafts: Vec<Draft>, program: Program<Native>, mut warnings: Report, count: usize) -> Rules {
    let problems = &mut warnings.diagnostics;
    if let Some(draft) = drafts.get(MAX_DEFINITIONS) {
        problems.push(Diagnostic::error(draft.span, format!("there are more than {MAX_DEFINITIONS} definitions")));
        drafts.clear();
    }
    let attributes = drafts.iter().filter(|draft| draft.details.sort == Sort::Attribute);
    let attributes = order_attributes(attributes.map(|draft| (draft.attribute.0, draft.span)).collect(), problems);
    let catalog = catalog(&mut drafts, problems).into();
    let glossary = drafts.iter_mut().map(|draft| std::mem::take(&mut draft.caption)).collect();
    let definitions = drafts.into_iter().map(|draft| definition(draft, problems));
    let definitions: Vec<_> = [Definition::default()].into_iter().chain(definitions).collect();
    let hears = definitions.iter().map(|definition| Topics(definition.details.topics.0 & !topic::OWN.0)).collect();
    let ids = (1..).map(DefId).zip(&definitions[1..]).map(|(def, definition)| (definition.id, def)).collect();
    Rules { program, definitions, hears, ids, attributes, catalog, glossary, warnings, definition_count: count }
}

fn catalog(drafts: &mut [Draft], problems: &mut Vec<Diagnostic>) -> Catalog {
    let mut catalog = Catalog::default();
    standard_abilities().for_each(|ability| _ = catalog.put(ability, DefId::ZONE, &[]));
    let abilities = drafts.iter().filter(|draft| draft.details.sort == Sort::Ability);
    let keys: FxHashMap<_, _> = abilities.map(|draft| (draft.id, draft.key())).collect();
    for (def, draft) in (1..).map(DefId).zip(drafts).filter(|(_, draft)| draft.details.sort == Sort::Ability) {
        let key = draft.key();
        let earlier = catalog.find(key.as_str()).map(|id| catalog.get(id));
        if earlier.is_some_and(|earlier| earlier.script != DefId::ZONE) {
            problems.push(Diagnostic::error(draft.span, format!("another ability has the key `{key}`")));
            continue;
        }
        let standard = earlier.map(|earlier| &*earlier.ability);
        match std::mem::take(&mut draft.ability).finish(key, standard, |id| keys.get(&Some(id)).cloned()) {
            Ok(ability) => draft.details.ability = Some(catalog.put(ability, def, &[])),
            Err(error) => problems.push(Diagnostic::error(draft.span, error.message())),
        }
    }
    catalog
}

fn definition(mut draft: Draft, problems: &mut Vec<Diagnostic>) -> Definition {
    if draft.details.sort == Sort::Status && !draft.outlives_master {
        draft.imply(topic::DEFEAT, Effect::DisposeIfDead, draft.span);
    }
    let Draft { id, name, span, entity, mut details, triggers, .. } = draft;
    let topics = |wanted: fn(&&Trigger) -> bool| {
        triggers.iter().filter(wanted).fold(Topics::NONE, |all, each| all | each.topics)
    };
    details.topics = topics(|_| true);
    let far = topics(|trigger| matches!(trigger.hook.listen_to, ListenTo::SamePlayer | ListenTo::All));
    details.watches = Topics(far.0 & !topic::OWN.0);
    if details.topics.meets(topic::TICK) && details.period.is_none() {
        problems.push(Diagnostic::error(span, "`on tick` needs a period").help("add `period 1;`"));
    }
    let (tags, variables, expires) = (entity.tags, entity.variables, entity.expires);
    Definition { id: id.unwrap_or(0), name, span, tags, variables, triggers, expires, details }
}

fn order_attributes(mut waiting: Vec<(Attribute, Span)>, problems: &mut Vec<Diagnostic>) -> Vec<Attribute> {
    if let Some(&(_, span)) = waiting.get(MAX_ATTRIBUTES) {
        problems.push(Diagnostic::error(span, format!("there are more than {MAX_ATTRIBUTES} attributes")));
        return Vec::new();
    }
    for (index, &(Attribute { name, min, max, .. }, span)) in waiting.iter().enumerate() {
        if matches!((min, max), (Bound::Number(min), Bound::Number(max)) if min > max) {
            problems.push(Diagnostic::error(span, "this attribute's least value is above its greatest"));
        }
        if name == affray_core::symbol::EMPTY {
            problems.push(Diagnostic::error(span, "this attribute has no name").help("add `name stamina;`"));
        } else if symbol::STATS.contains(&name) || waiting[..index].iter().any(|(other, _)| other.name == name) {
            problems.push(Diagnostic::error(span, "another attribute has this name"));
        }
    }
    let mut ordered = Vec::new();
    for _ in 0..MAX_BOUNDS {
        let unsettled: Vec<Symbol> = waiting.iter().map(|(attribute, _)| attribute.name).collect();
        let is_settled = |bound| !matches!(bound, Bound::Attribute(name) if unsettled.contains(&name));
        let ready = waiting.extract_if(.., |(attribute, _)| is_settled(attribute.min) && is_settled(attribute.max));
        ordered.extend(ready.map(|(attribute, _)| attribute));
    }
    let message = format!("this attribute's bounds lead back to it, or through more than {MAX_BOUNDS} attributes");
    problems.extend(waiting.into_iter().map(|(_, span)| Diagnostic::error(span, message.clone())));
    ordered
}
