//! Parsing text of any shape without running out of stack.

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use full_moon::LuaVersion;
use mlua::chunk::ChunkMode;
use mlua::{Lua, LuaOptions, StdLib};

use super::lower::lower;
use super::tree::Tree;

/// Longer files are not analysed, since the parser needs hundreds of bytes for each of theirs.
const LONGEST_TEXT: usize = 2 << 20;
/// Enough for the 200 levels of nesting that Lua accepts. Only the pages that are touched cost anything.
const STACK: usize = 32 << 20;
/// Lua accepts `1+1+...` of any length, which the parser makes into a tree as deep, and drops recursively.
const STACK_PER_BYTE: usize = 128;

/// Gives `inspect` the tree of `text`, if it has one.
pub(super) fn with_tree<T>(text: &str, inspect: impl FnOnce(&Tree<'_>) -> T) -> Option<T> {
    let text = with_plain_newlines(text.strip_prefix('\u{feff}').unwrap_or(text));
    if text.len() > LONGEST_TEXT {
        return None;
    }
    stacker::grow(STACK + STACK_PER_BYTE * text.len(), || {
        // The parser has no limit on nesting, so it only sees what is within Lua's.
        compile(&text).ok()?;
        let parse = || full_moon::parse_fallible(&text, LuaVersion::lua54()).into_result().ok();
        let ast = catch_unwind(AssertUnwindSafe(parse)).ok()??;
        Some(inspect(&lower(ast.nodes())?))
    })
}

fn compile(text: &str) -> mlua::Result<()> {
    thread_local!(static COMPILER: mlua::Result<Lua> = Lua::new_with(StdLib::NONE, LuaOptions::new()));
    COMPILER.with(|lua| lua.clone()?.load(text).set_mode(ChunkMode::Text).into_function().map(drop))
}

/// To Lua, each of `\n`, `\r`, `\r\n` and `\n\r` is one line break.
fn with_plain_newlines(text: &str) -> Cow<'_, str> {
    if !text.contains('\r') {
        return text.into();
    }
    let (mut plain, mut characters) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(character) = characters.next() {
        let is_break = |character| matches!(character, '\r' | '\n');
        if is_break(character) {
            characters.next_if(|&next| is_break(next) && next != character);
            plain.push('\n');
        } else {
            plain.push(character);
        }
    }
    plain.into()
}
