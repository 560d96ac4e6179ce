//! `eve.Combat()`: a Lua function for every method of the call surface.

use std::rc::Rc;

use affray_arena::script::{Argument, CLASSES, Host, Method, Module, Object, Reply, Success, Value};
use affray_arena::{Error, ErrorKind};
use mlua::{AnyUserData, Function, IntoLua, Lua, LuaString, Table, UserDataFields, UserDataRef, Variadic};
use smallvec::SmallVec;

use crate::arguments::{Given, to_argument};
use crate::memory::Memory;
use crate::pack::{HeldList, Packer};

/// What every method needs.
struct Bridge {
    packer: Packer,
    memory: Memory,
    /// Calls a function, protected, with packed arguments.
    call_packed: Function,
}

/// Forms tell the Lua side what was packed. Besides these two, there are those of [`form_of`].
const WHOLE: usize = 0;
const FAILURE: usize = 1;

/// Results without a value, and then those with one, by code.
fn form_of(success: Success, has_value: bool) -> usize {
    FAILURE + 1 + success as usize + usize::from(has_value) * Success::ALL.len()
}

/// Sets the global `eve`.
pub fn install(lua: &Lua, module: Module, memory_limit: usize) -> mlua::Result<()> {
    let lazy: Table = lua.load(include_str!("lazy.lua")).set_name("=affray").eval()?;
    let meter = module.meter().clone();
    let bridge = Rc::new(Bridge {
        packer: Packer::new(lazy.get("define_builder")?, meter.clone()),
        memory: Memory::new(lua, meter, memory_limit)?,
        call_packed: lazy.get("call_packed")?,
    });

    let index: Function = lazy.get("index_object")?;
    lua.register_userdata_type::<Object>(|registry| {
        registry.add_meta_field("__index", index);
        registry.add_meta_field("__name", "eve.Object");
    })?;
    let reader = bridge.clone();
    let pack_items = move |lua: &Lua, (held, start, end): (UserDataRef<HeldList>, usize, usize)| {
        reader.packer.pack_each(lua, start..end, |index, visitor| held.list.visit_item(index, visitor))
    };
    lazy.set("pack_items", lua.create_function(pack_items)?)?;

    let define_form: Function = lazy.get("define_form")?;
    for (success, has_value) in Success::ALL.into_iter().flat_map(|success| [(success, false), (success, true)]) {
        let outline = Reply::Done(success, has_value.then(|| Box::new(()) as Box<dyn Value>));
        define_form.call::<()>((form_of(success, has_value), bridge.packer.pack(lua, &outline)?.0))?;
    }

    let define_method: Function = lazy.get("define_method")?;
    for (number, class) in CLASSES.iter().enumerate() {
        for method in class.methods() {
            let bridge = bridge.clone();
            let native = lua.create_function(move |lua, (this, given)| bridge.call(lua, method, this, given))?;
            define_method.call::<()>((number, method.name, native))?;
        }
    }
    lazy.get::<Function>("publish")?.call(bridge.packer.pack(lua, &Object::Module(Rc::new(module)))?)
}

impl Bridge {
    /// Gives a form, and the two arguments of the Lua function that presents that form.
    fn call(
        &self,
        lua: &Lua,
        method: &Method,
        this: mlua::Value,
        given: Variadic<Given>,
    ) -> mlua::Result<(usize, Option<LuaString>, mlua::Value)> {
        self.memory.make_room(lua)?;
        let Some((this, object)) = this.as_userdata().and_then(|this| Some((this, this.borrow::<Object>().ok()?)))
        else {
            return Err(mlua::Error::runtime(format!("call `{0}` with a colon, as in `object:{0}(...)`", method.name)));
        };
        // Lua's functions ignore extra arguments, such as the count that `gsub` adds.
        let given = &given[..given.len().min(method.parameters.len())];
        let arguments: SmallVec<[Argument; 10]> = given.iter().map(Given::argument).collect();
        let reply = method.call(&object, &arguments, &mut Call { lua, bridge: self, this, given });
        let (form, value): (_, &dyn Value) = match &reply {
            Reply::Done(success, None) => return Ok((form_of(*success, false), None, mlua::Nil)),
            Reply::Done(success, Some(value)) => (form_of(*success, true), &**value),
            Reply::Failed(error) if method.is_plain => {
                return Err(mlua::Error::runtime(format!("{}: {}", method.name, error.message())));
            }
            Reply::Failed(_) => {
                return Ok((FAILURE, Some(self.packer.pack(lua, &reply)?.0), reply.code().into_lua(lua)?));
            }
            whole => (WHOLE, whole),
        };
        let (packed, held) = self.packer.pack(lua, value)?;
        Ok((form, Some(packed), held.into_lua(lua)?))
    }
}

/// A call that is under way.
struct Call<'a> {
    lua: &'a Lua,
    bridge: &'a Bridge,
    this: &'a AnyUserData,
    given: &'a [Given],
}

impl Host for Call<'_> {
    // As a user value, the function is traced with its runtime. A reference from Rust would be a root, and a function
    // that mentions its own runtime would keep both alive for ever.
    fn keep_function(&mut self) -> affray_arena::Result<()> {
        let function = self.given.iter().find_map(|given| match given {
            Given::Other(value) => value.as_function(),
            Given::Text(_) => None,
        });
        self.this.set_user_value(function).map_err(|error| Error::new(ErrorKind::Failed, "provider", error.to_string()))
    }

    fn call_function(&mut self, arguments: &[&dyn Value]) -> Result<[Argument<'static>; 2], String> {
        let call = || -> mlua::Result<(bool, mlua::Value, mlua::Value)> {
            let (packed, held) = self
                .bridge
                .packer
                .pack_each(self.lua, 0..arguments.len(), |index, visitor| arguments[index].visit(visitor))?;
            self.bridge.call_packed.call((self.this.user_value::<mlua::Value>()?, packed, held))
        };
        match call().map_err(|error| error.to_string())? {
            (true, first, second) => Ok([first, second].each_ref().map(to_argument)),
            (false, raised, _) => Err(crate::machine::describe(&raised)),
        }
    }
}
