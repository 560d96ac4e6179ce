//! What calls give back: a tree that describes itself on request, so that a host builds only what its script reads.

use std::rc::Rc;

use uuid::Uuid;

use super::Object;
use crate::{Id, Nanos, Subject, Tag, Vec2};

/// A value for a script. It is a copy: later calls do not change it.
pub trait Value {
    /// Calls exactly one of the visitor's methods.
    fn visit(&self, visitor: &mut dyn Visitor);
}

/// Turns [`Value`]s into those of a language.
pub trait Visitor {
    /// No value.
    fn nothing(&mut self);
    /// True or false.
    fn boolean(&mut self, value: bool);
    /// A whole number.
    fn integer(&mut self, value: i64);
    /// A number.
    fn number(&mut self, value: f64);
    /// A string.
    fn text(&mut self, value: &str);
    /// Named fields, one for each key. Keys are identifiers.
    fn record(&mut self, keys: &'static [&'static str], fields: &[&dyn Value]);
    /// A list of a few items.
    fn short_list(&mut self, items: &[&dyn Value]);
    /// A list of any length, which may be kept and read later.
    fn list(&mut self, list: &List);
    /// Something with methods.
    fn object(&mut self, object: &Object);
}

/// A list whose items become values only when they are asked for. Clones share it.
#[derive(Clone)]
pub struct List(Option<Rc<dyn Items>>);

pub(super) trait Items {
    fn count(&self) -> usize;
    fn bytes(&self) -> usize;
    fn visit(&self, index: usize, visitor: &mut dyn Visitor);
}

impl<T: Value> Items for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }

    fn visit(&self, index: usize, visitor: &mut dyn Visitor) {
        self.get(index).visit(visitor);
    }
}

impl List {
    pub(super) const EMPTY: Self = Self(None);

    pub(super) fn new(items: impl Items + 'static) -> Self {
        Self(if items.count() == 0 { None } else { Some(Rc::new(items)) })
    }

    /// How many items it has.
    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |items| items.count())
    }

    /// Whether it has no items.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// About how much memory it keeps alive.
    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |items| items.bytes())
    }

    /// Describes an item, counted from 0. Past the end there is nothing.
    pub fn visit_item(&self, index: usize, visitor: &mut dyn Visitor) {
        match &self.0 {
            Some(items) => items.visit(index, visitor),
            None => visitor.nothing(),
        }
    }
}

impl<T: Value + 'static> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::new(items.into_iter().collect::<Vec<_>>())
    }
}

/// A value that a function describes.
#[derive(Clone, Copy)]
pub(super) struct Described<F: Fn(&mut dyn Visitor)>(pub F);

impl<F: Fn(&mut dyn Visitor)> Value for Described<F> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        self.0(visitor);
    }
}

/// A record that takes what its fields mention, and works them out when it is read.
macro_rules! record {
    ($($key:ident: $field:expr),* $(,)?) => {
        $crate::script::value::Described(move |visitor: &mut dyn $crate::script::Visitor| {
            visitor.record(&[$(stringify!($key)),*], &[$(&$field),*]);
        })
    };
}
pub(super) use record;

/// Says how types appear to scripts, each in terms of another value.
macro_rules! shown_as {
    ($($type:ty => |$this:ident| $value:expr;)*) => {
        $(impl $crate::script::Value for $type {
            fn visit(&self, visitor: &mut dyn $crate::script::Visitor) {
                let $this = self;
                $crate::script::Value::visit(&$value, visitor);
            }
        })*
    };
}
pub(super) use shown_as;

macro_rules! leaves {
    ($($type:ty => |$this:pat_param, $visitor:ident| $visit:expr;)*) => {
        $(impl Value for $type {
            fn visit(&self, $visitor: &mut dyn Visitor) {
                let $this = self;
                $visit;
            }
        })*
    };
}

leaves! {
    () => |_, visitor| visitor.nothing();
    bool => |value, visitor| visitor.boolean(*value);
    i64 => |value, visitor| visitor.integer(*value);
    f64 => |value, visitor| visitor.number(*value);
    str => |value, visitor| visitor.text(value);
    List => |list, visitor| visitor.list(list);
    Object => |object, visitor| visitor.object(object);
}

shown_as! {
    u32 => |number| i64::from(*number);
    u64 => |number| i64::try_from(*number).unwrap_or(i64::MAX);
    usize => |number| *number as u64;
    String => |text| text.as_str();
    Id => |id| id.as_str();
    Tag => |tag| tag.as_str();
    Subject => |subject| &*Uuid::from_u128(subject.0).hyphenated().encode_lower(&mut Uuid::encode_buffer());
    Nanos => |time| time.seconds();
    Vec2 => |vector| record! { x: vector.x, z: vector.z };
    [f64; 3] => |vector| record! { x: vector[0], y: vector[1], z: vector[2] };
}

impl<T: Value + ?Sized> Value for &T {
    fn visit(&self, visitor: &mut dyn Visitor) {
        (**self).visit(visitor);
    }
}

impl Value for Box<dyn Value> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        (**self).visit(visitor);
    }
}

impl<T: Value> Value for Option<T> {
    fn visit(&self, visitor: &mut dyn Visitor) {
        match self {
            Some(value) => value.visit(visitor),
            None => visitor.nothing(),
        }
    }
}
