//! Objects in one vector of words, with a journal.
//!
//! An object's first word is the span of its map, which holds keys and values by turns. A record's fields follow; a
//! list has one more word, the span of its items. Objects are only ever added, so undoing is mostly a truncation.

use std::sync::Arc;

use affray_core::{Flow, Journaled, fail};
use affray_gts::{ClassId, Value};

use super::{FieldType, NIL, Record, Slot, Stored, Texts, class};

/// How far a store may grow: 64 MiB, which is some fifty times what a long game with history takes.
pub const MAX_WORDS: usize = 1 << 23;
const LENGTH_BITS: u32 = 18;
const MAX_LENGTH: usize = (1 << LENGTH_BITS) - 1;
/// Stands for the items of a list that has become a record. The list's first word is that record.
pub(super) const RESHAPED: Value = Value::from_bits(1 << 62);
pub(super) const EMPTY: Value = Value::from_bits(0);

/// A run of words. Packed, it reads as a number, so nothing takes it for a reference.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: usize,
    pub len: usize,
    pub capacity: usize,
}

impl Span {
    #[inline]
    pub fn unpack(word: Value) -> Self {
        let bits = word.bits();
        let length = |shift: u32| (bits >> shift) as usize & MAX_LENGTH;
        Self {
            start: (bits >> (2 * LENGTH_BITS)) as usize & (8 * MAX_WORDS - 1),
            len: length(0),
            capacity: length(LENGTH_BITS),
        }
    }

    #[inline]
    pub fn pack(self) -> Value {
        Value::from_bits(
            (self.start as u64) << (2 * LENGTH_BITS) | (self.capacity as u64) << LENGTH_BITS | self.len as u64,
        )
    }

    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.start..self.start + self.len
    }
}

/// A list, which is also a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct List(pub(crate) u32);

impl Record for List {
    const CLASS: ClassId = class::LIST;
    const TYPE: FieldType = FieldType::List;
    const SIZE: usize = 2;

    #[inline]
    fn at(address: u32) -> Self {
        Self(address)
    }
}

impl From<List> for Value {
    #[inline]
    fn from(list: List) -> Self {
        Self::object(class::LIST, list.0.into())
    }
}

/// The objects of a game. Methods that take any value as a list or a map read what is none as empty.
#[derive(Debug, Default)]
pub struct Store {
    pub(super) words: Vec<Value>,
    /// The texts that content made up in play.
    pub(crate) texts: Arc<Texts>,
    /// How many words there were after the last collection.
    pub(super) live: usize,
    /// Words from here on are newer than the last mark, and need no journal.
    pub(super) floor: usize,
    pub(super) overwritten: Vec<(u32, Value)>,
    /// The words, and `live`, before each collection, with the length of `overwritten` at the time.
    pub(super) collected: Vec<(Vec<Value>, usize, usize)>,
}

/// A copy has no journal.
impl Clone for Store {
    fn clone(&self) -> Self {
        let mut copy = Self { words: Vec::with_capacity(self.words.len() + 1024), ..self.without_words() };
        copy.words.extend_from_slice(&self.words);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.texts.clone_from(&source.texts);
        self.live = source.live;
        self.commit();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoreMark {
    words: usize,
    texts: usize,
    overwritten: usize,
    collected: usize,
}

impl Journaled for Store {
    type Mark = StoreMark;

    #[inline]
    fn mark(&mut self) -> StoreMark {
        self.floor = self.words.len();
        let (overwritten, collected) = (self.overwritten.len(), self.collected.len());
        StoreMark { words: self.words.len(), texts: self.texts.len(), overwritten, collected }
    }

    fn undo(&mut self, mark: StoreMark) {
        if let Some((words, live, overwritten)) = self.collected.drain(mark.collected..).next() {
            (self.words, self.live) = (words, live);
            self.overwritten.truncate(overwritten);
        }
        for (address, word) in self.overwritten.drain(mark.overwritten..).rev() {
            self.words[address as usize] = word;
        }
        self.words.truncate(mark.words);
        self.floor = mark.words;
        if self.texts.len() > mark.texts {
            Arc::make_mut(&mut self.texts).truncate(mark.texts);
        }
    }

    #[inline]
    fn commit(&mut self) {
        self.overwritten.clear();
        self.collected.clear();
        self.floor = self.words.len();
    }

    fn heap_bytes(&self) -> usize {
        self.words.capacity() * size_of::<Value>()
    }
}

impl Store {
    fn without_words(&self) -> Self {
        let (overwritten, collected) = (Vec::new(), Vec::new());
        Self { words: Vec::new(), texts: self.texts.clone(), live: self.live, floor: 0, overwritten, collected }
    }

    /// Fails if the store has outgrown [`MAX_WORDS`].
    #[inline]
    pub fn check_size(&self) -> Flow {
        if self.words.len() <= MAX_WORDS { Ok(()) } else { fail("the game's data has outgrown 64 MiB") }
    }

    /// A field.
    #[inline]
    pub fn get<T: Stored>(&self, slot: Slot<T>) -> T {
        T::load(self.words[slot.0 as usize])
    }

    /// Sets a field.
    #[inline]
    pub fn set<T: Stored>(&mut self, slot: Slot<T>, value: impl Into<T>) {
        self.write(slot.0 as usize, value.into().store());
    }

    #[inline]
    pub(crate) fn word(&self, address: usize) -> Value {
        self.words[address]
    }

    #[inline]
    pub(crate) fn write(&mut self, address: usize, value: Value) {
        let old = std::mem::replace(&mut self.words[address], value);
        if address < self.floor {
            self.overwritten.push((address as u32, old));
        }
    }

    /// Adds words that belong to no object, and says where they start.
    pub(crate) fn reserve(&mut self, count: usize, word: Value) -> usize {
        self.words.resize(self.words.len() + count, word);
        self.words.len() - count
    }

    /// A new record, whose fields hold nothing.
    #[inline]
    pub fn create<R: Record>(&mut self) -> R {
        let address = self.words.len();
        let blank = if R::CLASS == class::LIST { EMPTY } else { NIL };
        self.words.extend((0..R::SIZE).map(|index| if index == 0 { EMPTY } else { blank }));
        R::at(address as u32)
    }

    /// Adds a record with an empty map, and gives its address.
    #[inline]
    pub(crate) fn add_record<const SIZE: usize>(&mut self, mut words: [Value; SIZE]) -> u32 {
        words[0] = EMPTY;
        self.words.extend_from_slice(&words);
        (self.words.len() - SIZE) as u32
    }

    /// A new list of one item.
    #[inline]
    pub fn list_of(&mut self, item: impl Into<Value>) -> List {
        let span = Span { start: self.words.len() + List::SIZE, len: 1, capacity: 1 };
        List(self.add_record([EMPTY, span.pack(), item.into()]))
    }

    /// A new list. It must have fewer than 262,144 items.
    #[inline]
    pub fn list<T: Into<Value>>(&mut self, items: impl IntoIterator<Item = T>) -> List {
        let address = self.words.len();
        self.words.extend([EMPTY, EMPTY]);
        self.words.extend(items.into_iter().map(Into::into));
        let len = self.words.len() - address - List::SIZE;
        assert!(len <= MAX_LENGTH, "the caller checks a list's length");
        self.words[address + 1] = Span { start: address + List::SIZE, len, capacity: len }.pack();
        List(address as u32)
    }

    /// The list in a field, which gets an empty one if it has none.
    #[inline]
    pub fn list_in(&mut self, slot: Slot<Option<List>>) -> List {
        self.get(slot).unwrap_or_else(|| {
            let list = self.create();
            self.set(slot, list);
            list
        })
    }

    /// A list's items.
    #[inline]
    pub fn items(&self, list: impl Into<Value>) -> &[Value] {
        List::of(list.into()).map_or(&[], |list| &self.words[self.span(list.0 as usize + 1).range()])
    }

    /// The id at a position of a list of cards.
    #[inline]
    pub fn id_at(&self, list: impl Into<Value>, position: usize) -> Option<i32> {
        self.items(list).get(position).map(|&id| i32::load(id))
    }

    /// The ids in a list of cards.
    #[inline]
    pub fn each_id(&self, list: impl Into<Value>) -> impl ExactSizeIterator<Item = i32> {
        self.items(list).iter().map(|&id| i32::load(id))
    }

    /// The items of the list in a field.
    #[inline]
    pub fn items_in<T>(&self, slot: Slot<T>) -> &[Value] {
        self.items(self.words[slot.0 as usize])
    }

    /// Replaces an item that a list has.
    pub fn replace(&mut self, list: List, index: usize, item: Value) {
        let span = self.span(list.0 as usize + 1);
        assert!(index < span.len, "the caller checks the index");
        self.write(span.start + index, item);
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, list: List, item: impl Into<Value>) -> Flow {
        self.append(list.0 as usize + 1, item.into())
    }

    /// Adds an item at the end of the list in a field.
    #[inline]
    pub fn push_in(&mut self, slot: Slot<Option<List>>, item: impl Into<Value>) -> Flow {
        let list = self.list_in(slot);
        self.push(list, item)
    }

    /// Adds an item before the one at `index`, or at the end.
    pub fn insert(&mut self, list: List, index: usize, item: impl Into<Value>) -> Flow {
        let item = item.into();
        self.push(list, item)?;
        let span = self.span(list.0 as usize + 1);
        let place = span.start + index.min(span.len - 1);
        (place..span.start + span.len - 1).rev().for_each(|from| self.write(from + 1, self.words[from]));
        self.write(place, item);
        Ok(())
    }

    /// Takes out the item at `index`, if there is one.
    #[inline]
    pub fn remove(&mut self, list: List, index: usize) -> Option<Value> {
        let item = *self.items(list).get(index)?;
        self.cut(list.0 as usize + 1, index, 1);
        Some(item)
    }

    /// Takes out the first such item, and says whether there was one.
    #[inline]
    pub fn remove_item(&mut self, list: impl Into<Value>, item: impl Into<Value>) -> bool {
        let (list, item) = (list.into(), item.into());
        let index = self.items(list).iter().position(|&other| other == item);
        List::of(list).zip(index).and_then(|(list, index)| self.remove(list, index)).is_some()
    }

    /// Takes out every item.
    pub fn clear(&mut self, list: List) {
        let at = list.0 as usize + 1;
        self.write(at, Span { len: 0, ..self.span(at) }.pack());
    }

    /// The record that a list has been turned into, or else the value itself.
    #[inline]
    pub fn resolve(&self, value: Value) -> Value {
        match List::of(value) {
            Some(list) if self.words[list.0 as usize + 1] == RESHAPED => self.words[list.0 as usize],
            _ => value,
        }
    }

    /// Makes a list stand for a record from now on.
    pub(crate) fn redirect(&mut self, list: List, record: Value) {
        self.write(list.0 as usize, record);
        self.write(list.0 as usize + 1, RESHAPED);
    }

    /// The keys and values of an object's map, oldest first. A list's items and a record's fields are not among them.
    #[inline]
    pub fn pairs(&self, object: impl Into<Value>) -> &[[Value; 2]] {
        let object = object.into();
        if !super::is_object(object) || self.words[object.payload() as usize] == EMPTY {
            return &[];
        }
        self.words[self.span(self.resolve(object).payload() as usize).range()].as_chunks().0
    }

    /// The value under a key of an object's map.
    #[inline]
    pub fn lookup(&self, object: impl Into<Value>, key: impl Into<Value>) -> Value {
        let key = key.into();
        self.pairs(object).iter().find(|pair| pair[0] == key).map_or(NIL, |pair| pair[1])
    }

    /// Sets the value under a key of an object's map. Nothing removes the key.
    pub fn assign(&mut self, object: impl Into<Value>, key: impl Into<Value>, value: impl Into<Value>) -> Flow {
        let (object, key, value) = (self.resolve(object.into()), key.into(), value.into());
        if !super::is_object(object) {
            return Err(object.mismatch("a table"));
        }
        let at = object.payload() as usize;
        match self.pairs(object).iter().position(|pair| pair[0] == key) {
            Some(index) if value == NIL => self.cut(at, 2 * index, 2),
            Some(index) => self.write(self.span(at).start + 2 * index + 1, value),
            None if value == NIL => {}
            None => self.append(at, key).and_then(|()| self.append(at, value))?,
        }
        Ok(())
    }

    #[inline]
    pub(super) fn span(&self, at: usize) -> Span {
        Span::unpack(self.words[at])
    }

    #[inline(always)]
    fn append(&mut self, at: usize, word: Value) -> Flow {
        let mut span = self.span(at);
        if span.len == span.capacity {
            span = self.grow(at)?;
        }
        self.write(span.start + span.len, word);
        self.write(at, Span { len: span.len + 1, ..span }.pack());
        Ok(())
    }

    #[inline(never)]
    fn grow(&mut self, at: usize) -> Flow<Span> {
        let old = self.span(at);
        if self.words[at] == RESHAPED {
            return fail("a table that has been handed to the rules cannot be a list as well");
        }
        if old.len >= MAX_LENGTH / 2 {
            return fail(format!("a table has grown past {} entries", MAX_LENGTH / 4));
        }
        self.check_size()?;
        let span = Span { start: self.words.len(), len: old.len, capacity: (2 * old.len).max(4) };
        self.words.extend_from_within(old.range());
        self.words.resize(span.start + span.capacity, NIL);
        Ok(span)
    }

    #[inline]
    fn cut(&mut self, at: usize, index: usize, count: usize) {
        let mut span = self.span(at);
        // A long list loses its front without moving, because the draw pile does little else.
        if index == 0 && span.len > 16 {
            (span.start, span.capacity) = (span.start + count, span.capacity - count);
        } else {
            let (first, words) = (span.start + index, &mut self.words[span.start + index..span.start + span.len]);
            let moved = words.len() - count;
            if first < self.floor {
                self.overwritten.extend((first as u32..).zip(words[..moved].iter().copied()));
            }
            (0..moved).for_each(|to| words[to] = words[to + count]);
        }
        self.write(at, Span { len: span.len - count, ..span }.pack());
    }
}
