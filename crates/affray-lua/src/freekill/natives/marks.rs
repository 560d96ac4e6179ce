//! Marks, tags and counts of use.

use affray_core::Flow;
use affray_core::symbol::EMPTY;
use affray_table::data::{Card, List, NIL, ROOM, Record, Stored, Value, is_set};
use affray_table::{Counted, Game, Scope};

use super::Arguments;
use super::arguments::{self as get, listed, number_or};

natives! {
    lends: marks_of, add_mark, skill_count, card_count, add_count, set_count, clear_counts, tag, cost_data;
    copies: mark, table_mark, banner;
    adopts: set_mark, set_tag, set_banner, set_cost_data;
}

/// The mark of a player or a card.
#[inline]
fn find_mark(game: &Game<'_>, holder: Value, name: Value) -> Flow<Value> {
    let marks = match Card::of(holder) {
        Some(card) => game.card_marks(card),
        None => get::player(game, holder)?.mark(),
    };
    Ok(game.resolve(game.lookup(game.get(marks), name)))
}

#[inline]
fn write_mark(game: &mut Game<'_>, holder: Value, name: Value, value: Value) -> Flow<Value> {
    match Card::of(holder) {
        Some(card) => game.set_card_mark(card, get::name(name)?, value)?,
        None => game.set_mark(get::player(game, holder)?, get::name(name)?, value)?,
    }
    Ok(NIL)
}

fn mark(game: &mut Game<'_>, &[holder, name, ..]: &Arguments) -> Flow<Value> {
    find_mark(game, holder, name).map(|mark| if is_set(mark) { mark } else { 0.into() })
}

fn table_mark(game: &mut Game<'_>, &[holder, name, ..]: &Arguments) -> Flow<Value> {
    let mark = find_mark(game, holder, name)?;
    if List::of(mark).is_some() { Ok(mark) } else { listed(game, [NIL; 0]) }
}

fn set_mark(game: &mut Game<'_>, &[holder, name, value, ..]: &Arguments) -> Flow<Value> {
    write_mark(game, holder, name, value)
}

/// No mark falls below 0.
fn add_mark(game: &mut Game<'_>, &[holder, name, amount, ..]: &Arguments) -> Flow<Value> {
    let sum = find_mark(game, holder, name)?.as_number().unwrap_or(0.0) + amount.as_number().unwrap_or(1.0);
    write_mark(game, holder, name, if sum > 0.0 { sum.into() } else { NIL })
}

/// The map of a card's marks.
fn marks_of(game: &mut Game<'_>, &[card, ..]: &Arguments) -> Flow<Value> {
    let card = get::card(game, card)?;
    game.set_card_mark(card, EMPTY, NIL)?;
    Ok(game.get(game.card_marks(card)).into())
}

fn tag(game: &mut Game<'_>, &[_, name, ..]: &Arguments) -> Flow<Value> {
    Ok(game.lookup(game.get(ROOM.tag()), name))
}

fn banner(game: &mut Game<'_>, &[_, name, ..]: &Arguments) -> Flow<Value> {
    Ok(game.lookup(game.get(ROOM.banners()), name))
}

fn set_tag(game: &mut Game<'_>, &[_, name, value, ..]: &Arguments) -> Flow<Value> {
    game.set_room_mark(false, get::name(name)?, value).map(|()| NIL)
}

fn set_banner(game: &mut Game<'_>, &[_, name, value, ..]: &Arguments) -> Flow<Value> {
    game.set_room_mark(true, get::name(name)?, if value == 0.into() { NIL } else { value }).map(|()| NIL)
}

#[inline]
fn scope(value: Value) -> Scope {
    Scope(number_or(value, Scope::TURN.0))
}

fn counted(of_cards: Value, name: Value) -> Flow<Counted> {
    get::name(name).map(if is_set(of_cards) { Counted::Card } else { Counted::Skill })
}

fn skill_count(game: &mut Game<'_>, &[player, name, within, ..]: &Arguments) -> Flow<Value> {
    Ok(game.count(get::player(game, player)?, Counted::Skill(get::text(name)), scope(within)).into())
}

fn card_count(game: &mut Game<'_>, &[player, name, within, ..]: &Arguments) -> Flow<Value> {
    Ok(game.count(get::player(game, player)?, Counted::Card(get::text(name)), scope(within)).into())
}

fn add_count(game: &mut Game<'_>, &[player, of_cards, name, amount, ..]: &Arguments) -> Flow<Value> {
    game.add_count(get::player(game, player)?, counted(of_cards, name)?, number_or(amount, 1)).map(|()| NIL)
}

fn set_count(game: &mut Game<'_>, &[player, of_cards, name, count, within, ..]: &Arguments) -> Flow<Value> {
    game.set_count(get::player(game, player)?, counted(of_cards, name)?, scope(within), i32::read(count)).map(|()| NIL)
}

fn clear_counts(game: &mut Game<'_>, &[player, of_cards, within, ..]: &Arguments) -> Flow<Value> {
    game.clear_counts(get::player(game, player)?, is_set(of_cards), scope(within)).map(|()| NIL)
}

fn cost_data(game: &mut Game<'_>, &[raising, skill, ..]: &Arguments) -> Flow<Value> {
    let raising = game.shape(raising)?;
    Ok(game.cost_data(raising, get::skill(game, skill)?))
}

fn set_cost_data(game: &mut Game<'_>, &[raising, skill, value, ..]: &Arguments) -> Flow<Value> {
    let raising = game.shape(raising)?;
    game.set_cost_data(raising, get::skill(game, skill)?, value).map(|()| NIL)
}
