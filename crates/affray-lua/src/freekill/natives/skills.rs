//! What the methods of skill objects ask of the rules, and the code of embedded skills.

use affray_core::{Flow, fail};
use affray_table::data::{Effect, NIL, Raising, Record, SkillUse, Stored, Use, Value, is_set};
use affray_table::{Asking, Callback, Game, Role, Scope, Sort, symbol};

use super::Arguments;
use super::arguments as get;

natives! {
    lends: is_skill_in_force, card_use_limit, is_card_within_times, is_card_within_reach, sum_skill_modifiers,
        has_fixed_target, interaction_of, set_interaction, card_skill_allows;
    adopts: new_raising, pay_and_use, run_listener_part, call_skill_callback;
}

fn is_skill_in_force(game: &mut Game<'_>, &[skill, player, ..]: &Arguments) -> Flow<Value> {
    game.is_in_force(get::player(game, player)?, get::skill(game, skill)?).map(Value::from)
}

fn card_use_limit(game: &mut Game<'_>, &[skill, player, scope, card, to, ..]: &Arguments) -> Flow<Value> {
    let (skill, player, card) = (get::skill(game, skill)?, get::player(game, player)?, get::card(game, card)?);
    game.use_limit(player, skill, Scope::read(scope), Some(card), game.player_of(to)).map(Value::from)
}

fn is_card_within_times(game: &mut Game<'_>, &[skill, player, scope, card, to, ..]: &Arguments) -> Flow<Value> {
    let (skill, player, card) = (get::skill(game, skill)?, get::player(game, player)?, get::card(game, card)?);
    game.is_within_times(player, skill, Scope::read(scope), card, game.player_of(to)).map(Value::from)
}

fn is_card_within_reach(game: &mut Game<'_>, &[skill, player, is_attack, card, to, ..]: &Arguments) -> Flow<Value> {
    let (skill, player, card) = (get::skill(game, skill)?, get::player(game, player)?, get::card(game, card)?);
    game.is_within_reach(player, skill, is_set(is_attack), card, get::player(game, to)?).map(Value::from)
}

fn sum_skill_modifiers(game: &mut Game<'_>, &[topic, ref arguments @ ..]: &Arguments) -> Flow<Value> {
    game.sum_modifiers(super::events::topic(game, topic)?, &arguments[..4], &[]).map(Value::from)
}

fn has_fixed_target(game: &mut Game<'_>, &[player, card, terms, ..]: &Arguments) -> Flow<Value> {
    let open = game.open_fixed_targets(&mut game.attempt(get::player(game, player)?, get::card(game, card)?, terms))?;
    Ok(open.is_some_and(|open| !open.is_empty()).into())
}

fn interaction_of(game: &mut Game<'_>, &[skill, ..]: &Arguments) -> Flow<Value> {
    let state = game.skill_state(get::skill(game, skill)?)?;
    Ok(game.lookup(state, symbol::INTERACTION_DATA))
}

fn set_interaction(game: &mut Game<'_>, &[skill, picked, ..]: &Arguments) -> Flow<Value> {
    let state = game.skill_state(get::skill(game, skill)?)?;
    game.assign(state, symbol::INTERACTION_DATA, picked).map(|()| NIL)
}

/// Packages also run a skill's parts outside any timing, with nothing or the like for the raising. A legacy skill
/// gives its timing's topic.
fn raising(game: &mut Game<'_>, event: Value, target: Value, data: Value) -> Raising {
    Raising::of(event).unwrap_or_else(|| {
        let (raising, target) = (game.create::<Raising>(), game.player_of(target));
        game.set(raising.topic(), i32::read(event));
        game.set(raising.target(), target);
        game.set(raising.data(), data);
        raising
    })
}

fn new_raising(game: &mut Game<'_>, &[topic, target, data, ..]: &Arguments) -> Flow<Value> {
    Ok(raising(game, topic, target, data).into())
}

fn pay_and_use(game: &mut Game<'_>, &[skill, event, target, player, data, ..]: &Arguments) -> Flow<Value> {
    let raising = raising(game, event, target, data);
    game.do_cost(get::skill(game, skill)?, raising, target, get::player(game, player)?, data).map(Value::from)
}

/// Runs the `condition`, `cost` or `effect` of the listener that a skill has at a raising's timing, or of its first.
fn run_listener_part(game: &mut Game<'_>, &[skill, part, event, target, player, data, ..]: &Arguments) -> Flow<Value> {
    let (skill, raising, rules) = (get::skill(game, skill)?, raising(game, event, target, data), game.rules);
    let hooks = rules.definition(skill).triggers.iter().map(|each| &each.hook).filter(|hook| hook.role == Role::Use);
    let Some(hook) = hooks.min_by_key(|hook| hook.topic != game.timing(raising)) else { return Ok(NIL) };
    let who = get::player(game, player)?;
    let code = match game.text(get::name(part)?) {
        "cost" if !hook.cost.is_some() => {
            return game.confirm(who, Asking::by(rules.skill(skill).key)).map(Value::from);
        }
        "cost" => hook.cost,
        "effect" => hook.effect,
        _ => {
            let is_owner = hook.guard.owner_of.map_or(Ok(true), |owned| game.has_skill(who, owned))?;
            let is_concerned = is_owner && (!hook.guard.is_target || target == player);
            if !is_concerned || !hook.condition.is_some() {
                return Ok(is_concerned.into());
            }
            hook.condition
        }
    };
    game.call(code, skill, &[raising.into(), target, player, data])
}

fn call_skill_callback(game: &mut Game<'_>, &[skill, name, ref rest @ ..]: &Arguments) -> Flow<Value> {
    let (skill, name, mut rest) = (get::skill(game, skill)?, game.text(get::name(name)?), *rest);
    let Ok(callback) = name.parse() else {
        return fail("there is no such callback");
    };
    // A package may pass a table of its own where the skill expects a record.
    rest[0] = match callback {
        Callback::OnUse if game.rules.skill(skill).sort == Sort::Active => game.shape::<SkillUse>(rest[0])?.into(),
        Callback::OnUse | Callback::OnAction => game.shape::<Use>(rest[0])?.into(),
        Callback::AboutToEffect | Callback::OnEffect | Callback::OnNullified => game.shape::<Effect>(rest[0])?.into(),
        _ => rest[0],
    };
    game.call_back(skill, callback, &rest).map(Value::from)
}

fn card_skill_allows(game: &mut Game<'_>, &[skill, player, card, terms, ..]: &Arguments) -> Flow<Value> {
    let (skill, player, card) = (get::skill(game, skill)?, get::player(game, player)?, get::card(game, card)?);
    game.skill_allows(&mut game.attempt_by(skill, player, card, terms)).map(Value::from)
}
