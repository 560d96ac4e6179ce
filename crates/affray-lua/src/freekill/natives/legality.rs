//! Distance, limits, and what may be done with a card.

use affray_core::Flow;
use affray_table::data::{NIL, Stored, Value};
use affray_table::{Game, Topic};

use super::Arguments;
use super::arguments::{self as get, listed};

natives! {
    lends: distance, attack_range, is_in_range, hand_limit, can_use_card, is_usable, is_prohibited, prohibits_use,
        prohibits_response, prohibits_discard, card_suits, accepts_target, can_target, any_modifier, adjusted_distance;
    copies: fixed_targets_of;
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
    game.can_use(get::player(game, player)?, get::card(game, card)?, terms).map(Value::from)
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

/// Defines a native that puts one of the engine's tests to a card's next target.
macro_rules! target_test {
    ($name:ident, $test:ident) => {
        fn $name(game: &mut Game<'_>, &[player, to, selected, card, terms, ..]: &Arguments) -> Flow<Value> {
            let (player, to, card) = (get::player(game, player)?, get::player(game, to)?, get::card(game, card)?);
            game.$test(player, to, &get::players(game, selected)?, card, terms).map(Value::from)
        }
    };
}

target_test!(card_suits, suits);
target_test!(accepts_target, passes_card_filter);
target_test!(can_target, can_target);

fn fixed_targets_of(game: &mut Game<'_>, &[card, player, terms, ..]: &Arguments) -> Flow<Value> {
    let fixed = game.open_fixed_targets(get::player(game, player)?, get::card(game, card)?, terms)?;
    fixed.map_or(Ok(NIL), |fixed| listed(game, fixed))
}

/// Whether any listener of a modifier that the prelude has added says yes to two arguments.
fn any_modifier(game: &mut Game<'_>, &[topic, first, second, ..]: &Arguments) -> Flow<Value> {
    game.any_modifier(super::events::topic(game, topic)?, &[first, second], &[]).map(Value::from)
}
