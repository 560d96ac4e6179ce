//! GamingTS as a provider sees it, through a toy provider that knows no game.

mod bad_input;
mod diagnostics;
mod meaning;
mod modules;
mod syntax;
mod toy;
