//! The members of the API that packages use and the machine lacks.

use crate::freekill::Problem;
use crate::freekill::files::Library;

pub(in crate::freekill) fn unknown_members(_: &mlua::Lua, _native: &mlua::Table, _: &Library) -> mlua::Result<Vec<Problem>> {
    Err(mlua::Error::runtime("the search for unknown members is not written yet"))
}
