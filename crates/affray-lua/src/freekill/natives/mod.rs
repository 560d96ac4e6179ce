//! What the prelude can ask of a game. Each function becomes `native.<name>`, and many serve as methods as they are.

/// Lists functions as natives, with one way of passing tables: `lends` copies those among the arguments, `adopts` takes
/// them into the game, and `copies` is like `lends` but gives its list as a plain table.
macro_rules! natives {
    ($($way:ident: $($function:ident),+;)+) => {
        pub(super) fn all() -> Vec<super::Native> {
            vec![$($(super::Native {
                name: stringify!($function),
                adopts: stringify!($way) == "adopts",
                gives_copy: stringify!($way) == "copies",
                run: $function,
            },)+)+]
        }
    };
}

mod arguments;
mod cards;
mod events;
mod flows;
mod legality;
mod marks;
mod moves;
mod objects;
mod players;
mod questions;
mod skills;

use affray_table::data::Value;

use super::Native;

/// What Lua passed. Arguments that it left out are nothing.
type Arguments = [Value; 10];

pub(super) fn all() -> Vec<Native> {
    let topics = [
        cards::all,
        events::all,
        flows::all,
        legality::all,
        marks::all,
        moves::all,
        objects::all,
        players::all,
        questions::all,
        skills::all,
    ];
    topics.into_iter().flat_map(|all| all()).collect()
}
