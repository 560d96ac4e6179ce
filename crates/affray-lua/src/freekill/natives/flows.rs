//! The engine's flows. A table that describes one becomes its record, so the caller reads the outcome from it.

use affray_core::Flow;
use affray_table::data::{NIL, Stored, Use, Value, is_set};
use affray_table::{Game, Phase, Reason};

use super::Arguments;
use super::arguments::{self as get, number_or};

natives! {
    lends: lose_hp, change_max_hp, turn_over, set_chained, bury, end_game, change_skills, set_skill, add_room_skill,
        is_in_room, new_turn, new_stage, skip_phase, add_target, cancel_target, retrial;
    adopts: deal, change_hp, recover, enter_dying, kill, use_card, resolve_use, respond, take_effect, judge, take_turn,
        take_phase, use_skill, as_use;
}

/// Defines natives that run a flow on the record that their first argument describes.
macro_rules! flows_of_data {
    ($($flow:ident),*) => {$(
        fn $flow(game: &mut Game<'_>, &[data, ..]: &Arguments) -> Flow<Value> {
            let data = game.shape(data)?;
            game.$flow(data).map(Value::from)
        }
    )*};
}

flows_of_data!(deal, change_hp, recover, enter_dying, kill, respond, take_effect, judge, take_turn, take_phase);

fn lose_hp(game: &mut Game<'_>, &[_, player, amount, skill_name, ..]: &Arguments) -> Flow<Value> {
    game.lose_hp(get::player(game, player)?, number_or(amount, 1), get::text(skill_name)).map(Value::from)
}

fn change_max_hp(game: &mut Game<'_>, &[_, player, amount, ..]: &Arguments) -> Flow<Value> {
    game.change_max_hp(get::player(game, player)?, i32::read(amount)).map(Value::from)
}

fn turn_over(game: &mut Game<'_>, &[player, reason, ..]: &Arguments) -> Flow<Value> {
    game.turn_over(get::player(game, player)?, get::text(reason)).map(Value::from)
}

fn set_chained(game: &mut Game<'_>, &[player, is_chained, reason, ..]: &Arguments) -> Flow<Value> {
    game.set_chained(get::player(game, player)?, is_set(is_chained), get::text(reason)).map(Value::from)
}

fn bury(game: &mut Game<'_>, &[player, ..]: &Arguments) -> Flow<Value> {
    game.bury(get::player(game, player)?).map(Value::from)
}

fn end_game(game: &mut Game<'_>, &[winners, ..]: &Arguments) -> Flow<Value> {
    game.end_game(get::players(game, winners)?.into_iter().fold(0, |seats, winner| seats | winner.bit()))
}

/// A use whose targets are a list of players, and one that nothing else holds.
fn shape_use(game: &mut Game<'_>, data: Value) -> Flow<Use> {
    let usage: Use = game.shape(data)?;
    let targets = get::players(game, game.get(usage.targets().raw()))?;
    let targets = game.list(targets);
    game.set(usage.targets(), targets);
    Ok(usage)
}

fn as_use(game: &mut Game<'_>, &[data, ..]: &Arguments) -> Flow<Value> {
    shape_use(game, data).map(Value::from)
}

fn use_card(game: &mut Game<'_>, &[data, ..]: &Arguments) -> Flow<Value> {
    shape_use(game, data).and_then(|usage| game.use_card(usage)).map(Value::from)
}

fn resolve_use(game: &mut Game<'_>, &[data, ..]: &Arguments) -> Flow<Value> {
    shape_use(game, data).and_then(|usage| game.resolve_use(usage)).map(Value::from)
}

fn add_target(game: &mut Game<'_>, &[aim, targets, ..]: &Arguments) -> Flow<Value> {
    let aim = game.shape(aim)?;
    get::players(game, targets)?.into_iter().try_for_each(|target| game.add_target(aim, target)).map(Value::from)
}

fn cancel_target(game: &mut Game<'_>, &[aim, targets, ..]: &Arguments) -> Flow<Value> {
    let aim = game.shape(aim)?;
    get::players(game, targets)?.into_iter().try_for_each(|target| game.cancel_target(aim, target)).map(Value::from)
}

fn retrial(game: &mut Game<'_>, &[judge, card, player, reason, skill, exchanges, ..]: &Arguments) -> Flow<Value> {
    let (judge, card, player) = (game.shape(judge)?, get::card(game, card)?, get::player(game, player)?);
    game.retrial(judge, card, player, Reason::read(reason), get::text(skill), is_set(exchanges)).map(Value::from)
}

fn new_turn(game: &mut Game<'_>, &[player, reason, phases, ..]: &Arguments) -> Flow<Value> {
    let phases: Vec<_> = get::items(game, phases)?.iter().map(|&phase| Phase::read(phase)).collect();
    Ok(game.new_turn(get::player(game, player)?, get::text(reason), &phases).into())
}

fn new_stage(game: &mut Game<'_>, &[player, reason, phase, ..]: &Arguments) -> Flow<Value> {
    Ok(game.new_stage(get::player(game, player)?, get::text(reason), Phase::read(phase)).into())
}

fn skip_phase(game: &mut Game<'_>, &[_, phase, ..]: &Arguments) -> Flow<Value> {
    game.skip_phase(Phase::read(phase));
    Ok(NIL)
}

/// `names` is a list, or text with `|` between names. `-name` is lost, and an unknown one is passed over.
fn change_skills(game: &mut Game<'_>, &[player, names, is_silent, ..]: &Arguments) -> Flow<Value> {
    let texts = get::items(game, names)?.iter().chain([&names]).filter_map(|name| name.as_text());
    let changes = texts.flat_map(|text| game.text(text).split('|')).filter_map(|name| {
        let (name, is_gained) = name.strip_prefix('-').map_or((name, true), |lost| (lost, false));
        Some((game.rules.catalog().find_skill(game.find_text(name)?)?, is_gained))
    });
    let changes: Vec<_> = changes.collect();
    game.change_skills(get::player(game, player)?, &changes, is_set(is_silent)).map(Value::from)
}

fn set_skill(game: &mut Game<'_>, &[player, skill, is_gained, ..]: &Arguments) -> Flow<Value> {
    game.set_skill(get::player(game, player)?, get::skill(game, skill)?, is_set(is_gained)).map(Value::from)
}

fn add_room_skill(game: &mut Game<'_>, &[_, skill, ..]: &Arguments) -> Flow<Value> {
    get::known_skill(game, skill).map_or(Ok(()), |skill| game.add_room_skill(skill)).map(Value::from)
}

fn is_in_room(game: &mut Game<'_>, &[_, skill, ..]: &Arguments) -> Flow<Value> {
    Ok(get::known_skill(game, skill).is_some_and(|skill| game.has_arrived(skill)).into())
}

/// Runs a function as the effect of a skill.
fn use_skill(game: &mut Game<'_>, &[player, skill, effect, usage, ..]: &Arguments) -> Flow<Value> {
    let (player, skill, usage) = (game.player_of(player), get::skill(game, skill)?, game.shape(usage)?);
    game.use_skill(player, skill, Some(usage), |game| game.call_function(effect, &[]).map(is_set)).map(Value::from)
}
