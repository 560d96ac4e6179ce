//! How records are declared, and how their fields are typed.

use std::marker::PhantomData;

use affray_core::Symbol;
use affray_gts::{ClassId, Value};

use super::is_set;

/// What a field holds, besides nothing. What content writes is checked against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    /// Anything.
    Any,
    /// A number.
    Number,
    /// Text.
    Text,
    /// A list or map.
    List,
    /// A record of this class.
    Record(ClassId),
    /// The rules' own. Content cannot see it.
    Hidden,
}

/// A Rust type that a field is read as. A field that holds nothing reads as 0, false, empty or `None`.
pub trait Stored: Into<Value> {
    /// What such a field may hold.
    const TYPE: FieldType;

    /// Reads any value as one.
    fn read(value: Value) -> Self;

    /// Reads a value that [`Self::store`] gave, or nothing.
    #[inline]
    fn load(value: Value) -> Self {
        Self::read(value)
    }

    /// The value to keep in a field.
    #[inline]
    fn store(self) -> Value {
        self.into()
    }
}

impl Stored for Value {
    const TYPE: FieldType = FieldType::Any;

    #[inline]
    fn read(value: Value) -> Self {
        value
    }
}

impl Stored for bool {
    const TYPE: FieldType = FieldType::Any;

    #[inline]
    fn read(value: Value) -> Self {
        is_set(value)
    }
}

/// Numbers are whole, and held within this either way, so that the sum of two cannot overflow.
const BOUND: i32 = 1_000_000_000;

impl Stored for i32 {
    const TYPE: FieldType = FieldType::Number;

    #[inline]
    fn read(value: Value) -> Self {
        // Whatever is no number is a NaN, which becomes 0.
        (f64::from_bits(value.bits()) as Self).clamp(-BOUND, BOUND)
    }

    #[inline]
    fn load(value: Value) -> Self {
        // The sum's lowest bits are the number, which spares the checks of a conversion.
        const SHIFT: f64 = (3u64 << 51) as f64;
        value.as_number().map_or(0, |number| (number + SHIFT).to_bits() as Self)
    }

    #[inline]
    fn store(self) -> Value {
        self.clamp(-BOUND, BOUND).into()
    }
}

impl Stored for Symbol {
    const TYPE: FieldType = FieldType::Text;

    #[inline]
    fn read(value: Value) -> Self {
        value.as_text().unwrap_or_default()
    }
}

impl<R: Record> Stored for Option<R> {
    const TYPE: FieldType = R::TYPE;

    #[inline]
    fn read(value: Value) -> Self {
        R::of(value)
    }
}

/// The handle of an object in a [`Store`](super::Store). It is good until the step ends.
pub trait Record: Copy + Into<Value> {
    /// The class of its values.
    const CLASS: ClassId;
    /// The type of a field that holds one.
    const TYPE: FieldType = FieldType::Record(Self::CLASS);
    /// The words that it takes.
    const SIZE: usize;

    #[doc(hidden)]
    fn at(address: u32) -> Self;

    /// The object that a value is, if it is of this class.
    #[inline]
    fn of(value: Value) -> Option<Self> {
        value.is(Self::CLASS).then(|| Self::at(value.payload() as u32))
    }
}

/// One field of one record.
#[derive(Debug)]
pub struct Slot<T>(pub(crate) u32, PhantomData<T>);

impl<T> Clone for Slot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slot<T> {}

impl<T> Slot<T> {
    #[inline]
    pub(crate) const fn new(address: u32) -> Self {
        Self(address, PhantomData)
    }

    /// Sets the field among the words of a record that [`make`] is putting together.
    #[inline]
    pub(crate) fn fill(self, words: &mut [Value], value: impl Into<T>)
    where
        T: Stored,
    {
        words[self.0 as usize] = value.into().store();
    }

    /// The same field, untyped.
    #[inline]
    pub fn raw(self) -> Slot<Value> {
        Slot::new(self.0)
    }
}

/// A class of records.
#[derive(Debug)]
pub struct Layout {
    /// Its name.
    pub name: &'static str,
    /// The class of its values.
    pub class: ClassId,
    /// The name that content knows each field by, and its type.
    pub fields: &'static [(&'static str, FieldType)],
}

/// Declares records. A field is its accessor, the name that content knows it by (empty for none), and its type.
macro_rules! records {
    ($($(#[doc = $doc:literal])* $name:ident {
        $($(#[doc = $field_doc:literal])* $field:ident $key:literal: $type:ty),* $(,)?
    })*) => {
        enum Position { $($name),* }

        /// Every class of record.
        pub const LAYOUTS: &[Layout] = &[$(Layout {
            name: stringify!($name),
            class: <$name as Record>::CLASS,
            fields: &[$(($key, if $key.is_empty() { FieldType::Hidden } else { <$type as Stored>::TYPE })),*],
        }),*];

        $(
            $(#[doc = $doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct $name(pub(crate) u32);

            const _: () = {
                #[allow(non_camel_case_types)]
                enum Field { $($field),* }

                impl $name {$(
                    $(#[doc = $field_doc])*
                    #[doc = concat!("\n\nThe field `", stringify!($field), "`.")]
                    #[inline]
                    #[allow(clippy::wrong_self_convention)]
                    pub const fn $field(self) -> Slot<$type> {
                        Slot::new(self.0 + 1 + Field::$field as u32)
                    }
                )*}
            };

            impl Record for $name {
                const CLASS: ClassId = super::record_class(Position::$name as usize);
                const SIZE: usize = 1 + [$($key),*].len();

                #[inline]
                fn at(address: u32) -> Self {
                    Self(address)
                }
            }

            impl From<$name> for Value {
                #[inline]
                fn from(record: $name) -> Self {
                    Self::object(<$name as Record>::CLASS, record.0.into())
                }
            }
        )*
    };
}
pub(super) use records;

/// Adds a record with these fields to a store. Those after `from` are copied from another record, and the
/// rest hold nothing.
macro_rules! make {
    ($store:expr, $record:ident { $($field:ident: $value:expr),* $(,)? } $(from $source:ident: $($copied:ident),+)?) => {{
        let mut words = [$crate::data::NIL; <$record as $crate::data::Record>::SIZE];
        $($record(0).$field().fill(&mut words, $value);)*
        $($($record(0).$copied().raw().fill(&mut words, $store.get($source.$copied().raw()));)+)?
        $record($store.add_record(words))
    }};
}
pub(crate) use make;
