//! One machine word for every value that content can hold.

use affray_core::{Flow, Stop, Symbol, fail};

/// The receiver, if there is one, and the arguments of a native. Missing ones are `undefined`.
pub type Args = [Value; 4];

/// No arithmetic makes a NaN this high, so the patterns from here up are free: 8 bits of class, 40 of payload.
const BOXED: u64 = 0xfffc << 48;
const PAYLOAD_BITS: u32 = 40;

/// The kind of a [`Value`]. A provider numbers its own with [`ClassId::provided`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(pub(crate) u8);

impl ClassId {
    pub(crate) const NOTHING: Self = Self(0);
    pub(crate) const BOOLEAN: Self = Self(1);
    pub(crate) const NUMBER: Self = Self(2);
    /// Text.
    pub const TEXT: Self = Self(3);
    /// Arrays.
    pub const LIST: Self = Self(4);
    pub(crate) const SET: Self = Self(5);
    /// Plain objects.
    pub const RECORD: Self = Self(6);
    /// Functions.
    pub const CLOSURE: Self = Self(7);
    /// A local that a closure shares.
    pub(crate) const CELL: Self = Self(8);
    pub(crate) const DEFERRED: Self = Self(9);
    /// How a statement ended, when not by `return`.
    pub(crate) const SIGNAL: Self = Self(10);
    /// The first of the classes that the vocabulary numbers itself.
    pub(crate) const FIRST_NAMESPACE: u8 = 11;

    /// The class of the free names, which a vocabulary declares first.
    pub(crate) const GLOBAL: Self = Self(Self::FIRST_NAMESPACE);

    /// The class of the `:shortcuts`, which it declares next.
    pub const CONTEXT: Self = Self(Self::FIRST_NAMESPACE + 1);

    /// A provider's class. `index` is below 192.
    pub const fn provided(index: u8) -> Self {
        Self(64 + index)
    }
}

/// A JavaScript value. `==` compares bits; content's `===` is [`Value::equals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(u64);

impl Default for Value {
    fn default() -> Self {
        Self::UNDEFINED
    }
}

impl Value {
    /// `undefined`
    pub const UNDEFINED: Self = Self::object(ClassId::NOTHING, 0);
    /// `null`
    pub const NULL: Self = Self::object(ClassId::NOTHING, 1);
    /// An argument that is only made, by [`Host::deferred`](crate::Host::deferred), if the function reads it.
    pub const DEFERRED: Self = Self::object(ClassId::DEFERRED, 0);
    const FALSE: Self = Self::object(ClassId::BOOLEAN, 0);
    const EMPTY_TEXT: Self = Self::object(ClassId::TEXT, 0);

    /// An object of a class, told from the others by up to 40 bits.
    #[inline]
    pub const fn object(class: ClassId, payload: u64) -> Self {
        Self(BOXED | (class.0 as u64) << PAYLOAD_BITS | payload)
    }

    /// Any word, for storage that content never reads.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The word.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The kind.
    #[inline]
    pub const fn class(self) -> ClassId {
        if self.0 < BOXED { ClassId::NUMBER } else { ClassId((self.0 >> PAYLOAD_BITS) as u8) }
    }

    /// Whether this is an object of `class`.
    #[inline]
    pub const fn is(self, class: ClassId) -> bool {
        self.0 >> PAYLOAD_BITS == Self::object(class, 0).0 >> PAYLOAD_BITS
    }

    /// Whether this is a cell or a deferred argument, which stand in a slot for the value itself.
    #[inline]
    pub(crate) const fn is_indirect(self) -> bool {
        self.0 >> (PAYLOAD_BITS + 1) == Self::DEFERRED.0 >> (PAYLOAD_BITS + 1)
    }

    /// What [`Value::object`] was given.
    #[inline]
    pub const fn payload(self) -> u64 {
        self.0 & ((1 << PAYLOAD_BITS) - 1)
    }

    /// The payload, if this is an object of `class`, and otherwise a fault that says what was `wanted`.
    #[inline]
    pub fn expect(self, class: ClassId, wanted: &str) -> Flow<u64> {
        if self.is(class) { Ok(self.payload()) } else { Err(self.mismatch(wanted)) }
    }

    /// The fault for finding this value where another was `wanted`.
    #[cold]
    pub fn mismatch(self, wanted: &str) -> Stop {
        Stop::fault(format!("expected {wanted}, but found {}", self.describe()))
    }

    /// The number, if this is one.
    #[inline]
    pub const fn as_number(self) -> Option<f64> {
        if self.0 < BOXED { Some(f64::from_bits(self.0)) } else { None }
    }

    /// The text, if this is one.
    #[inline]
    pub const fn as_text(self) -> Option<Symbol> {
        if self.is(ClassId::TEXT) { Some(Symbol(self.0 as u32)) } else { None }
    }

    /// Whether this is `null` or `undefined`.
    #[inline]
    pub const fn is_nullish(self) -> bool {
        self.is(ClassId::NOTHING)
    }

    /// Whether a condition with this value holds.
    #[inline]
    pub fn is_truthy(self) -> bool {
        match self.as_number() {
            Some(number) => number.abs() > 0.0,
            None => self.0 > Self::FALSE.0 && self != Self::EMPTY_TEXT,
        }
    }

    /// `===`
    #[inline]
    pub fn equals(self, other: Self) -> bool {
        match (self.as_number(), other.as_number()) {
            (Some(left), Some(right)) => left == right,
            _ => self == other,
        }
    }

    /// The equality of `includes` and of sets, in which NaN equals itself.
    #[inline]
    pub(crate) fn is_same(self, other: Self) -> bool {
        self.equals(other) || !(self.equals(self) || other.equals(other))
    }

    /// Reads this as a Rust value.
    #[inline]
    pub fn get<T: FromValue>(self) -> Flow<T> {
        T::from_value(self)
    }

    pub(crate) fn describe(self) -> String {
        match self.class() {
            ClassId::NUMBER => return f64::from_bits(self.0).to_string(),
            ClassId::NOTHING if self == Self::NULL => "null",
            ClassId::NOTHING => "undefined",
            ClassId::BOOLEAN if self.is_truthy() => "true",
            ClassId::BOOLEAN => "false",
            ClassId::TEXT => "text",
            ClassId::LIST => "an array",
            ClassId::SET => "a set",
            ClassId::CLOSURE => "a function",
            _ => "an object of another kind",
        }
        .into()
    }
}

impl From<f64> for Value {
    #[inline]
    fn from(number: f64) -> Self {
        Self(number.to_bits())
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Value {
            #[inline]
            fn from(number: $integer) -> Self {
                (number as f64).into()
            }
        }

        impl FromValue for $integer {
            #[inline]
            fn from_value(value: Value) -> Flow<Self> {
                let number = f64::from_value(value)?;
                if (number as Self) as f64 == number {
                    return Ok(number as Self);
                }
                fail(format!("expected a whole number from {} to {}, but found {number}", Self::MIN, Self::MAX))
            }
        }
    )*};
}
from_integers!(u8, u16, u32, i32);

impl From<usize> for Value {
    #[inline]
    fn from(number: usize) -> Self {
        (number as i64 as f64).into()
    }
}

impl From<bool> for Value {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::object(ClassId::BOOLEAN, truth.into())
    }
}

impl From<Symbol> for Value {
    #[inline]
    fn from(text: Symbol) -> Self {
        Self::object(ClassId::TEXT, text.0.into())
    }
}

impl From<()> for Value {
    #[inline]
    fn from((): ()) -> Self {
        Self::UNDEFINED
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::UNDEFINED, Into::into)
    }
}

/// What a native can take as an argument. A value of another kind is a fault, never a guess.
pub trait FromValue: Sized {
    /// Reads the value.
    fn from_value(value: Value) -> Flow<Self>;
}

impl FromValue for Value {
    #[inline]
    fn from_value(value: Value) -> Flow<Self> {
        Ok(value)
    }
}

impl FromValue for f64 {
    #[inline]
    fn from_value(value: Value) -> Flow<Self> {
        value.as_number().ok_or_else(|| value.mismatch("a number"))
    }
}

impl FromValue for bool {
    #[inline]
    fn from_value(value: Value) -> Flow<Self> {
        Ok(value.is_truthy())
    }
}

impl FromValue for Symbol {
    #[inline]
    fn from_value(value: Value) -> Flow<Self> {
        value.as_text().ok_or_else(|| value.mismatch("text"))
    }
}

impl<T: FromValue> FromValue for Option<T> {
    #[inline]
    fn from_value(value: Value) -> Flow<Self> {
        if value.is_nullish() { Ok(None) } else { T::from_value(value).map(Some) }
    }
}
