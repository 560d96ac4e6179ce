//! What the checker knows about a value. Types are inferred from the vocabulary; annotations are erased.

use std::rc::Rc;

use crate::ClassId;

const DEEPEST: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Type {
    #[default]
    Any,
    /// The type of something that has been reported, about which no more is said.
    Broken,
    /// `null` and `undefined`, which fit everywhere.
    Nothing,
    Number,
    Boolean,
    Text,
    Words(Rc<Words>),
    Class(ClassId),
    List(Rc<Type>),
    Set(Rc<Type>),
    /// The keys that an object literal may have here.
    Options(Rc<[(&'static str, Type)]>),
    /// An object literal with keys of one type and values of another.
    Table(Rc<(Type, Type)>),
    Function(Rc<Callback>),
    /// `:( ... )` or `:{ ... }`
    Code,
    Union(Rc<[Type]>),
    /// A type parameter, by its letter. `E` is the event of the handler being compiled.
    Parameter(u8),
}

/// Texts or ids that name something.
#[derive(Debug, PartialEq)]
pub(crate) struct Words {
    /// What they name, for messages.
    pub noun: &'static str,
    /// All of them, or none if content declares them, in which case uses are checked once all of it is read.
    pub members: Vec<&'static str>,
    pub are_numbers: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Callback {
    pub parameters: Vec<Type>,
    pub result: Type,
}

/// The types that a call has found for its type parameters.
pub(crate) type Bindings = smallvec::SmallVec<[(u8, Type); 2]>;

impl Type {
    pub fn list(item: Self) -> Self {
        Self::List(item.shallow().into())
    }

    /// This type, or `Any` if it nests deep. Constants could otherwise wrap each other until the stack overflows.
    pub fn shallow(self) -> Self {
        let mut layers = std::iter::successors(Some(&self), |ty| match ty {
            Self::List(item) | Self::Set(item) => Some(&**item),
            Self::Function(callback) => Some(&callback.result),
            _ => None,
        });
        if layers.nth(DEEPEST).is_some() { Self::Any } else { self }
    }

    /// The type itself, or those of its union.
    pub fn choices(&self) -> &[Self] {
        if let Self::Union(choices) = self { choices } else { std::slice::from_ref(self) }
    }

    /// What iterating gives.
    pub fn item(&self) -> Self {
        match self {
            Self::List(item) | Self::Set(item) => (**item).clone(),
            Self::Broken => Self::Broken,
            _ => Self::Any,
        }
    }

    /// The class of every value of this type, if there is one.
    pub fn class(&self) -> Option<ClassId> {
        Some(match self {
            Self::Number => ClassId::NUMBER,
            Self::Words(words) if words.are_numbers => ClassId::NUMBER,
            Self::Boolean => ClassId::BOOLEAN,
            Self::Text | Self::Words(_) => ClassId::TEXT,
            Self::Class(class) => *class,
            Self::List(_) => ClassId::LIST,
            Self::Set(_) => ClassId::SET,
            Self::Options(_) | Self::Table(_) => ClassId::RECORD,
            Self::Function(_) | Self::Code => ClassId::CLOSURE,
            _ => return None,
        })
    }

    /// The type of a value that is one or the other.
    pub fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, known) | (known, Self::Nothing) => known,
            (Self::Broken, _) | (_, Self::Broken) => Self::Broken,
            (left, right) if left == right => left,
            (Self::List(left), Self::List(right)) => Self::list((*left).clone().join((*right).clone())),
            _ => Self::Any,
        }
    }

    /// The type of a name that may later hold other values like this one.
    pub fn widened(self) -> Self {
        match self {
            Self::Nothing => Self::Any,
            Self::Words(words) if words.are_numbers => Self::Number,
            Self::Words(_) => Self::Text,
            other => other,
        }
    }

    /// Fills in type parameters. One that is not bound yet may be anything.
    pub fn resolve(&self, bindings: &Bindings) -> Self {
        match self {
            Self::Parameter(letter) => {
                bindings.iter().find(|(other, _)| other == letter).map_or(Self::Any, |(_, bound)| bound.clone())
            }
            Self::List(item) => Self::list(item.resolve(bindings)),
            Self::Set(item) => Self::Set(item.resolve(bindings).shallow().into()),
            Self::Function(callback) => Self::Function(Rc::new(Callback {
                parameters: callback.parameters.iter().map(|parameter| parameter.resolve(bindings)).collect(),
                result: callback.result.resolve(bindings),
            })),
            other => other.clone(),
        }
    }

    /// Learns this type's parameters from a value that is given for it.
    pub fn bind(&self, given: &Self, bindings: &mut Bindings) {
        match (self, given) {
            (Self::Parameter(letter), _) if bindings.iter().all(|(other, _)| other != letter) => {
                bindings.push((*letter, if *given == Self::Nothing { Self::Any } else { given.clone() }));
            }
            (Self::List(item) | Self::Set(item), Self::List(given) | Self::Set(given)) => item.bind(given, bindings),
            (Self::Function(wanted), Self::Function(given)) => wanted.result.bind(&given.result, bindings),
            (Self::Union(choices), _) => choices.iter().for_each(|choice| choice.bind(given, bindings)),
            _ => {}
        }
    }
}
