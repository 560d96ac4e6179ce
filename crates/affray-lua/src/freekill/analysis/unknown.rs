//! Compares the names that packages use with those that a loaded machine has.

use std::collections::BTreeSet;

use affray_core::{Location, closest};
use mlua::{Function, Lua, Table, Value};
use rustc_hash::FxHashSet;

use super::names::{DefinedNames, Member, MemberUse, Receiver};
use crate::freekill::Problem;
use crate::freekill::files::Library;

/// FreeKill sets these on a client or while it asks a question, and packages test for them.
const OCCASIONAL_GLOBALS: [&str; 3] = ["Self", "ClientInstance", "RoomInstance"];

type NameSet = BTreeSet<String>;

/// Every use, in the files of the named packages, of a name that neither the API nor any loaded file defines.
pub(in crate::freekill) fn unknown_members(lua: &Lua, native: &Table, library: &Library) -> mlua::Result<Vec<Problem>> {
    let mut files: Vec<_> = library.files.values().collect();
    files.sort_by_key(|file| (file.package, &file.path));
    let api = Api::of(lua, native, files.iter().map(|file| file.analysis().defined_names()).collect())?;
    let mut problems = Vec::new();
    for file in files.iter().filter(|file| file.package < library.named) {
        for used in file.analysis().member_uses() {
            let location = || Some(Location { path: file.path.clone(), line: used.line, column: used.column });
            problems.extend(api.complaint(used)?.map(|message| Problem { location: location(), message }));
        }
    }
    Ok(problems)
}

struct Api<'a> {
    globals: Table,
    is_proxy: Function,
    room_members: NameSet,
    player_members: NameSet,
    /// Those of every class and object.
    methods: NameSet,
    defined: Vec<&'a DefinedNames>,
}

impl<'a> Api<'a> {
    fn of(lua: &Lua, native: &Table, defined: Vec<&'a DefinedNames>) -> mlua::Result<Self> {
        let members: Function = native.get("members")?;
        let layers = |class: &str| -> mlua::Result<[Table; 2]> {
            Ok([members.call((class, false))?, members.call((class, true))?])
        };
        let mut roots = vec![lua.globals(), native.get("card_kinds")?];
        for layout in native.get::<Vec<Table>>("layouts")? {
            roots.extend(layers(&layout.get::<String>(1)?)?);
        }
        Ok(Self {
            globals: lua.globals(),
            is_proxy: native.get("is_proxy")?,
            room_members: layers("Room")?.iter().flat_map(keys).collect(),
            player_members: layers("Player")?.iter().flat_map(keys).collect(),
            methods: function_names(roots),
            defined,
        })
    }

    fn complaint(&self, used: &MemberUse) -> mlua::Result<Option<String>> {
        let name = used.name.as_str();
        let complain = |what: String, known: &NameSet| match closest(name, known.iter().map(String::as_str)) {
            Some(likely) => Some(format!("{what}; did you mean `{likely}`?")),
            None => Some(what),
        };
        Ok(match &used.member {
            Member::Global if self.is_packages_global(name) || has(&self.globals, name) => None,
            Member::Global if OCCASIONAL_GLOBALS.contains(&name) => None,
            Member::Global => complain(format!("there is no global `{name}`"), &keys(&self.globals)),
            _ if self.defined.iter().any(|file| file.members.contains(name)) => None,
            // Looking into a package's own table could run its code.
            Member::OfGlobal(global) if self.is_packages_global(global) => None,
            Member::OfGlobal(global) => match self.globals.get(global.as_str()) {
                Ok(Value::Table(owner)) if !self.is_proxy.call::<bool>(&owner)? && !has(&owner, name) => {
                    complain(format!("`{global}` has no member `{name}`"), &keys(&owner))
                }
                _ => None,
            },
            Member::Method(receiver) => {
                let (whose, known) = match receiver {
                    Receiver::Room => ("a room has", &self.room_members),
                    Receiver::Player => ("a player has", &self.player_members),
                    Receiver::Unknown if self.defined.iter().any(|file| file.keys.contains(name)) => return Ok(None),
                    Receiver::Unknown => ("there is", &self.methods),
                };
                if known.contains(name) { None } else { complain(format!("{whose} no method `{name}`"), known) }
            }
        })
    }

    fn is_packages_global(&self, name: &str) -> bool {
        self.defined.iter().any(|file| file.globals.contains(name))
    }
}

fn has(table: &Table, key: &str) -> bool {
    table.get::<Value>(key).is_ok_and(|value| !value.is_nil())
}

fn entries(table: &Table) -> impl Iterator<Item = (Option<String>, Value)> {
    let entries = table.pairs::<Value, Value>().flatten();
    entries.map(|(key, value)| (key.as_string().map(|name| name.to_string_lossy()), value))
}

/// The names in a table, in its class, and in the tables that it falls back on.
fn keys(table: &Table) -> NameSet {
    let (mut names, mut seen, mut pending) = (NameSet::new(), FxHashSet::default(), vec![table.clone()]);
    while let Some(table) = pending.pop() {
        if seen.insert(table.to_pointer()) {
            names.extend(entries(&table).filter_map(|(name, _)| name).filter(|name| !name.starts_with("__")));
            pending.extend(table.metatable().and_then(|metatable| metatable.raw_get("__index").ok()));
            pending.extend(["__instanceDict", "static"].into_iter().filter_map(|key| table.raw_get(key).ok()));
        }
    }
    names
}

/// The names under which any table that can be reached from these holds a function.
fn function_names(mut pending: Vec<Table>) -> NameSet {
    let (mut names, mut seen) = (NameSet::new(), FxHashSet::default());
    while let Some(table) = pending.pop() {
        if !seen.insert(table.to_pointer()) {
            continue;
        }
        pending.extend(table.metatable());
        for (name, value) in entries(&table) {
            match value {
                Value::Function(_) => names.extend(name),
                Value::Table(inner) if !seen.contains(&inner.to_pointer()) => pending.push(inner),
                _ => {}
            }
        }
    }
    names
}
