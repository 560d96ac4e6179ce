//! Content, as the prelude describes it.

use affray_table::Catalog;

pub(super) fn describe_embedded(lua: &mlua::Lua, _: &Catalog) -> mlua::Result<mlua::Table> {
    lua.create_table()
}

/// Gives the positions of the generals that the packages define.
pub(super) fn register(_: &mut Catalog, _: &mlua::Table) -> mlua::Result<Vec<usize>> {
    Ok(Vec::new())
}
