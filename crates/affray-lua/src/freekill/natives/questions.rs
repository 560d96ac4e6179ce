//! The engine's questions. The simple ones take `(player, reason, prompt, is_optional, options, min, max)`.

use affray_core::Flow;
use affray_table::data::{Effect, NIL, Player, Record, Request, Value, is_set};
use affray_table::{Asking, Game};

use super::Arguments;
use super::arguments::{self as get, listed};

natives! {
    lends: is_rehearsal, reply, confirm, ask_for_skill, ask_to_use, ask_to_respond, ask_for_nullification, chooser;
    copies: choose_options, choose_players, choose_cards, choose_targets;
}

fn asked(game: &Game<'_>, &[player, reason, prompt, is_optional, ..]: &Arguments) -> Flow<(Player, Asking)> {
    let asking = Asking { reason: get::text(reason), prompt: get::text(prompt), is_optional: is_set(is_optional) };
    Ok((get::player(game, player)?, asking))
}

fn is_rehearsal(game: &mut Game<'_>, _: &Arguments) -> Flow<Value> {
    Ok(game.is_rehearsal().into())
}

/// In a rehearsal, takes a player's next reply.
fn reply(game: &mut Game<'_>, &[player, ..]: &Arguments) -> Flow<Value> {
    Ok(game.reply(get::player(game, player)?).into())
}

fn chooser(game: &mut Game<'_>, _: &Arguments) -> Flow<Value> {
    Ok(game.chooser().into())
}

fn confirm(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    let (player, asking) = asked(game, arguments)?;
    game.confirm(player, asking).map(Value::from)
}

/// Defines natives that ask for several of the options that `$read` finds.
macro_rules! choices {
    ($($choose:ident: $read:expr;)*) => {$(
        fn $choose(game: &mut Game<'_>, arguments @ &[_, _, _, _, options, min, max, ..]: &Arguments) -> Flow<Value> {
            let ((player, asking), options) = (asked(game, arguments)?, $read(game, options)?);
            let chosen = game.$choose(player, asking, &options, get::count(min), get::count(max))?;
            listed(game, chosen)
        }
    )*};
}

choices! {
    choose_options: |game, options| get::items(game, options).map(<[Value]>::to_vec);
    choose_players: get::players;
    choose_cards: get::ids;
}

/// The targets for a card, or nothing if the picks came to a dead end.
fn choose_targets(game: &mut Game<'_>, arguments @ &[_, _, _, _, card, terms, ..]: &Arguments) -> Flow<Value> {
    let (player, asking) = asked(game, arguments)?;
    let targets = game.choose_targets(player, asking, get::card(game, card)?, terms)?;
    targets.map_or(Ok(NIL), |targets| listed(game, targets))
}

fn ask_for_skill(game: &mut Game<'_>, arguments @ &[_, _, _, _, skill, terms, ..]: &Arguments) -> Flow<Value> {
    let (player, asking) = asked(game, arguments)?;
    game.ask_for_skill(player, get::skill(game, skill)?, asking, terms).map(Value::from)
}

fn request(game: &mut Game<'_>, arguments: &Arguments) -> Flow<(Request, bool)> {
    let ((player, asking), &[_, _, prompt, _, pattern, terms, effect, ..]) = (asked(game, arguments)?, arguments);
    let request = game.new_request(player, asking.reason, get::name(pattern)?, terms, Effect::of(effect));
    game.set(request.prompt().raw(), prompt.as_text());
    Ok((request, asking.is_optional))
}

fn ask_to_use(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    let (request, is_optional) = request(game, arguments)?;
    game.ask_to_use(request, is_optional).map(Value::from)
}

fn ask_to_respond(game: &mut Game<'_>, arguments: &Arguments) -> Flow<Value> {
    let (request, is_optional) = request(game, arguments)?;
    game.ask_to_respond(request, is_optional).map(Value::from)
}

fn ask_for_nullification(game: &mut Game<'_>, &[players, effect, ..]: &Arguments) -> Flow<Value> {
    let effect = game.shape(effect)?;
    game.ask_for_nullification(&get::players(game, players)?, effect).map(Value::from)
}
