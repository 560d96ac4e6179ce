//! Reading what Lua passed. A player may be given by id, a card by id, and a skill by name.

use affray_core::{DefId, Flow, Symbol, fail};
use affray_table::data::{Card, List, NIL, Player, Record, Stored, Value, as_skill, is_set};
use affray_table::{Game, Ids, Players};

/// No list of cards, players or options is longer, so no call takes long.
const MAX_ITEMS: usize = 10_000;

/// A number, or a default in place of nothing.
#[inline]
pub(super) fn number_or(value: Value, default: i32) -> i32 {
    if is_set(value) { i32::read(value) } else { default }
}

/// A number of things, which is never below 0.
#[inline]
pub(super) fn count(value: Value) -> usize {
    i32::read(value).max(0) as usize
}

/// Text, which must be there.
#[inline]
pub(super) fn name(value: Value) -> Flow<Symbol> {
    value.as_text().map_or_else(|| fail("expected a name"), Ok)
}

/// Text, which is empty if it is left out.
#[inline]
pub(super) fn text(value: Value) -> Symbol {
    Symbol::read(value)
}

#[inline]
pub(super) fn player(game: &Game<'_>, value: Value) -> Flow<Player> {
    game.player_of(value).map_or_else(|| fail("expected a player"), Ok)
}

/// One player, or a list of them.
pub(super) fn players(game: &Game<'_>, value: Value) -> Flow<Players> {
    match game.player_of(value) {
        Some(only) => Ok(smallvec::smallvec![only]),
        None => items(game, value)?.iter().map(|&item| player(game, item)).collect(),
    }
}

#[inline]
pub(super) fn card(game: &Game<'_>, value: Value) -> Flow<Card> {
    match Card::of(value) {
        Some(card) => Ok(card),
        None if value.as_number().is_some() => game.card(i32::read(value)),
        None => fail("expected a card"),
    }
}

/// The ids of the real cards in a card, an id, or a list of either.
#[inline]
pub(super) fn ids(game: &Game<'_>, value: Value) -> Flow<Ids> {
    let mut ids = Ids::new();
    let only = [value];
    for &item in if List::of(value).is_some() { items(game, value)? } else { &only[..usize::from(value != NIL)] } {
        match Card::of(item) {
            Some(card) => ids.extend(game.ids_of(card)),
            None if item.as_number().is_some() => ids.push(i32::read(item)),
            None => return fail("expected cards or their ids"),
        }
        check_length(ids.len())?;
    }
    Ok(ids)
}

#[inline]
pub(super) fn items<'a>(game: &'a Game<'_>, list: Value) -> Flow<&'a [Value]> {
    let items = game.items(list);
    check_length(items.len()).map(|()| items)
}

#[inline]
pub(super) fn check_length(length: usize) -> Flow {
    if length <= MAX_ITEMS { Ok(()) } else { fail(format!("a list may have at most {MAX_ITEMS} items here")) }
}

#[inline]
pub(super) fn known_skill(game: &Game<'_>, value: Value) -> Option<DefId> {
    as_skill(value).or_else(|| game.rules.catalog().find_skill(value.as_text()?))
}

pub(super) fn skill(game: &Game<'_>, value: Value) -> Flow<DefId> {
    match (known_skill(game, value), value.as_text()) {
        (Some(skill), _) => Ok(skill),
        (None, Some(name)) => fail(format!("there is no skill named `{}`", game.text(name))),
        (None, None) => fail("expected a skill"),
    }
}

/// What a table holds under a key.
#[inline]
pub(super) fn entry(game: &Game<'_>, table: Value, key: &str) -> Value {
    game.find_text(key).map_or(NIL, |key| game.read(table, key))
}

/// A list to give back.
#[inline]
pub(super) fn listed<T: Into<Value>>(game: &mut Game<'_>, items: impl IntoIterator<Item = T>) -> Flow<Value> {
    let items: smallvec::SmallVec<[Value; 16]> = items.into_iter().map(Into::into).collect();
    check_length(items.len())?;
    game.check_size()?;
    Ok(game.list(items).into())
}
