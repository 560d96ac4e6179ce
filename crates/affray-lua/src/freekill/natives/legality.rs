//! Distance, limits, and what may be done with a card.

use affray_core::Flow;
use affray_table::data::{NIL, Player, Stored, Value};
use affray_table::{Attempt, Game, Players, Topic};

use super::Arguments;
use super::arguments::{self as get, listed};

natives! {
    lends: distance, attack_range, is_in_range, hand_limit, can_use_card, is_usable, is_prohibited, prohibits_use,
        prohibits_response, prohibits_discard, card_suits, accepts_target, can_target, any_modifier, adjusted_distance;
    copies: fixed_targets_of, embedded_answers;
}

fn distance(game: &mut Game<'_>, &[from, to, spent, ..]: &Arguments) -> Flow<Value> {
    game.distance(get::player(game, from)?, get::player(game, to)?, &get::ids(game, spent)?).map(Value::from)
}

fn adjusted_distance(game: &mut Game<'_>, &[from, to, steps, spent, ..]: &Arguments) -> Flow<Value> {
    let (from, to) = (get::player(game, from)?, get::player(game, to)?);
    game.adjust_distance(from, to, i32::read(steps), &get::ids(game, spent)?).map(Value::from)
}

fn attack_range(game: &mut Game<'_>, &[player, spent, ..]: &Arguments) -> Flow<Value> {
    game.attack_range(get::player(game, player)?, &get::ids(game, spent)?).map(Value::from)
}

fn is_in_range(game: &mut Game<'_>, &[from, to, bonus, spent, ..]: &Arguments) -> Flow<Value> {
    let (from, to) = (get::player(game, from)?, get::player(game, to)?);
    game.is_in_range(from, to, i32::read(bonus), &get::ids(game, spent)?).map(Value::from)
}

fn hand_limit(game: &mut Game<'_>, &[player, ..]: &Arguments) -> Flow<Value> {
    game.hand_limit(get::player(game, player)?).map(Value::from)
}

fn can_use_card(game: &mut Game<'_>, &[player, card, terms, ..]: &Arguments) -> Flow<Value> {
    game.can_use(&mut game.attempt(get::player(game, player)?, get::card(game, card)?, terms)).map(Value::from)
}

/// Whether a card can be used and has a target.
fn is_usable(game: &mut Game<'_>, &[player, card, terms, ..]: &Arguments) -> Flow<Value> {
    game.is_usable(get::player(game, player)?, get::card(game, card)?, terms).map(Value::from)
}

fn is_prohibited(game: &mut Game<'_>, &[from, to, card, ..]: &Arguments) -> Flow<Value> {
    game.is_prohibited(game.player_of(from), get::player(game, to)?, get::card(game, card)?).map(Value::from)
}

#[inline]
fn prohibits(game: &mut Game<'_>, prohibition: Topic, &[player, card, ..]: &Arguments) -> Flow<Value> {
    game.prohibits(prohibition, get::player(game, player)?, get::card(game, card)?).map(Value::from)
}

fn prohibits_use(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    prohibits(game, Topic::ProhibitUse, arguments)
}

fn prohibits_response(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    prohibits(game, Topic::ProhibitResponse, arguments)
}

fn prohibits_discard(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    prohibits(game, Topic::ProhibitDiscard, arguments)
}

/// The attempt, its next target and those picked so far. The last argument may be a skill to judge in the card's place.
#[inline]
fn next_target<'r>(
    game: &Game<'r>,
    &[player, to, selected, card, terms, skill, ..]: &Arguments,
) -> Flow<(Attempt<'r>, Player, Players)> {
    let (player, card) = (get::player(game, player)?, get::card(game, card)?);
    let skill = if skill == NIL { game.card_skill(card) } else { get::skill(game, skill)? };
    Ok((game.attempt_by(skill, player, card, terms), get::player(game, to)?, get::players(game, selected)?))
}

fn card_suits(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    let (mut attempt, to, selected) = next_target(game, arguments)?;
    game.suits(&mut attempt, to, &selected).map(Value::from)
}

fn accepts_target(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    let (mut attempt, to, selected) = next_target(game, arguments)?;
    Ok((game.accepted_seats(&mut attempt, to.bit(), &selected, true)? != 0).into())
}

fn can_target(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    let (mut attempt, to, selected) = next_target(game, arguments)?;
    Ok((game.pickable_seats(&mut attempt, to.bit(), &selected, true)? != 0).into())
}

/// What the embedded skills answer to a modifier.
fn embedded_answers(game: &mut Game<'_>, &[topic, ref arguments @ ..]: &Arguments) -> Flow<Value> {
    let answers = game.unhosted_answers(super::events::topic(game, topic)?, arguments)?;
    listed(game, answers.into_iter().filter(|&answer| answer != NIL))
}

fn fixed_targets_of(game: &mut Game<'_>, &[card, player, terms, ..]: &Arguments) -> Flow<Value> {
    let fixed =
        game.open_fixed_targets(&mut game.attempt(get::player(game, player)?, get::card(game, card)?, terms))?;
    fixed.map_or(Ok(NIL), |fixed| listed(game, fixed))
}

/// Whether any listener of a modifier that the prelude has added says yes to two arguments.
fn any_modifier(game: &mut Game<'_>, &[topic, first, second, ..]: &Arguments) -> Flow<Value> {
    game.any_modifier(super::events::topic(game, topic)?, &[first, second], &[]).map(Value::from)
}
