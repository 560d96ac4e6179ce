//! Objects as content in a dynamic language sees them: tables, read and written by key.

use std::sync::Arc;

use affray_core::{Flow, Symbol, fail};
use affray_gts::{ClassId, Value};

use super::Game;
use crate::data::{FieldType, LAYOUTS, List, NIL, Player, Record, Stored, TextTraits, class, is_object, layout_index};

/// The texts that one game may make up, and the bytes of each.
const MAX_TEXTS: usize = 100_000;
const MAX_TEXT_BYTES: usize = 16 << 10;

/// The index of the item that a key names.
#[inline]
fn item_index(key: Value) -> Option<usize> {
    let number = key.as_number()?;
    (number >= 1.0 && (number as u32) as f64 == number).then(|| number as usize - 1)
}

impl Game<'_> {
    /// The symbol of a text, if anything in the game can hold it.
    #[inline]
    pub fn find_text(&self, text: &str) -> Option<Symbol> {
        let made_up = || Some(Symbol(self.texts.symbols.get(text)?.0 + self.rules.traits.len() as u32));
        self.rules.catalog().symbols.get(text).or_else(made_up)
    }

    /// The symbol of a text, which is added to the game if it is new.
    #[inline]
    pub fn intern(&mut self, text: &str) -> Flow<Symbol> {
        if let Some(symbol) = self.find_text(text) {
            return Ok(symbol);
        }
        if self.texts.len() >= MAX_TEXTS || text.len() > MAX_TEXT_BYTES {
            return fail(format!("a game holds at most {MAX_TEXTS} texts, of {MAX_TEXT_BYTES} bytes each"));
        }
        let first = self.rules.traits.len() as u32;
        Ok(Symbol(first + Arc::make_mut(&mut self.texts).add(text).0))
    }

    #[inline]
    pub(super) fn traits(&self, text: Value) -> TextTraits {
        let Some(Symbol(index)) = text.as_text() else { return TextTraits::default() };
        let known = &self.rules.traits;
        known.get(index as usize).copied().unwrap_or_else(|| self.texts.traits[index as usize - known.len()])
    }

    /// What an object holds under a key: a record's field, a list's item counted from 1, or an entry of its map.
    #[inline]
    pub fn read(&self, object: impl Into<Value>, key: impl Into<Value>) -> Value {
        let (object, key) = (self.resolve(object.into()), key.into());
        let held = match key.as_text() {
            Some(name) => self.rules.field(object, name).map(|(slot, _)| self.get(slot)),
            None => item_index(key).and_then(|index| self.items(object).get(index).copied()),
        };
        held.unwrap_or_else(|| self.lookup(object, key))
    }

    /// Writes what [`Self::read`] reads. A field's type is checked, and a player's id stands for that player.
    pub fn put(&mut self, object: impl Into<Value>, key: impl Into<Value>, value: impl Into<Value>) -> Flow {
        let (object, key, value) = (self.resolve(object.into()), key.into(), value.into());
        if let Some((slot, kind)) = key.as_text().and_then(|name| self.rules.field(object, name)) {
            let Some(value) = self.conform(value, kind)? else {
                let (field, noun) = (self.text(Symbol::read(key)), noun(kind));
                return fail(format!("`{field}` must be {noun}"));
            };
            self.set(slot, value);
            if object.is(Player::CLASS) {
                self.recount_living();
            }
            return Ok(());
        }
        match List::of(object).zip(item_index(key)) {
            Some((list, index)) if index <= self.items(list).len() => self.put_item(list, index, value),
            _ if key == NIL => fail("a table's key is nothing"),
            _ => self.assign(object, key, value),
        }
    }

    fn put_item(&mut self, list: List, index: usize, value: Value) -> Flow {
        if index < self.items(list).len() {
            self.replace(list, index, value);
        } else if value != NIL {
            self.push(list, value)?;
        }
        while self.items(list).last() == Some(&NIL) {
            let last = self.items(list).len() - 1;
            self.remove(list, last);
        }
        // Items that were set out of order join the list once it reaches them.
        loop {
            let key = self.items(list).len() + 1;
            let next = self.lookup(list, key);
            if next == NIL {
                return Ok(());
            }
            self.assign(list, key, NIL)?;
            self.push(list, next)?;
        }
    }

    /// The keys under which an object holds something: its items or fields, then its map's, oldest first.
    pub fn keys(&self, object: Value) -> Vec<Value> {
        let object = self.resolve(object);
        let fields = layout_index(object).map_or(&[][..], |layout| LAYOUTS[layout].fields);
        let names = fields.iter().filter(|(name, _)| !name.is_empty()).filter_map(|(name, _)| self.find_text(name));
        let declared = (1..=self.items(object).len()).map(Value::from).chain(names.map(Value::from));
        let declared = declared.filter(|&key| self.read(object, key) != NIL);
        declared.chain(self.pairs(object).iter().map(|pair| pair[0])).collect()
    }

    /// A new object of the class of a record, whose fields hold nothing.
    pub fn create_of(&mut self, class: ClassId) -> Option<Value> {
        let fields = LAYOUTS[layout_index(Value::object(class, 0))?].fields.len();
        let address = self.reserve(1, Value::from_bits(0));
        self.reserve(fields, NIL);
        Some(Value::object(class, address as u64))
    }

    /// A value as a record. A map that content made becomes one, and stays the same object to whoever holds it.
    pub fn shape<R: Record>(&mut self, value: Value) -> Flow<R> {
        let shaped = self.conform(value, R::TYPE)?.and_then(R::of);
        shaped.map_or_else(|| fail(format!("expected {}", noun(R::TYPE))), Ok)
    }

    /// A value as a field of this type holds it, if it can.
    fn conform(&mut self, value: Value, kind: FieldType) -> Flow<Option<Value>> {
        let value = self.resolve(value);
        Ok(match kind {
            FieldType::Any => Some(value),
            _ if !crate::data::is_set(value) => Some(NIL),
            FieldType::Number => value.as_number().map(|_| i32::read(value).into()),
            FieldType::Text => value.as_text().map(|_| value),
            FieldType::List => value.is(class::LIST).then_some(value),
            FieldType::Record(class) if value.is(class) => Some(value),
            FieldType::Record(class) if class == Player::CLASS => self.player_of(value).map(Value::from),
            FieldType::Record(class) if class == crate::data::Card::CLASS || !is_object(value) => None,
            FieldType::Record(class) => List::of(value).map(|list| self.reshape(list, class)).transpose()?,
            FieldType::Hidden => None,
        })
    }

    fn reshape(&mut self, list: List, class: ClassId) -> Flow<Value> {
        let record = self.create_of(class).expect("a field's type names a record");
        let pairs = self.pairs(list).to_vec();
        self.redirect(list, record);
        pairs.into_iter().try_for_each(|[key, value]| self.put(record, key, value)).map(|()| record)
    }
}

fn noun(kind: FieldType) -> String {
    match kind {
        FieldType::Number => "a number".into(),
        FieldType::Text => "text".into(),
        FieldType::Record(class) if class == Player::CLASS => "a player".into(),
        FieldType::Record(class) if class == crate::data::Card::CLASS => "a card".into(),
        FieldType::Record(class) => {
            let name = LAYOUTS.iter().find(|layout| layout.class == class).map_or("", |layout| layout.name);
            format!("a table of {name} data")
        }
        FieldType::List | FieldType::Any | FieldType::Hidden => "a table".into(),
    }
}
