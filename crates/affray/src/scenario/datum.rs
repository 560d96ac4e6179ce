//! A test's values outside its heap, where they are compared and shown. Options and answers are such values too.

use std::fmt;

use affray_core::{Flow, fail};
use affray_gts::{Caption, ClassId, Heap, Value};

const DEEPEST: usize = 16;

/// Something in a game, as it stood when it was read.
#[derive(Clone, Debug, Default)]
pub(super) struct Thing {
    /// Its definition's id, if that has one.
    pub id: Option<u32>,
    /// The word that code knows it by.
    pub key: String,
    /// The name that players see.
    pub name: String,
    /// The value that stands for it in a test, if it is a player, a character or a fighter.
    pub handle: Option<Value>,
    pub variables: Vec<(String, f64)>,
}

impl Thing {
    /// A player or a fighter, which no definition names.
    pub fn labelled(label: impl ToString, handle: Value) -> Self {
        Self { key: label.to_string(), name: label.to_string(), handle: Some(handle), ..Self::default() }
    }

    pub fn is(&self, other: &Self) -> bool {
        match (self.handle, other.handle) {
            (Some(own), Some(other)) => own == other,
            _ => self.id == other.id && (self.id.is_some() || self.key == other.key),
        }
    }

    pub fn is_called(&self, name: &Datum) -> bool {
        match name {
            Datum::Number(id) => self.id.map(f64::from) == Some(*id),
            Datum::Text(text) => !text.is_empty() && (*text == self.key || *text == self.name),
            Datum::Thing(other) => self.is(other),
            _ => false,
        }
    }
}

impl From<&Caption> for Thing {
    fn from(caption: &Caption) -> Self {
        Self { id: caption.id, key: caption.key.clone(), name: caption.name.clone(), ..Self::default() }
    }
}

impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Keys that start with `#` are the engine's own.
        match [&self.key, &self.name].into_iter().find(|word| !word.is_empty() && !word.starts_with('#')) {
            Some(word) => f.write_str(word),
            None => self.id.map_or(Ok(()), |id| id.fmt(f)),
        }
    }
}

/// A value.
#[derive(Clone, Debug)]
pub(super) enum Datum {
    Nothing,
    Truth(bool),
    Number(f64),
    Text(String),
    Thing(Thing),
    List(Vec<Datum>),
    Record(Vec<(String, Datum)>),
}

impl Datum {
    /// Copies a value from a heap. `other` reads those of a provider's classes.
    pub fn read(heap: &mut Heap, value: Value, other: &dyn Fn(Value) -> Flow<Thing>) -> Flow<Self> {
        Self::read_within(heap, value, other, DEEPEST)
    }

    /// Copies a value that has nothing of a game in it.
    pub fn plain(heap: &mut Heap, value: Value) -> Flow<Self> {
        Self::read(heap, value, &|other| Err(other.mismatch("a name or an id")))
    }

    fn read_within(heap: &mut Heap, value: Value, other: &dyn Fn(Value) -> Flow<Thing>, depth: usize) -> Flow<Self> {
        let Some(depth) = depth.checked_sub(1) else {
            return fail(format!("a value that nests more than {DEEPEST} deep cannot be compared"));
        };
        heap.spend(1)?;
        let read_slots = |heap: &mut Heap| -> Flow<Vec<Self>> {
            let slots = heap.slots(value).to_vec();
            slots.into_iter().map(|slot| Self::read_within(heap, slot, other, depth)).collect()
        };
        Ok(match (value.as_number(), value.as_text()) {
            (Some(number), _) => Self::Number(number),
            (_, Some(text)) => {
                heap.spend(heap.symbols.text(text).len())?;
                Self::Text(heap.symbols.text(text).into())
            }
            _ if value.is_nullish() => Self::Nothing,
            _ if value == value.is_truthy().into() => Self::Truth(value.is_truthy()),
            _ if heap.items(value).is_ok() => Self::List(read_slots(heap)?),
            _ if value.is(ClassId::RECORD) => {
                let key = |key: &Self| if let Self::Text(text) = key { text.clone() } else { key.to_string() };
                Self::Record(read_slots(heap)?.chunks_exact(2).map(|pair| (key(&pair[0]), pair[1].clone())).collect())
            }
            _ => Self::Thing(other(value)?),
        })
    }

    /// Whether this is what a test means by `wanted`: the same, or a thing of that name.
    pub fn fits(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Thing(thing), name) => thing.is_called(name),
            (Self::Nothing, Self::Nothing) => true,
            (Self::Truth(own), Self::Truth(wanted)) => own == wanted,
            (Self::Number(own), Self::Number(wanted)) => own == wanted,
            (Self::Text(own), Self::Text(wanted)) => own == wanted,
            (Self::List(own), Self::List(wanted)) => {
                own.len() == wanted.len() && own.iter().zip(wanted).all(|(own, wanted)| own.fits(wanted))
            }
            (Self::Record(own), Self::Record(wanted)) => {
                let has = |(key, wanted): &(String, Self)| own.iter().any(|own| own.0 == *key && own.1.fits(wanted));
                own.len() == wanted.len() && wanted.iter().all(has)
            }
            _ => false,
        }
    }

    /// The number, if it can be a position in a list.
    pub fn position(&self) -> Option<usize> {
        let Self::Number(number) = *self else { return None };
        (number as usize as f64 == number).then_some(number as usize)
    }

    /// Whether this is a number, or a list with one in it at any depth.
    pub fn has_number(&self) -> bool {
        matches!(self, Self::Number(_)) || matches!(self, Self::List(items) if items.iter().any(Self::has_number))
    }
}

/// As it would be written in a test.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("undefined"),
            Self::Truth(truth) => truth.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::Thing(thing) => thing.fmt(f),
            Self::List(items) => write!(f, "[{}]", joined(items)),
            Self::Record(entries) => {
                write!(f, "{{ {} }}", joined(entries.iter().map(|(key, value)| format!("{key}: {value}"))))
            }
        }
    }
}

/// The items with commas between.
pub(super) fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The items for a sentence, each once.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut distinct = Vec::new();
    for item in items.into_iter().map(|item| item.to_string()) {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    if distinct.is_empty() { "nothing".into() } else { joined(distinct) }
}
