//! Finding, making and matching cards.

use affray_core::{Flow, fail};
use affray_table::data::{Card, NIL, Record, Stored, Value, is_set, skill_value};
use affray_table::{Area, Game, Place, Suit};

use super::Arguments;
use super::arguments::{self as get, listed, number_or};

natives! {
    lends: card_by_id, deck_size, new_card, print_card, add_subcards, subcards, card_skill, filter_card, worn_card,
        set_worn_card, card_area, card_owner, set_card_area, matches, may_match, patterns_overlap;
    copies: id_list, matching, peek;
}

fn card_by_id(game: &mut Game<'_>, &[_, id, is_unfiltered, ..]: &Arguments) -> Flow<Value> {
    let real = game.real_card(i32::read(id));
    Ok(real.filter(|_| !is_set(is_unfiltered)).and_then(|real| game.get(real.filtered())).or(real).into())
}

fn deck_size(game: &mut Game<'_>, _: &Arguments) -> Flow<Value> {
    Ok(game.rules.catalog().deck.len().into())
}

fn face(game: &Game<'_>, &[name, suit, number, ..]: &Arguments) -> Flow<(usize, Suit, i32)> {
    let name = get::name(name)?;
    match game.rules.catalog().find_kind(name) {
        Some(kind) => game.check_size().map(|()| (kind, Suit(number_or(suit, Suit::NONE.0)), i32::read(number))),
        None => fail(format!("there is no card named `{}`", game.text(name))),
    }
}

fn new_card(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    let (kind, suit, number) = face(game, arguments)?;
    Ok(game.virtual_card(kind, suit, number).into())
}

fn print_card(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    let (kind, suit, number) = face(game, arguments)?;
    game.print_card(kind, suit, number).map(Value::from)
}

fn add_subcards(game: &mut Game<'_>, &[card, parts, ..]: &Arguments) -> Flow<Value> {
    let (card, ids) = (get::card(game, card)?, get::ids(game, parts)?);
    if ids.is_empty() { Ok(NIL) } else { game.add_subcards(card, &ids).map(|()| NIL) }
}

/// The list of a card's subcards, which is made when it is first wanted.
fn subcards(game: &mut Game<'_>, &[card, ..]: &Arguments) -> Flow<Value> {
    let card = get::card(game, card)?;
    Ok(game.list_in(card.subcards()).into())
}

fn card_skill(game: &mut Game<'_>, &[card, ..]: &Arguments) -> Flow<Value> {
    Ok(skill_value(game.card_skill(get::card(game, card)?)))
}

fn id_list(game: &mut Game<'_>, &[_, cards, ..]: &Arguments) -> Flow<Value> {
    listed(game, get::ids(game, cards)?)
}

fn filter_card(game: &mut Game<'_>, &[_, id, player, is_judgement, ..]: &Arguments) -> Flow<Value> {
    game.filter_card(i32::read(id), game.player_of(player), is_set(is_judgement)).map(Value::from)
}

/// The virtual card that a real one stands for in an equipment or judgement area.
fn worn_card(game: &mut Game<'_>, &[id, ..]: &Arguments) -> Flow<Value> {
    Ok(game.real_card(i32::read(id)).and_then(|real| game.get(real.worn())).into())
}

fn set_worn_card(game: &mut Game<'_>, &[id, worn, ..]: &Arguments) -> Flow<Value> {
    if let Some(real) = game.real_card(i32::read(id)) {
        game.set(real.worn(), Card::of(worn).filter(|&worn| worn != real));
    }
    Ok(NIL)
}

/// The area that all of these cards are in, if they share one.
fn card_area(game: &mut Game<'_>, &[_, cards, ..]: &Arguments) -> Flow<Value> {
    let mut areas = get::ids(game, cards)?.into_iter().map(|id| game.place(id).area);
    Ok(areas.next().filter(|&first| areas.all(|area| area == first)).unwrap_or(Area::UNKNOWN).into())
}

fn card_owner(game: &mut Game<'_>, &[_, card, ..]: &Arguments) -> Flow<Value> {
    Ok(get::ids(game, card)?.first().and_then(|&id| game.place(id).owner).into())
}

/// For skills that edit a pile themselves.
fn set_card_area(game: &mut Game<'_>, &[_, id, area, owner, ..]: &Arguments) -> Flow<Value> {
    let (area, owner) = (Area::read(area), game.player_of(owner));
    let known = match area {
        Area::DRAW_PILE | Area::HAND => owner.map_or(0, |owner| owner.bit()),
        _ => Place::PUBLIC,
    };
    game.set_place(i32::read(id), Place { area, owner, known });
    Ok(NIL)
}

fn matches(game: &mut Game<'_>, &[card, pattern, ..]: &Arguments) -> Flow<Value> {
    let pattern = game.pattern_of(get::name(pattern)?)?;
    Ok(game.matches(&pattern, get::card(game, card)?).into())
}

/// Whether some card of this one's kind could match.
fn may_match(game: &mut Game<'_>, &[card, pattern, ..]: &Arguments) -> Flow<Value> {
    let pattern = game.pattern_of(get::name(pattern)?)?;
    Ok(pattern.may_match_kind(game.get(get::card(game, card)?.kind()) as usize).into())
}

fn patterns_overlap(game: &mut Game<'_>, &[one, other, ..]: &Arguments) -> Flow<Value> {
    let (one, other) = (game.pattern_of(get::name(one)?)?, game.pattern_of(get::name(other)?)?);
    Ok(one.overlaps(&other).into())
}

/// The ids of those of the cards that match.
fn matching(game: &mut Game<'_>, &[cards, pattern, ..]: &Arguments) -> Flow<Value> {
    let (pattern, mut ids) = (game.pattern_of(get::name(pattern)?)?, get::ids(game, cards)?);
    ids.retain(|&mut id| game.card(id).is_ok_and(|card| game.matches(&pattern, card)));
    listed(game, ids)
}

fn peek(game: &mut Game<'_>, &[_, count, end, ..]: &Arguments) -> Flow<Value> {
    let ids = game.peek(get::count(count), end == affray_table::symbol::BOTTOM.into())?;
    listed(game, ids)
}
