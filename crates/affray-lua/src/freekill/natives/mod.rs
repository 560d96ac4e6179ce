//! The functions of the rules that Lua can call.

pub(super) fn all() -> Vec<super::Native> {
    Vec::new()
}
