//! Turns drafts into definitions: adds the handlers that all entities have, and gives characters their skills.

use affray_core::symbol::DURATION;
use affray_core::{DefId, Diagnostic, VariableSpec};
use affray_gts::Program;
use rustc_hash::FxHashMap;

use super::Draft;
use super::entity::implied;

use crate::dice::Die;
use crate::rules::{Definition, Effect, Sort, Source, Space};
use crate::state::Zone;
use crate::symbol;
use crate::words::Native;

/// How many definitions the packs can hold together, and how many skills and triggers one can have.
const MAX_DEFINITIONS: usize = 65_000;
const MAX_SKILLS: usize = 250;
const MAX_TRIGGERS: usize = 10_000;

pub(super) fn link(
    drafts: Vec<(Space, Draft)>,
    program: &Program<Native>,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Definition> {
    if let Some((_, draft)) = drafts.get(MAX_DEFINITIONS) {
        problems.push(Diagnostic::error(draft.span, format!("there are more than {MAX_DEFINITIONS} definitions")));
        return Vec::new();
    }
    let (skills, others): (Vec<_>, Vec<_>) = drafts.into_iter().partition(|(space, _)| *space == Space::Skill);
    let skills = (0..).zip(skills).map(|(number, (_, draft))| skill(draft, number)).map(|skill| (skill.id, skill));
    let skills: FxHashMap<u32, Definition> = skills.collect();

    let mut definitions = vec![Definition::default()];
    for (_, mut draft) in others {
        let skill_ids = std::mem::take(&mut draft.skill_ids);
        let mut definition = definition(draft);
        // An id without a skill is a reserved one, or has been reported.
        for skill in skill_ids.iter().take(MAX_SKILLS + 1).filter_map(|id| skills.get(id)) {
            let is_taken = |name| {
                definition.variable(name).is_some()
                    || symbol::span(symbol::HEALTH, symbol::AURA).any(|stat| stat == name)
            };
            if let Some(shared) = skill.variables.iter().find(|variable| is_taken(variable.name)) {
                let name = program.constants().symbols.text(shared.name);
                let message = format!("{} has the variable `{name}` twice, once from {}", definition.name, skill.name);
                problems.push(Diagnostic::error(definition.span, message));
            }
            definition.variables.extend_from_slice(&skill.variables);
            definition.triggers.extend(
                skill.triggers.iter().take(MAX_TRIGGERS + 1 - definition.triggers.len().min(MAX_TRIGGERS)).cloned(),
            );
            definition.details.skills.extend_from_slice(&skill.details.skills);
        }
        if skill_ids.len().max(definition.details.skills.len()) > MAX_SKILLS || definition.triggers.len() > MAX_TRIGGERS
        {
            let message = format!("a definition can have at most {MAX_SKILLS} skills and {MAX_TRIGGERS} handlers");
            problems.push(Diagnostic::error(definition.span, message));
        }
        for (index, trigger) in (0..).zip(definition.triggers.iter_mut().take(MAX_TRIGGERS)) {
            trigger.hook.home = (DefId(definitions.len() as u16), index);
        }
        definitions.push(definition);
    }
    definitions
}

/// A character skill, as a definition whose parts its characters take.
fn skill(mut draft: Draft, number: u16) -> Definition {
    if !draft.is_passive {
        let mut skill = std::mem::take(&mut draft.skill.skill);
        skill.effects.extend(draft.skill.body.map(Effect::Code));
        (skill.number, skill.source.id, skill.source.span) = (number, draft.id.unwrap_or(0).into(), draft.span);
        draft.details.skills.push(skill);
    }
    definition(draft)
}

fn definition(mut draft: Draft) -> Definition {
    let (id, sort, span) = (draft.id.unwrap_or(0), draft.details.sort, draft.span);
    draft.details.play = sort.is_card().then(|| draft.play().into());
    let Draft { entity, mut details, hand_triggers: mut triggers, .. } = draft;

    if matches!(sort, Sort::Status | Sort::Equipment) && !draft.outlives_master {
        triggers.push_mut(implied("defeated", Effect::Dispose, span)).hook.outlives = true;
    }
    triggers.append(&mut draft.triggers);
    let is_timed = |variable: &&VariableSpec| variable.per_round || variable.name == DURATION;
    let timed: Box<[_]> = entity.variables.iter().filter(is_timed).copied().collect();
    if !timed.is_empty() {
        let zones = if sort == Sort::Attachment { Zone::OFF_STAGE } else { Zone::ON_STAGE };
        triggers.push_mut(implied("roundEnd", Effect::Upkeep(timed), span)).hook.zones = zones;
    }

    let skills =
        details.play.iter_mut().map(|play| &mut **play).chain(&mut details.skills).map(|skill| &mut skill.source);
    let sources = skills.chain(triggers.iter_mut().map(|trigger| &mut trigger.hook.source));
    for (count, Source { id: own_id, extension, .. }) in (1..).zip(sources) {
        *extension = extension.or(draft.extension);
        if *own_id == 0.0 {
            *own_id = f64::from(id) + 0.01 * f64::from(count.min(99));
        }
    }

    let element = |tag| symbol::span(symbol::CRYO, symbol::DENDRO).position(|element| element == tag);
    details.element = entity.tags.iter().find_map(element).map(|position| Die::ALL[1 + position]);
    Definition {
        id,
        name: draft.name,
        span,
        tags: entity.tags,
        variables: entity.variables,
        triggers,
        expires: entity.expires,
        details,
    }
}
