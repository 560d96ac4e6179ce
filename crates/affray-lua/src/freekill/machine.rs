//! One Lua state, with the prelude and the packages loaded into it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use affray_core::{DefId, Flow, printable};
use affray_table::data::{LAYOUTS, NIL, Value};
use affray_table::{Catalog, Game, Table};
use mlua::chunk::ChunkMode;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue};
use rust_embed::Embed;

use super::analysis::{self, SkillRef};
use super::bridge::{Bridge, Callee, Native};
use super::files::Library;
use super::{Problem, natives, register};

#[derive(Embed)]
#[folder = "prelude"]
struct Prelude;

/// What every machine of one host is made from.
pub(super) struct Recipe {
    pub library: Mutex<Library>,
    /// The content before any package.
    pub base: Catalog,
    pub with_tests: bool,
}

impl Recipe {
    fn library(&self) -> MutexGuard<'_, Library> {
        self.library.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Machine {
    native: mlua::Table,
    /// The functions of `init.lua`.
    prelude: mlua::Table,
    description: mlua::Table,
    timings: Rc<RefCell<Vec<String>>>,
    pub bridge: Box<Bridge>,
}

impl From<mlua::Error> for Problem {
    fn from(error: mlua::Error) -> Self {
        Self::new(crate::machine::cause(&error))
    }
}

/// The functions that `freeze.lua` and `sandbox.lua` need of a game.
const OWN_NATIVES: [Native; 2] = [
    // `(table, key, value)`. The writes to loaded tables are kept three words each, under a skill that nobody has.
    Native {
        name: "keep_write",
        adopts: true,
        gives_copy: false,
        run: |game, &[table, key, value, ..]| {
            let writes = game.skill_state(DefId::ZONE)?;
            match game.items(writes).chunks(3).position(|write| write[..2] == [table, key]) {
                Some(index) => game.replace(writes, 3 * index + 2, value),
                None => [table, key, value].into_iter().try_for_each(|word| game.push(writes, word))?,
            }
            Ok(NIL)
        },
    },
    Native {
        name: "draw_fraction",
        adopts: false,
        gives_copy: false,
        run: |game, _| Ok(((game.rng().draw() >> 11) as f64 / (1u64 << 53) as f64).into()),
    },
];

impl Machine {
    /// Loads the prelude and the packages. Only the first machine passes on what they print.
    pub fn start(recipe: &Arc<Recipe>, is_first: bool) -> Result<Self, Problem> {
        let (bridge, native) = Bridge::new(natives::all().into_iter().chain(OWN_NATIVES).collect())?;
        let (lua, timings) = (&bridge.lua, Rc::new(RefCell::new(recipe.base.topics.clone())));
        native.set("embedded", register::describe_embedded(lua, &recipe.base)?)?;
        native.set("layouts", layouts(lua, &recipe.base)?)?;
        native.set("timing", timing_numberer(lua, timings.clone())?)?;
        native.set("prelude", lua.create_function(|lua, name: String| compile_prelude(lua, &name))?)?;
        native.set(
            "write",
            lua.create_function(move |_, line: mlua::LuaString| {
                if is_first {
                    eprintln!("{}", printable(&line.to_string_lossy()));
                }
                Ok(())
            })?,
        )?;
        give_files(lua, &native, recipe)?;

        let prelude: mlua::Table = run(&bridge, &native, compile_prelude(lua, "init.lua")?, &native)?;
        let names: Vec<_> = {
            let library = recipe.library();
            library.folders[..library.named].iter().map(|folder| folder.name.clone()).collect()
        };
        let description = run(&bridge, &native, prelude.get("load")?, (names, recipe.with_tests))?;
        Ok(Self { native, prelude, description, timings, bridge })
    }

    /// Adds what the packages define to a catalog, and gives the positions of their generals.
    pub fn register(&self, catalog: &mut Catalog) -> Result<Vec<usize>, Problem> {
        self.timings.borrow().iter().for_each(|name| _ = catalog.timing(name));
        Ok(register::register(catalog, &self.description)?)
    }

    /// Ends loading. From now on a loaded table only changes along with a game.
    pub fn seal(&self, table: &Table) -> Result<(), Problem> {
        let catalog = table.catalog();
        let skills: Vec<_> = catalog.skills[1..].iter().map(|skill| catalog.symbols.text(skill.details.key)).collect();
        run::<()>(&self.bridge, &self.native, self.prelude.get("seal")?, (skills, &self.description))?;
        self.bridge.end_step();
        self.bridge.lua.gc_set_mode(mlua::state::GcMode::Generational(Default::default()));
        Ok(())
    }

    pub fn test_names(&self) -> Result<Vec<String>, Problem> {
        run(&self.bridge, &self.native, self.prelude.get("test_names")?, ())
    }

    pub fn unknown_members(&self, recipe: &Recipe) -> Result<Vec<Problem>, Problem> {
        Ok(analysis::unknown_members(&self.bridge.lua, &self.native, &recipe.library())?)
    }

    /// Makes again the writes to loaded tables that a game has kept.
    pub fn begin_step(&self, game: &mut Game<'_>) -> Flow {
        let writes = game.skill_state(DefId::ZONE)?;
        let writes: Vec<Value> = game.items(writes).into();
        writes
            .chunks(3 * 16)
            .try_for_each(|some| self.bridge.call(game, Callee::Prelude("redo_writes"), some).map(drop))
    }

    pub fn end_step(&self, game: &mut Game<'_>) -> Flow {
        self.bridge.end_step();
        self.bridge.call(game, Callee::Prelude("end_step"), &[]).map(drop)
    }
}

/// Calls a function while there is no game.
fn run<R: FromLuaMulti>(
    bridge: &Bridge,
    native: &mlua::Table,
    function: Function,
    arguments: impl IntoLuaMulti,
) -> Result<R, Problem> {
    let xpcall: Function = match native.get("xpcall")? {
        Some(xpcall) => xpcall,
        None => bridge.lua.globals().get("xpcall")?,
    };
    let (succeeded, results): (bool, MultiValue) =
        xpcall.call((function, native.get::<Function>("locate")?, arguments))?;
    match bridge.take_stop() {
        Some(stop) => Err(stop.into()),
        None if succeeded => Ok(R::from_lua_multi(results, &bridge.lua)?),
        None => Err(Problem::new(format!("not enough memory: packages may use {} MiB", super::MEMORY_LIMIT >> 20))),
    }
}

fn compile_prelude(lua: &Lua, name: &str) -> mlua::Result<Function> {
    let file = Prelude::get(name).ok_or_else(|| mlua::Error::runtime(format!("the prelude has no file {name}")))?;
    lua.load(&*file.data).set_name(format!("=affray/{name}")).set_mode(ChunkMode::Text).into_function()
}

/// Each class of record: its name, and the symbols of its fields by their names.
fn layouts(lua: &Lua, catalog: &Catalog) -> mlua::Result<Vec<mlua::Table>> {
    let describe = |layout: &affray_table::data::Layout| {
        let named = layout.fields.iter().filter(|(name, _)| !name.is_empty());
        let fields = lua.create_table_from(named.map(|&(name, _)| (name, catalog.symbols.get(name).map(|it| it.0))))?;
        fields.raw_set(1, layout.name).map(|()| fields)
    };
    LAYOUTS.iter().map(describe).collect()
}

fn timing_numberer(lua: &Lua, timings: Rc<RefCell<Vec<String>>>) -> mlua::Result<Function> {
    lua.create_function(move |_, name: String| {
        let mut timings = timings.borrow_mut();
        Ok(timings.iter().position(|known| *known == name).unwrap_or_else(|| {
            timings.push(name);
            timings.len() - 1
        }))
    })
}

/// A thread keeps its machines after their host is gone, so they hold the recipe weakly.
fn give_files(lua: &Lua, native: &mlua::Table, recipe: &Arc<Recipe>) -> mlua::Result<()> {
    let with_library = |name: &str, work: fn(&Lua, &mut Library, MultiValue) -> mlua::Result<MultiValue>| {
        let recipe = Arc::downgrade(recipe);
        let function = move |lua: &Lua, arguments| {
            work(
                lua,
                &mut recipe.upgrade().ok_or_else(|| mlua::Error::runtime("the packages are gone"))?.library(),
                arguments,
            )
        };
        native.set(name, lua.create_function(function)?)
    };
    // `(package, path)`: the file's shown path, its package and its text; or nothing and perhaps why.
    with_library("find_file", |lua, library, arguments| {
        let (asker, path): (usize, mlua::LuaString) = FromLuaMulti::from_lua_multi(arguments, lua)?;
        match library.find(asker, &path.to_string_lossy()) {
            Ok(Some(file)) => (&*file.path, file.package, &*file.text).into_lua_multi(lua),
            other => (mlua::Nil, other.err()).into_lua_multi(lua),
        }
    })?;
    with_library("list_folder", |lua, library, arguments| {
        let (asker, path): (usize, mlua::LuaString) = FromLuaMulti::from_lua_multi(arguments, lua)?;
        library.list(asker, &path.to_string_lossy()).into_lua_multi(lua)
    })?;
    // `(path)`: the lines at which functions assign the file's own locals, by those names.
    with_library("reassigned_upvalues", |lua, library, arguments| {
        let file = library.files.get(&String::from_lua_multi(arguments, lua)?);
        lua.create_table_from(file.iter().flat_map(|file| file.analysis().reassigned_upvalues()).cloned())?
            .into_lua_multi(lua)
    })?;
    with_library("prove_guard", |lua, library, arguments| {
        let (path, first, last, player, target, is_addend): (String, _, _, _, _, bool) =
            FromLuaMulti::from_lua_multi(arguments, lua)?;
        let Some(file) = library.files.get(&path) else { return false.into_lua_multi(lua) };
        let proof = match is_addend {
            true => file.analysis().addend_guard(first, last, player),
            false => file.analysis().guard(first, last, player, target),
        };
        match proof.skill {
            None => proof.is_target.into_lua_multi(lua),
            Some(SkillRef::Own) => (proof.is_target, true).into_lua_multi(lua),
            Some(SkillRef::Named(name)) => (proof.is_target, name).into_lua_multi(lua),
            Some(SkillRef::Upvalue { name, is_dot_name }) => {
                (proof.is_target, mlua::Nil, name, is_dot_name).into_lua_multi(lua)
            }
        }
    })
}
