//! An object's own entries, whatever its members say.

use affray_core::Flow;
use affray_table::Game;
use affray_table::data::Value;

use super::Arguments;

natives! {
    lends: read;
    adopts: put;
}

fn read(game: &mut Game<'_>, &[object, key, ..]: &Arguments) -> Flow<Value> {
    Ok(game.read(object, key))
}

fn put(game: &mut Game<'_>, &[object, key, value, ..]: &Arguments) -> Flow<Value> {
    game.put(object, key, value).map(Value::from)
}
