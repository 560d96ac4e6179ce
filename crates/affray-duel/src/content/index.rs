//! Works out once what battles would otherwise ask of the definitions again and again.

use affray_core::symbol::DURATION;
use affray_core::{DefId, Report, Symbol, Topics, VariableSpec};
use affray_gts::{Heap, Program};
use rustc_hash::FxHashMap;

use crate::game::query::Header;
use crate::game::{Ear, Face, Needs, Traits, extension_bit, variable_topics};
use crate::rules::{About, Definition, Effect, Hook, Requirement, Sort, Space, Targets, Test, Trigger};
use crate::state::{TEAM, Zone};
use crate::words::Native;
use crate::words::timeless::Timeless;
use crate::{Duel, GameVersion, symbol, topic};

pub(super) fn index(
    program: Program<Native>,
    mut definitions: Vec<Definition>,
    warnings: Report,
    count: usize,
    version: Option<GameVersion>,
) -> Duel {
    let extensions: Vec<_> =
        numbered(&definitions).filter(|(_, each)| each.details.sort == Sort::Extension).map(|(def, _)| def).collect();
    let bits =
        extensions.iter().enumerate().map(|(position, def)| (definitions[def.index()].id, extension_bit(position)));
    let bits: FxHashMap<_, _> = bits.collect();
    definitions.iter_mut().for_each(|definition| summarise(definition, &bits, program.constants()));

    let is_variable_heard = extensions.iter().any(|def| definitions[def.index()].topics().meets(topic::VARIABLE));
    for trigger in definitions.iter_mut().flat_map(|definition| &mut definition.triggers) {
        narrow(&mut trigger.hook, &program, is_variable_heard);
    }

    let topics_of = |wanted: fn(&Trigger) -> bool| -> Vec<_> {
        let triggers = definitions.iter().map(|each| each.triggers.iter().filter(|trigger| wanted(trigger)));
        triggers.map(|triggers| triggers.fold(Topics::NONE, |all, trigger| all | trigger.topics)).collect()
    };
    let hears = topics_of(|trigger| !is_own_disposal(trigger));
    let timeless = Timeless::new(&program);
    let is_timeless = |effect: &Effect| matches!(*effect, Effect::Mutate(change) if program.constant_keeps_to(change, &|native| timeless.judge(native)));
    let timeless_extensions = (extensions.iter().map(|def| &definitions[def.index()]))
        .filter(|each| each.triggers.iter().flat_map(|trigger| &trigger.hook.effects).all(is_timeless))
        .fold(0, |all, each| all | bits[&each.id]);
    let characters = definitions.iter().filter(|definition| definition.details.sort == Sort::Character);
    let skills = characters.flat_map(|each| &each.details.skills);
    let discoverable: Vec<_> = numbered(&definitions)
        .filter(|(_, each)| each.details.sort.space() == Space::Entity && !each.details.is_undiscoverable)
        .map(|(def, _)| def)
        .collect();
    Duel {
        glossary: Default::default(),
        hears_off_stage: topics_of(is_off_stage),
        hears_own_disposal: topics_of(is_own_disposal),
        faces: definitions.iter().map(Face::new).collect(),
        extensions_need: (extensions.iter().flat_map(|def| &definitions[def.index()].triggers))
            .filter(|trigger| trigger.topics.meets(topic::ACTION))
            .fold(Traits::NONE, |all, trigger| all | trigger.hook.needs.anywhere),
        ids: numbered(&definitions).map(|(def, each)| ((each.details.sort.space(), each.id), def)).collect(),
        skill_numbers: skills.map(|skill| (skill.source.id as u32, skill.number)).collect(),
        discoverable_by: by_type_and_tag(&discoverable, &definitions),
        extensions_hear: extensions.iter().fold(Topics::NONE, |all, def| all | hears[def.index()]),
        adventure_spots: definitions
            .iter()
            .filter(|each| each.details.sort.is_card() && each.tags.has(symbol::ADVENTURE_SPOT))
            .map(|spot| spot.id)
            .collect(),
        ears: ears(&definitions),
        definition_count: count,
        version,
        reads_printed_costs: version.is_some_and(GameVersion::reads_printed_costs),
        program,
        definitions,
        hears,
        discoverable,
        extensions,
        timeless_extensions,
        timeless,
        warnings,
    }
}

fn ears(definitions: &[Definition]) -> (Vec<Ear>, Vec<u32>) {
    let (mut ears, mut starts) = (Vec::new(), vec![0]);
    for definition in definitions {
        ears.extend((0..).zip(&definition.triggers).map(|(index, trigger)| Ear::new(index, trigger)));
        starts.push(ears.len() as u32);
    }
    (ears, starts)
}

fn numbered(definitions: &[Definition]) -> impl Iterator<Item = (DefId, &Definition)> {
    (1..).map(DefId).zip(&definitions[1..])
}

fn is_own_disposal(trigger: &Trigger) -> bool {
    trigger.hook.about == About::Listener && trigger.topics.meets(topic::DISPOSE | topic::DISCARD)
}

/// An earlier handler of the same event may remove a card, so triggers that fire from there count too.
fn is_off_stage(trigger: &Trigger) -> bool {
    trigger.hook.zones & !Zone::ON_STAGE != 0 && !is_own_disposal(trigger)
}

/// Notes when a handler would certainly do nothing.
fn narrow(hook: &mut Hook, program: &Program<Native>, is_variable_heard: bool) {
    let is_silent = |spec: &VariableSpec| {
        !is_variable_heard && spec.name != DURATION && variable_topics(spec.name).0 == Topics::NONE
    };
    match (&*hook.conditions, &*hook.effects) {
        ([first, ..], _) => hook.needs = Needs::of_condition(program, *first),
        (_, [Effect::Mutate(callback)]) => hook.needs = Needs::of_callback(program, *callback),
        (_, [Effect::Upkeep(specs)]) if specs.iter().all(is_silent) => hook.test = Test::HasSpentUses,
        _ => {}
    }
}

fn summarise(definition: &mut Definition, extension_bits: &FxHashMap<u32, u64>, constants: &Heap) {
    let Definition { details, triggers, .. } = definition;
    let mut extensions: Vec<_> = triggers.iter().map(|trigger| trigger.hook.source.extension).collect();
    for skill in details.play.iter_mut().map(|play| &mut **play).chain(&mut details.skills) {
        skill.most_choices = most_choices(&skill.targets, constants);
        skill.is_plain = skill.targets.is_empty() && skill.usages.is_empty() && skill.requirements.is_empty();
        skill.traits = Traits::SKILL | skill.source.kind.map_or(Traits::NONE, Traits::word);
        extensions.push(skill.source.extension);
    }
    extensions.push((details.sort == Sort::Extension).then_some(definition.id));
    details.extensions =
        extensions.iter().flatten().filter_map(|id| extension_bits.get(id)).fold(0, |all, bit| all | bit);
    details.is_tested_off_stage = triggers.iter().any(is_off_stage)
        || details.play.as_ref().is_some_and(|play| {
            play.requirements.iter().any(|each| matches!(each, Requirement::Code(_)))
                || play.targets.iter().any(|each| matches!(each, Targets::Code(_)))
        });
}

fn most_choices(targets: &[Targets], constants: &Heap) -> Option<u8> {
    match *targets {
        [] => Some(1),
        [Targets::Characters(_) | Targets::Talented { .. } | Targets::Unsatiated { .. }] => Some(TEAM as u8),
        [Targets::Query(query)] => Header::bounds(constants, query).ok()?.most_found(),
        _ => None,
    }
}

fn by_type_and_tag(defs: &[DefId], definitions: &[Definition]) -> FxHashMap<Symbol, Vec<DefId>> {
    let mut groups = FxHashMap::<_, Vec<_>>::default();
    for &def in defs {
        let Definition { details, tags, .. } = &definitions[def.index()];
        let tags = tags.iter().filter(|tag| !(symbol::SUPPORT..=symbol::EVENT_CARD).contains(tag));
        for word in tags.chain(details.sort.is_card().then(|| details.sort.symbol())) {
            let group = groups.entry(word).or_default();
            group.extend((group.last() != Some(&def)).then_some(def));
        }
    }
    groups
}
