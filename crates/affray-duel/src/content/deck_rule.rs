//! `define deckRule`: deck-building rules, written apart from the cards so that they can be laid over anybody's.

use affray_core::{Diagnostic, Symbol, fail};
use affray_gts::{Value, attributes};

use super::{Reader, Table};
use crate::deck::Restrictions;
use crate::dice::Die;
use crate::rules::{Definition, Sort};
use crate::state::TEAM;
use crate::symbol;

#[derive(Default)]
pub(super) struct DeckRule {
    characters: Vec<u32>,
    cards: Vec<u32>,
    restrictions: Restrictions,
}

const DECK_RULE: Table<DeckRule> = attributes! {
    /// The cards that the rule is about.
    "cards(...cards: CardId[])" => |reader, rule, ids: Value| rule.cards.extend(reader.items::<u32>(ids)?);
    /// The characters that the rule is about.
    "characters(...characters: CharacterId[])" => |reader, rule, ids: Value| {
        rule.characters.extend(reader.items::<u32>(ids)?)
    };
    /// The cards need a character with each of these tags. A tag that is listed twice needs two.
    "team(...tags: Tag[])" => |reader, rule, tags: Value| {
        let tags: Vec<Symbol> = reader.items(tags)?;
        if tags.iter().any(|tag| tags.iter().filter(|other| *other == tag).count() > TEAM) {
            return fail(format!("a team has only {TEAM} characters"));
        }
        rule.restrictions.team = Some(tags.into());
    };
    /// How many copies a deck may have. 0 bans the cards or the characters.
    "copies(most: number)" => |_, rule, most: u8| rule.restrictions.copies = Some(most);
};

pub(super) fn read(reader: &mut Reader) -> DeckRule {
    let (mut rule, problems) = (DeckRule::default(), reader.problems());
    reader.block(&[DECK_RULE], &mut rule);
    let Restrictions { team, copies } = &rule.restrictions;
    let (message, help) = if reader.problems() > problems {
        return rule;
    } else if rule.cards.is_empty() && rule.characters.is_empty() {
        ("this rule is about nothing", "add `cards A, B;` or `characters A, B;`")
    } else if team.is_none() && copies.is_none() {
        ("this rule restricts nothing", "add `team pyro, pyro;` or `copies 1;`")
    } else if !rule.characters.is_empty() && (team.is_some() || copies.is_some_and(|copies| copies > 1)) {
        ("a character can only be banned or allowed", "give it a rule of its own, with `copies 0;` or `copies 1;`")
    } else {
        return rule;
    };
    reader.report(Diagnostic::error(reader.span(), message).help(help));
    rule
}

/// The tag of the characters of an element.
pub(super) fn element_tag(element: Die) -> Option<Symbol> {
    Die::ALL[1..]
        .iter()
        .zip(symbol::span(symbol::CRYO, symbol::DENDRO))
        .find_map(|(&die, tag)| (die == element).then_some(tag))
}

/// Gives definitions their restrictions. A later rule replaces what an earlier one said.
pub(super) fn apply(rules: &[DeckRule], definitions: &mut [Definition]) {
    for definition in definitions {
        let (id, sort) = (definition.id, definition.details.sort);
        let inferred = resonant_element(definition);
        let own = &mut definition.details.restrictions;
        own.team = own.team.take().or(inferred.map(|tag| [tag; 2].into()));
        for rule in rules {
            if sort == Sort::Character && rule.characters.contains(&id) || sort.is_card() && rule.cards.contains(&id) {
                own.team = rule.restrictions.team.clone().or(own.team.take());
                own.copies = rule.restrictions.copies.or(own.copies);
            }
        }
    }
}

/// A resonance does not say which element it is of, but its cost may.
fn resonant_element(card: &Definition) -> Option<Symbol> {
    let cost = card.details.play.as_ref().filter(|_| card.tags.has(symbol::RESONANCE))?.cost;
    Die::ALL.into_iter().filter(|&die| cost.get(die as u8) > 0).find_map(element_tag)
}
