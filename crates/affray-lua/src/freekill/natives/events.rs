//! Timings, the stack of events, their history, and cues.

use affray_core::{Flow, Note, fail};
use affray_table::data::{Event, NIL, ROOM, Record, Stored, Value, is_set};
use affray_table::{EventKind, Game, Topic};

use super::Arguments;
use super::arguments::{self as get, number_or};

natives! {
    lends: is_heard, current_event, last_event_id, find_parent, history, history_up_to, add_cleaner, shut_down, is_tracing,
        cue;
    adopts: raise, perform;
}

/// The kinds of event that the prelude and packages number for themselves.
const OWN_KINDS: std::ops::RangeInclusive<i32> = 32..=255;

pub(super) fn topic(game: &Game<'_>, value: Value) -> Flow<Topic> {
    match value.as_number().map(|_| get::count(value)).filter(|&index| index < game.rules.catalog().topics.len()) {
        Some(index) => Ok(Topic(index as u16)),
        None => fail("expected a timing"),
    }
}

fn event(value: Value) -> Flow<Event> {
    Event::of(value).map_or_else(|| fail("expected an event"), Ok)
}

fn is_heard(game: &mut Game<'_>, &[timing, ..]: &Arguments) -> Flow<Value> {
    Ok(game.is_heard(topic(game, timing)?).into())
}

/// Says whether the timing was cut short.
fn raise(game: &mut Game<'_>, &[timing, target, data, is_refresh_only, ..]: &Arguments) -> Flow<Value> {
    let ending = game.raise_as(topic(game, timing)?, game.player_of(target), data, is_set(is_refresh_only))?;
    Ok(ending.is_broken().into())
}

/// Runs two functions as the main part of an event and its clean-up, and gives the event.
fn perform(game: &mut Game<'_>, &[kind, data, main, clear, ..]: &Arguments) -> Flow<Value> {
    if !OWN_KINDS.contains(&i32::read(kind)) {
        return fail("this is no kind of event that a package can run");
    }
    let mut performed = NIL;
    let run = |game: &mut Game<'_>, function: Value, event: Event| match function {
        NIL => Ok(()),
        _ => game.call_function(function, &[event.into()]).map(drop),
    };
    let begin = |game: &mut Game<'_>, event: Event| {
        performed = event.into();
        run(game, main, event).map(|()| true)
    };
    game.perform(EventKind::read(kind), data, begin, |game, event| run(game, clear, event))?;
    Ok(performed)
}

fn current_event(game: &mut Game<'_>, _: &Arguments) -> Flow<Value> {
    Ok(game.event().into())
}

fn last_event_id(game: &mut Game<'_>, _: &Arguments) -> Flow<Value> {
    Ok(game.last_event_id().into())
}

/// The nearest event of a kind around one, or around the current one.
fn find_parent(game: &mut Game<'_>, &[start, kind, includes_start, depth, ..]: &Arguments) -> Flow<Value> {
    let start = if start == NIL { game.event() } else { event(start)? };
    let reach = number_or(depth, i32::MAX).max(0) as usize + 1;
    let mut around = game.lineage(start).take(reach).skip(usize::from(!is_set(includes_start)));
    Ok(around.find(|event| game.get(event.kind()) == EventKind::read(kind)).into())
}

/// The list of the events of a kind, oldest first, if there has been one.
fn history(game: &mut Game<'_>, &[kind, ..]: &Arguments) -> Flow<Value> {
    Ok(game.items_in(ROOM.history()).get(get::count(kind)).copied().into())
}

/// How many events of a kind have an id of at most this.
fn history_up_to(game: &mut Game<'_>, &[kind, id, ..]: &Arguments) -> Flow<Value> {
    let is_early = |&event: &Value| Event::of(event).is_some_and(|event| game.get(event.id()) <= i32::read(id));
    Ok(game.history(EventKind::read(kind)).partition_point(is_early).into())
}

fn add_cleaner(game: &mut Game<'_>, &[target, function, is_late, ..]: &Arguments) -> Flow<Value> {
    game.add_cleaner(event(target)?, function, is_set(is_late)).map(Value::from)
}

fn shut_down(game: &mut Game<'_>, &[target, ..]: &Arguments) -> Flow<Value> {
    game.shut_down(event(target)?).map(Value::from)
}

fn is_tracing(game: &mut Game<'_>, _: &Arguments) -> Flow<Value> {
    Ok(game.trace().is_on().into())
}

/// Notes a cue whose arguments are text, numbers or players. Others are left out.
fn cue(game: &mut Game<'_>, &[name, ref rest @ ..]: &Arguments) -> Flow<Value> {
    let word = |&value: &Value| match affray_table::data::Player::of(value) {
        Some(player) => Some(player.seat().to_string()),
        None => value.as_text().map(|text| game.text(text).into()).or_else(|| Some(value.as_number()?.to_string())),
    };
    let (name, arguments) = (game.text(get::name(name)?).into(), rest.iter().filter_map(word).collect());
    game.trace().note(|| Note::Cue { name, arguments });
    Ok(NIL)
}
