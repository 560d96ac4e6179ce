//! Turns drafts into a catalog.

use affray_core::{DefId, Diagnostic, Report, Span, Symbol};
use affray_gts::{Caption, Program};

use super::card::true_name;
use super::script::{Script, Scripts, Test};
use super::words::Native;
use super::{Content, Draft, Subject};
use crate::{CardKind, CardType, Catalog, Code, Definition, General, Printing, Role, Sort, Subtype};

/// Ids would run out soon after this.
const MAX_DEFINITIONS: usize = 50_000;

pub(super) fn link(content: Content, program: Program<Native>, report: Report) -> Catalog {
    let Content { mut drafts, mut scripts, .. } = content;
    let symbols = program.constants().symbols.clone();
    let (program, first_unshared_text) = (program.into(), symbols.next());
    let unlinked = Scripts { program, all: [].into(), statuses: Default::default(), first_unshared_text };
    let mut catalog = Catalog::new(symbols, unlinked);
    catalog.warnings = report;
    if let Some(draft) = drafts.get(MAX_DEFINITIONS) {
        refuse(&mut catalog, draft.span, format!("there are more than {MAX_DEFINITIONS} definitions"));
        drafts.clear();
    }
    let mut ids = Vec::new();
    for draft in &mut drafts {
        let (key, name, text) = (catalog.symbols.text(draft.key).into(), draft.name.clone(), draft.text.clone());
        catalog.glossary.insert(Caption { kind: draft.subject.noun(), id: draft.id, key, name, text });
        ids.push((draft.subject != Subject::General).then(|| add_skill(&mut catalog, draft, &mut scripts)));
    }
    for (draft, id) in drafts.iter_mut().zip(&ids) {
        match (draft.subject, *id) {
            (Subject::Card, Some(skill)) => add_card(&mut catalog, draft, skill),
            (Subject::General, _) => add_general(&mut catalog, draft),
            _ => {}
        }
    }
    drafts.iter().zip(ids).for_each(|(draft, id)| id.into_iter().for_each(|id| fit(&mut catalog, id, draft.span)));
    let sets: Vec<Symbol> = catalog.deck.iter().map(|card| card.set).take(u16::MAX.into()).collect();
    catalog.deck.sort_by_cached_key(|card| sets.iter().position(|&set| set == card.set));
    catalog.scripts.all = scripts.into();
    catalog
}

fn refuse(catalog: &mut Catalog, span: Span, problem: String) {
    catalog.warnings.diagnostics.push(Diagnostic::error(span, problem));
}

fn add_skill(catalog: &mut Catalog, draft: &mut Draft, scripts: &mut Vec<Script>) -> DefId {
    let key = match draft.subject {
        Subject::Card => catalog.symbols.intern(&format!("{}_skill", catalog.symbols.text(draft.key))),
        _ => draft.key,
    };
    if catalog.find_skill(key).is_some() {
        refuse(
            catalog,
            draft.span,
            format!("the name `{}` is a card's skill's or the rules'", catalog.symbols.text(key)),
        );
    }
    let id = catalog.declare_skill(key);
    let (entity, mut details) = (std::mem::take(&mut draft.entity), std::mem::take(&mut draft.skill));
    (details.key, details.location) = (key, Some(catalog.warnings.locate(draft.span)));
    details.counts_as.push(key);
    let mut triggers = std::mem::take(&mut draft.triggers);
    for hook in triggers.iter_mut().map(|trigger| &mut trigger.hook) {
        hook.guard.owner_of = hook.guard.owner_of.map(|_| id);
        if details.is_compulsory && !hook.cost.is_some() {
            hook.cost = Code::Const(true.into());
        }
        if hook.role == Role::Use && details.limits != [None; 4] {
            if !hook.condition.is_some() {
                hook.condition = Code::Script(scripts.len() as u32);
                scripts.push(Script::default());
            }
            if let Code::Script(condition) = hook.condition {
                scripts[condition as usize].tests.push(Test::WithinLimits);
            }
        }
    }
    catalog.scripts.statuses.extend(draft.id.map(|number| (number, id)));
    let (name, span, tags, variables, expires) =
        (draft.name.clone(), draft.span, entity.tags, entity.variables, entity.expires);
    catalog.skills[id.index()] =
        Definition { id: draft.id.unwrap_or(0), name, span, tags, variables, triggers, expires, details };
    id
}

fn counted_name(catalog: &mut Catalog, key: Symbol) -> Symbol {
    let name = true_name(catalog.symbols.text(key)).to_owned();
    catalog.symbols.intern(&name)
}

fn add_card(catalog: &mut Catalog, draft: &mut Draft, skill: DefId) {
    let (card, true_name) = (std::mem::take(&mut draft.card), counted_name(catalog, draft.key));
    let other_uses: Vec<_> = card.other_uses.iter().filter_map(|&key| catalog.find_skill(key)).collect();
    let has_effect = catalog.skills[skill.index()].details.code(crate::Callback::OnEffect).is_some();
    let is_inert = |other: &DefId| catalog.skills[other.index()].details.sort != Sort::Active;
    let problems = [
        (card.kind.card_type == CardType::default(), "this card has no family: add `kind basic;` or another"),
        (
            card.kind.range.is_some() != (card.kind.subtype == Subtype::WEAPON),
            "a weapon needs a `range`, and no other card has one",
        ),
        (
            card.kind.card_type == CardType::EQUIP && has_effect,
            "equipment has no effect of its own: define a skill with `equipment`",
        ),
        (other_uses.iter().any(is_inert), "`otherUse` must name an active skill"),
    ];
    problems
        .into_iter()
        .filter(|problem| problem.0)
        .for_each(|(_, problem)| refuse(catalog, draft.span, problem.into()));
    let kind = catalog.put_kind(CardKind {
        key: draft.key,
        name: draft.name.clone(),
        true_name,
        skill,
        other_uses,
        ..card.kind
    });
    let copies =
        card.copies.into_iter().map(|(set, suit, number)| Printing { kind, suit, number, set, is_derived: false });
    catalog.deck.extend(copies);
}

fn add_general(catalog: &mut Catalog, draft: &mut Draft) {
    let (own, true_name) = (std::mem::take(&mut draft.general), counted_name(catalog, draft.key));
    let skills = own.skills.iter().filter_map(|&key| catalog.find_skill(key)).collect();
    catalog.put_general(General { key: draft.key, name: draft.name.clone(), true_name, skills, ..own.general });
}

/// Gives a skill to the equipment that it names.
fn fit(catalog: &mut Catalog, skill: DefId, span: Span) {
    let Some(position) = catalog.skills[skill.index()].details.equipment.and_then(|card| catalog.find_kind(card))
    else {
        return;
    };
    match &mut catalog.kinds[position] {
        kind if kind.card_type == CardType::EQUIP => kind.equip_skills.push(skill),
        kind => {
            let problem = format!("{} is no equipment", kind.name);
            refuse(catalog, span, problem);
        }
    }
}
