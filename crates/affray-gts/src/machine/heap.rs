//! Arrays, sets, objects, closures and texts.
//!
//! A heap starts as a copy of a program's constants, which are frozen. Whatever a step makes lies above them and is
//! dropped by [`Heap::reset`], so the buffers are reused and nothing needs collecting.

use affray_core::{Flow, Symbol, Symbols, fail};

use super::{ClassId, FunctionId, Value};

/// The work that one step may do: a unit is a loop turn, a call, or an item that a native makes or visits.
const FUEL: usize = 2_000_000;
/// The size of data that outlives a step.
const STORED_VALUES: usize = 10_000;
const STORED_DEPTH: usize = 32;
/// The highest key that JavaScript takes for an array index.
const LAST_INDEX: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug)]
struct Object {
    start: u32,
    len: u32,
    capacity: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Watermark {
    objects: usize,
    slots: usize,
    symbols: Symbol,
}

/// The memory that content runs in.
#[derive(Clone, Debug, Default)]
pub struct Heap {
    objects: Vec<Object>,
    slots: Vec<Value>,
    frozen: Watermark,
    fuel: usize,
    /// The texts.
    pub symbols: Symbols,
    /// The locals of the functions under way.
    pub(crate) stack: Vec<Value>,
    pub(crate) depth: u32,
}

impl Heap {
    pub(crate) fn new(symbols: Symbols) -> Self {
        let mut heap = Self { symbols, ..Self::default() };
        heap.freeze();
        heap
    }

    /// Makes everything so far constant.
    pub(crate) fn freeze(&mut self) {
        self.frozen = Watermark { objects: self.objects.len(), slots: self.slots.len(), symbols: self.symbols.next() };
        self.reset();
    }

    /// Drops all but the constants, and grants a step's budget.
    #[inline(always)]
    pub fn reset(&mut self) {
        if self.objects.len() + self.slots.len() != self.frozen.objects + self.frozen.slots
            || self.symbols.next() != self.frozen.symbols
        {
            self.drop_garbage();
        }
        self.stack.clear();
        (self.fuel, self.depth) = (FUEL, 0);
    }

    #[inline(never)]
    fn drop_garbage(&mut self) {
        self.objects.truncate(self.frozen.objects);
        self.slots.truncate(self.frozen.slots);
        self.symbols.truncate(self.frozen.symbols);
    }

    /// Charges work to the step's budget.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Flow {
        let Some(left) = self.fuel.checked_sub(work) else { return out_of_fuel() };
        self.fuel = left;
        Ok(())
    }

    /// The work since the last reset.
    #[inline]
    pub fn spent(&self) -> usize {
        FUEL - self.fuel
    }

    /// A new object that holds `items`.
    #[inline]
    pub fn make(&mut self, class: ClassId, items: impl IntoIterator<Item = Value>) -> Flow<Value> {
        let start = self.slots.len();
        self.slots.extend(items);
        self.seal(class, start)
    }

    /// A new array.
    #[inline]
    pub fn list<T: Into<Value>>(&mut self, items: impl IntoIterator<Item = T>) -> Flow<Value> {
        self.make(ClassId::LIST, items.into_iter().map(Into::into))
    }

    /// A new object of `class` with the items of `original`, which must be on this heap, and then `more`.
    #[inline]
    pub fn copy(&mut self, class: ClassId, original: Value, more: &[Value]) -> Flow<Value> {
        let (start, range) = (self.slots.len(), self.range(original));
        self.slots.extend_from_within(range);
        self.slots.extend_from_slice(more);
        self.seal(class, start)
    }

    #[inline]
    fn seal(&mut self, class: ClassId, start: usize) -> Flow<Value> {
        let len = (self.slots.len() - start) as u32;
        self.spend(1 + len as usize)?;
        self.objects.push(Object { start: start as u32, len, capacity: len });
        Ok(Value::object(class, self.objects.len() as u64 - 1))
    }

    #[inline]
    fn range(&self, object: Value) -> std::ops::Range<usize> {
        let Object { start, len, .. } = self.objects[object.payload() as usize];
        start as usize..(start + len) as usize
    }

    /// The slots of an object that [`Heap::make`] returned. An object's keys and values alternate.
    #[inline]
    pub fn slots(&self, object: Value) -> &[Value] {
        &self.slots[self.range(object)]
    }

    /// The items of an array or a set.
    #[inline]
    pub fn items(&self, list: Value) -> Flow<&[Value]> {
        if list.is(ClassId::LIST) || list.is(ClassId::SET) {
            return Ok(self.slots(list));
        }
        Err(list.mismatch("an array"))
    }

    /// Like [`Heap::items`], for work that visits them all.
    #[inline]
    pub fn scan(&mut self, list: Value) -> Flow<&[Value]> {
        self.spend(self.items(list)?.len())?;
        Ok(self.slots(list))
    }

    /// The slots of an object, for writing.
    #[inline]
    pub fn slots_mut(&mut self, object: Value) -> Flow<&mut [Value]> {
        self.check_unfrozen(object)?;
        let range = self.range(object);
        Ok(&mut self.slots[range])
    }

    #[inline]
    fn check_unfrozen(&self, object: Value) -> Flow {
        if (object.payload() as usize) < self.frozen.objects {
            return fail("a top-level constant cannot be changed: keep state in a variable or an extension");
        }
        Ok(())
    }

    /// Appends to an object's slots.
    pub fn push(&mut self, object: Value, item: Value) -> Flow {
        self.check_unfrozen(object)?;
        let index = object.payload() as usize;
        let Object { mut start, len, mut capacity } = self.objects[index];
        if len == capacity {
            capacity = (2 * len).max(4);
            self.spend(capacity as usize)?;
            let old = self.range(object);
            start = self.slots.len() as u32;
            self.slots.extend_from_within(old);
            self.slots.resize((start + capacity) as usize, Value::UNDEFINED);
        }
        self.slots[(start + len) as usize] = item;
        self.objects[index] = Object { start, len: len + 1, capacity };
        Ok(())
    }

    /// Takes one of an object's slots out, if it has it.
    pub(crate) fn remove(&mut self, object: Value, index: usize) -> Flow<Option<Value>> {
        let Some(later @ [_, ..]) = self.slots_mut(object)?.get_mut(index..) else { return Ok(None) };
        let (removed, moved) = (later[0], later.len());
        later.rotate_left(1);
        self.objects[object.payload() as usize].len -= 1;
        self.spend(moved)?;
        Ok(Some(removed))
    }

    /// A property of a plain object. Any other value has none, which suits optional arguments.
    #[inline]
    pub fn property(&self, record: Value, key: impl Into<Value>) -> Value {
        self.position(record, key.into()).map_or(Value::UNDEFINED, |position| self.slots(record)[position])
    }

    #[inline]
    pub(crate) fn position(&self, record: Value, key: Value) -> Option<usize> {
        let slots = if record.is(ClassId::RECORD) { self.slots(record) } else { &[] };
        slots.chunks_exact(2).position(|pair| pair[0] == key).map(|pair| 2 * pair + 1)
    }

    /// Sets a property of a plain object. Index keys stay first and ascending, as in JavaScript.
    pub(crate) fn set_property(&mut self, record: Value, key: Value, value: Value) -> Flow {
        let key = self.key(key)?;
        self.spend(self.slots(record).len())?;
        if let Some(position) = self.position(record, key) {
            self.slots_mut(record)?[position] = value;
            return Ok(());
        }
        self.push(record, key)?;
        self.push(record, value)?;
        if let Some(index) = key.as_number() {
            let slots = self.slots_mut(record)?;
            let smaller = slots.iter().step_by(2).take_while(|other| other.as_number().is_some_and(|n| n < index));
            let place = 2 * smaller.count();
            slots[place..].rotate_right(2);
        }
        Ok(())
    }

    /// The one form of a property key: a number for an array index, and text for all else.
    #[inline]
    pub(crate) fn key(&mut self, key: Value) -> Flow<Value> {
        match key.as_number() {
            Some(number) if f64::from(number as u32) == number && number as u32 <= LAST_INDEX => {
                Ok((number as u32).into())
            }
            _ => self.text_key(key),
        }
    }

    fn text_key(&mut self, key: Value) -> Flow<Value> {
        let symbol = self.to_text(key)?;
        let text = self.symbols.text(symbol);
        let index = text.parse::<u32>().ok().filter(|&index| index <= LAST_INDEX && index.to_string() == text);
        Ok(index.map_or(symbol.into(), Value::from))
    }

    /// Interns text that content made.
    pub fn text(&mut self, text: &str) -> Flow<Symbol> {
        self.spend(text.len() + 8)?;
        Ok(self.symbols.intern(text))
    }

    /// The code of a function value.
    #[inline]
    pub fn function(&self, closure: Value) -> Flow<FunctionId> {
        closure.expect(ClassId::CLOSURE, "a function")?;
        Ok(FunctionId(self.slots(closure)[0].bits() as u32))
    }

    /// The values that a function value has captured.
    pub fn captures(&self, closure: Value) -> &[Value] {
        if closure.is(ClassId::CLOSURE) { &self.slots(closure)[1..] } else { &[] }
    }

    /// Appends plain data to `words`, in a form that does not depend on this heap: each object follows its items.
    pub fn flatten(&self, value: Value, words: &mut Vec<u64>) -> Flow {
        self.flatten_within(value, words, STORED_DEPTH)
    }

    fn flatten_within(&self, value: Value, words: &mut Vec<u64>, depth: usize) -> Flow {
        let too_large = || fail(format!("stored data can hold {STORED_VALUES} values, at most {STORED_DEPTH} deep"));
        if depth == 0 {
            return too_large();
        }
        let word = match value.class() {
            class @ (ClassId::LIST | ClassId::SET | ClassId::RECORD) => {
                let items = self.slots(value);
                for &item in items {
                    match item.as_number() {
                        Some(_) => words.push(item.bits()),
                        None => self.flatten_within(item, words, depth - 1)?,
                    }
                }
                Value::object(class, items.len() as u64)
            }
            ClassId::TEXT if value.as_text() >= Some(self.frozen.symbols) => {
                return fail("text that was put together during play cannot be stored");
            }
            ClassId::NOTHING | ClassId::BOOLEAN | ClassId::NUMBER | ClassId::TEXT => value,
            _ => return Err(value.mismatch("plain data to store")),
        };
        words.push(word.bits());
        if words.len() > STORED_VALUES { too_large() } else { Ok(()) }
    }

    /// A fresh copy of the data that [`Heap::flatten`] wrote.
    #[inline]
    pub fn unflatten(&mut self, words: impl Iterator<Item = u64>) -> Flow<Value> {
        for mut value in words.map(Value::from_bits) {
            if let class @ (ClassId::LIST | ClassId::SET | ClassId::RECORD) = value.class() {
                value = self.collect(class, self.stack.len() - value.payload() as usize)?;
            }
            self.stack.push(value);
        }
        Ok(self.stack.pop().unwrap_or_default())
    }

    /// Grows the stack to a length. Frames are too small for `resize` to pay.
    #[inline]
    pub(crate) fn open_frame(&mut self, end: usize) {
        while self.stack.len() < end {
            self.stack.push(Value::UNDEFINED);
        }
    }

    /// A new object with the values that are on the stack above `base`, which are popped.
    #[inline]
    pub(crate) fn collect(&mut self, class: ClassId, base: usize) -> Flow<Value> {
        let start = self.slots.len();
        self.slots.extend(self.stack.drain(base..));
        self.seal(class, start)
    }

    /// Pushes the items of an array or a set on the stack.
    pub(crate) fn spread(&mut self, list: Value) -> Flow {
        self.scan(list)?;
        let range = self.range(list);
        self.stack.extend_from_slice(&self.slots[range]);
        Ok(())
    }
}

#[cold]
fn out_of_fuel() -> Flow {
    fail(format!("the step did more than {FUEL} units of work, so it may never end"))
}
