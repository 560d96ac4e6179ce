//! Handing values to Lua in one piece.
//!
//! Every step across the Lua API is a protected call, so building tables from Rust is slow. A value's leaves go into
//! one string instead. Its shape picks a builder, a generated Lua function that unpacks the leaves into one table
//! constructor, and that runs only if the script reads the value.
//!
//! The string is a builder's number, then its leaves, for each value in turn, and then the number 0.

use std::cell::{Cell, RefCell};
use std::fmt::Write;

use affray_arena::script::{Charge, List, Meter, Object, Value, Visitor};
use mlua::{Function, Lua, LuaString, Table};
use rustc_hash::FxHashMap;

/// A packed string, and the userdata that it mentions by position.
pub type Packed = (LuaString, Option<Table>);

/// The userdata behind a list that has not been read yet.
pub struct HeldList {
    pub list: List,
    _charge: Charge,
}

pub struct Packer {
    /// Compiles a builder's source under its number.
    define_builder: Function,
    builders: RefCell<FxHashMap<Box<[usize]>, u32>>,
    last_builder: Cell<u32>,
    /// Taken while in use, as any allocation can run a finalizer that calls in again.
    spare: Cell<Leaves>,
    meter: Meter,
}

impl Packer {
    pub fn new(define_builder: Function, meter: Meter) -> Self {
        Self { define_builder, builders: RefCell::default(), last_builder: Cell::new(0), spare: Cell::default(), meter }
    }

    pub fn pack(&self, lua: &Lua, value: &dyn Value) -> mlua::Result<Packed> {
        self.pack_each(lua, 0..1, |_, visitor| value.visit(visitor))
    }

    pub fn pack_each(
        &self,
        lua: &Lua,
        indices: std::ops::Range<usize>,
        visit: impl Fn(usize, &mut dyn Visitor),
    ) -> mlua::Result<Packed> {
        let mut leaves = self.spare.take();
        leaves.bytes.clear();
        for index in indices {
            let start = leaves.bytes.len();
            leaves.bytes.extend(0u32.to_le_bytes());
            leaves.shape.clear();
            visit(index, &mut leaves);
            let known = self.builders.borrow().get(&*leaves.shape).copied();
            let builder = known.map_or_else(|| self.define(&leaves.shape, |source| visit(index, source)), Ok)?;
            leaves.bytes[start..][..size_of::<u32>()].copy_from_slice(&builder.to_le_bytes());
        }
        leaves.bytes.extend(0u32.to_le_bytes());
        let packed = (lua.create_string(&leaves.bytes)?, self.userdata(lua, &mut leaves.held)?);
        self.spare.set(leaves);
        Ok(packed)
    }

    fn userdata(&self, lua: &Lua, held: &mut Vec<Held>) -> mlua::Result<Option<Table>> {
        if held.is_empty() {
            return Ok(None);
        }
        let table = lua.create_table_with_capacity(held.len(), 0)?;
        for item in held.drain(..) {
            table.raw_push(match item {
                Held::List(list) => {
                    lua.create_any_userdata(HeldList { _charge: self.meter.charge(list.bytes()), list })
                }
                Held::Object(object) => lua.create_any_userdata(object),
            }?)?;
        }
        Ok(Some(table))
    }

    #[cold]
    fn define(&self, shape: &[usize], visit: impl FnOnce(&mut dyn Visitor)) -> mlua::Result<u32> {
        let mut source = Source::default();
        visit(&mut source);
        let number = self.last_builder.get() + 1;
        self.last_builder.set(number);
        self.define_builder.call::<()>((number, source.finish()))?;
        self.builders.borrow_mut().insert(shape.into(), number);
        Ok(number)
    }
}

enum Held {
    List(List),
    Object(Object),
}

/// The parts of a shape. One that has children is followed by what says how many.
enum Part {
    Nothing,
    True,
    False,
    Integer,
    Number,
    Text,
    Record,
    ShortList,
    List,
    Object,
}

/// Takes a value apart into its shape and its leaves.
#[derive(Default)]
struct Leaves {
    shape: Vec<usize>,
    bytes: Vec<u8>,
    held: Vec<Held>,
}

impl Leaves {
    fn leaf(&mut self, part: Part, bytes: [u8; 8]) {
        self.shape.push(part as usize);
        self.bytes.extend(bytes);
    }

    fn hold(&mut self, part: Part, held: Held, detail: usize) {
        self.held.push(held);
        self.leaf(part, (self.held.len() as u64).to_le_bytes());
        self.bytes.extend((detail as u64).to_le_bytes());
    }
}

impl Visitor for Leaves {
    fn nothing(&mut self) {
        self.shape.push(Part::Nothing as usize);
    }

    fn boolean(&mut self, value: bool) {
        self.shape.push(if value { Part::True } else { Part::False } as usize);
    }

    fn integer(&mut self, value: i64) {
        self.leaf(Part::Integer, value.to_le_bytes());
    }

    fn number(&mut self, value: f64) {
        self.leaf(Part::Number, value.to_le_bytes());
    }

    fn text(&mut self, value: &str) {
        self.leaf(Part::Text, (value.len() as u64).to_le_bytes());
        self.bytes.extend_from_slice(value.as_bytes());
    }

    fn record(&mut self, keys: &'static [&'static str], fields: &[&dyn Value]) {
        self.shape.extend([Part::Record as usize, keys.as_ptr().addr(), keys.len()]);
        fields.iter().for_each(|field| field.visit(self));
    }

    fn short_list(&mut self, items: &[&dyn Value]) {
        self.shape.extend([Part::ShortList as usize, items.len()]);
        items.iter().for_each(|item| item.visit(self));
    }

    fn list(&mut self, list: &List) {
        if list.is_empty() { self.short_list(&[]) } else { self.hold(Part::List, Held::List(list.clone()), list.len()) }
    }

    fn object(&mut self, object: &Object) {
        self.hold(Part::Object, Held::Object(object.clone()), object.class_index());
    }
}

/// Writes the builder that undoes what [`Leaves`] does.
#[derive(Default)]
struct Source {
    formats: Vec<&'static str>,
    expression: String,
}

impl Source {
    fn leaf(&mut self, format: &'static str) {
        self.formats.push(format);
        self.write(format_args!("v{}", self.formats.len() - 1));
    }

    fn held(&mut self, wrapper: &str) {
        self.write(format_args!("{wrapper}(held[v{}], v{})", self.formats.len(), self.formats.len() + 1));
        self.formats.extend(["i8", "i8"]);
    }

    fn write(&mut self, text: impl std::fmt::Display) {
        write!(self.expression, "{text}").expect("a string takes any text");
    }

    fn finish(self) -> String {
        let locals: String = (0..self.formats.len()).map(|index| format!("v{index}, ")).collect();
        format!(
            "local unpack, list, object = ...
             return function(packed, at, held)
               local {locals}builder, at = unpack('<{}I4', packed, at)
               return {}, builder, at
             end",
            self.formats.concat(),
            self.expression,
        )
    }
}

impl Visitor for Source {
    fn nothing(&mut self) {
        self.write("nil");
    }

    fn boolean(&mut self, value: bool) {
        self.write(value);
    }

    fn integer(&mut self, _: i64) {
        self.leaf("j");
    }

    fn number(&mut self, _: f64) {
        self.leaf("n");
    }

    fn text(&mut self, _: &str) {
        self.leaf("s8");
    }

    fn record(&mut self, keys: &'static [&'static str], fields: &[&dyn Value]) {
        self.write("{");
        for (key, field) in keys.iter().zip(fields) {
            self.write(format_args!("['{key}'] = "));
            field.visit(self);
            self.write(", ");
        }
        self.write("}");
    }

    fn short_list(&mut self, items: &[&dyn Value]) {
        self.write("{");
        for item in items {
            item.visit(self);
            self.write(", ");
        }
        self.write("}");
    }

    fn list(&mut self, list: &List) {
        if list.is_empty() { self.short_list(&[]) } else { self.held("list") }
    }

    fn object(&mut self, _: &Object) {
        self.held("object");
    }
}
