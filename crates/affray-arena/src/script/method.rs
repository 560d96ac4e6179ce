//! The table of classes and methods, and how a host calls into it.

use super::{Argument, Kind, Object, Reply, Value};
use crate::{Error, Result};

/// A sort of [`Object`].
pub struct Class {
    /// Its name, such as `Runtime`.
    pub name: &'static str,
    /// Its name in a sentence.
    pub description: &'static str,
    pub(super) groups: &'static [&'static [Method]],
}

impl Class {
    /// Its methods, in the order of the documentation.
    pub fn methods(&self) -> impl Iterator<Item = &'static Method> + use<> {
        self.groups.iter().copied().flatten()
    }

    /// The method of this name.
    pub fn method(&self, name: &str) -> Option<&'static Method> {
        self.methods().find(|method| method.name == name)
    }
}

/// Something that scripts can call on an object.
pub struct Method {
    /// Its name, such as `registerFighter`.
    pub name: &'static str,
    /// What it takes, after the object.
    pub parameters: &'static [Parameter],
    /// One line on what it does.
    pub documentation: &'static str,
    /// Whether it gives a bare value. It has no Result to fail in, so a host raises [`Reply::Failed`] as an error.
    pub is_plain: bool,
    pub(super) function: fn(&Object, &[Argument], &mut dyn Host) -> Result<Reply>,
}

/// One of a method's parameters.
pub struct Parameter {
    /// Its name, which is also the path of the error if it has the wrong type.
    pub name: &'static str,
    /// What it takes.
    pub kind: Kind,
    /// Whether it may be left out.
    pub is_optional: bool,
}

/// What a language does for the call that is under way.
///
/// A script's functions stay on the host's side, where its collector can see the cycles that they are part of.
pub trait Host {
    /// Makes the object that was called hold the function among the arguments, or none if there is none.
    ///
    /// # Errors
    /// If it cannot, in which case the object holds what it held before.
    fn keep_function(&mut self) -> Result<()>;

    /// Calls the function that the object holds, and gives its first two results.
    ///
    /// # Errors
    /// With the message of the error that the function raised.
    fn call_function(&mut self, arguments: &[&dyn Value]) -> Result<[Argument<'static>; 2], String>;
}

impl Method {
    /// Calls it. The arguments' types are checked first, in order, and then their values.
    pub fn call(&self, object: &Object, arguments: &[Argument], host: &mut dyn Host) -> Reply {
        if arguments.len() > self.parameters.len() {
            let message = format!("{} takes {} arguments, not {}", self.name, self.parameters.len(), arguments.len());
            return Reply::Failed(Error::invalid("arguments", message));
        }
        (self.function)(object, arguments, host).unwrap_or_else(Reply::Failed)
    }
}

/// Declares methods of one variant of [`Object`]. Each body sees the variant's content and the host by the given names.
macro_rules! methods {
    (
        $variant:ident($this:pat), $host:pat =>
        $(#[doc = $doc:literal] $(#[$plain:ident])? fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $body:block)*
    ) => {
        &[$($crate::script::Method {
            name: stringify!($name),
            parameters: &[$($crate::script::Parameter {
                name: stringify!($parameter),
                kind: <$type as $crate::script::argument::FromArgument>::KIND,
                is_optional: <$type as $crate::script::argument::FromArgument>::IS_OPTIONAL,
            }),*],
            documentation: $doc.trim_ascii(),
            is_plain: !concat!($(stringify!($plain))?).is_empty(),
            #[allow(non_snake_case, unused_mut, unused_variables, reason = "parameters have the scripts' names")]
            function: |object, arguments, $host| {
                let $crate::script::Object::$variant($this) = object else {
                    let message = format!("{} has no method `{}`", object.class().description, stringify!($name));
                    return Err($crate::Error::invalid("self", message));
                };
                let (mut arguments, nothing) = (arguments.iter(), $crate::script::Argument::Nothing);
                $(let $parameter: $type = arguments.next().unwrap_or(&nothing).read(stringify!($parameter))?;)*
                $body
            },
        }),*]
    };
}
pub(super) use methods;
