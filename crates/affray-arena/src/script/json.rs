//! The call surface in JSON, for clients in other processes.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use serde_json::{Map, Value as Json, json};

use super::navigation::GridCopies;
use super::{Argument, Fields, Host, List, Module, Object, Reply, Runtime, Value, Visitor};
use crate::Result;

/// One runtime, and the objects that its client has made. In JSON an object is `{"object": NUMBER, "class": NAME}`.
pub struct Session {
    module: Object,
    runtime: Object,
    objects: BTreeMap<u64, Object>,
    /// Numbers are never used again, so a stale one cannot reach another object.
    last_number: u64,
}

/// Why a call has no Result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallError {
    /// No object has this number.
    UnknownObject(u64),
    /// The object has no such method.
    UnknownMethod {
        /// What was asked for.
        name: String,
        /// The nearest name that exists, if one is near.
        closest: Option<&'static str>,
    },
    /// A method that gives a bare value refused its arguments.
    Refused(crate::Error),
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownObject(number) => write!(f, "there is no object {number}"),
            Self::UnknownMethod { name, closest: None } => write!(f, "there is no method `{name}`"),
            Self::UnknownMethod { name, closest: Some(closest) } => {
                write!(f, "there is no method `{name}`; did you mean `{closest}`?")
            }
            Self::Refused(error) => f.write_str(error.message()),
        }
    }
}

impl std::error::Error for CallError {}

impl Session {
    /// A session with a new runtime of this module, whose content's chances follow the seed.
    pub fn new(module: Module, seed: u64) -> Self {
        let runtime = module.new_runtime(seed);
        Self { module: Object::Module(Rc::new(module)), runtime, objects: BTreeMap::new(), last_number: 0 }
    }

    /// Calls a method of the numbered object, or else of the runtime or the module, and gives its Result.
    ///
    /// # Errors
    /// If the call cannot be made at all. A refusal by the method is a Result, and not an error.
    pub fn call(&mut self, object: Option<u64>, name: &str, arguments: &[Json]) -> Result<Json, CallError> {
        let receivers = match object {
            Some(number) => vec![self.object(number)?],
            None => vec![&self.runtime, &self.module],
        };
        let found = receivers.iter().find_map(|&receiver| Some((receiver, receiver.class().method(name)?)));
        let (receiver, method) = found.ok_or_else(|| {
            let names = receivers.iter().flat_map(|receiver| receiver.class().methods()).map(|method| method.name);
            CallError::UnknownMethod { name: name.to_owned(), closest: affray_core::closest(name, names) }
        })?;
        let arguments = arguments.iter().map(|argument| match argument.get("object").and_then(Json::as_u64) {
            Some(number) => self.object(number).cloned().map(Argument::Object),
            None => Ok(to_argument(argument)),
        });
        match method.call(receiver, &arguments.collect::<Result<Vec<_>, _>>()?, &mut NoFunctions) {
            Reply::Failed(error) if method.is_plain => Err(CallError::Refused(error)),
            reply => Ok(self.encode(&reply)),
        }
    }

    /// The runtime, for a host that also makes typed calls on it.
    pub fn runtime(&self) -> &Rc<Runtime> {
        let Object::Runtime(runtime) = &self.runtime else { unreachable!("a session is made with a runtime") };
        runtime
    }

    /// The runtime's fighters, projectiles and checksum.
    pub fn state(&mut self) -> Json {
        self.encode(&self.runtime().overview())
    }

    /// Lets go of an object. What else holds it, as a runtime holds its provider, still does.
    ///
    /// # Errors
    /// If there is no such object.
    pub fn release(&mut self, object: u64) -> Result<(), CallError> {
        self.objects.remove(&object).map(drop).ok_or(CallError::UnknownObject(object))
    }

    /// An independent copy of the runtime and of every object, under the same numbers.
    #[must_use]
    pub fn fork(&self) -> Self {
        let mut grids = GridCopies::default();
        Self {
            module: self.module.clone(),
            runtime: self.runtime.fork(&mut grids),
            objects: self.objects.iter().map(|(&number, object)| (number, object.fork(&mut grids))).collect(),
            last_number: self.last_number,
        }
    }

    fn object(&self, number: u64) -> Result<&Object, CallError> {
        self.objects.get(&number).ok_or(CallError::UnknownObject(number))
    }

    fn encode(&mut self, value: &dyn Value) -> Json {
        self.encode_with(|visitor| value.visit(visitor))
    }

    fn encode_with(&mut self, visit: impl FnOnce(&mut dyn Visitor)) -> Json {
        let mut encoder = Encoder { session: self, json: Json::Null };
        visit(&mut encoder);
        encoder.json
    }
}

fn to_argument(json: &Json) -> Argument<'_> {
    match json {
        Json::Null => Argument::Nothing,
        Json::Bool(value) => Argument::Boolean(*value),
        Json::Number(number) => match number.as_i64() {
            Some(integer) => Argument::Integer(integer),
            None => Argument::Number(number.as_f64().unwrap_or(f64::NAN)),
        },
        Json::String(text) => Argument::Text(text.into()),
        Json::Array(_) => Argument::Other("a list"),
        Json::Object(fields) => Argument::Record(Box::new(fields)),
    }
}

impl Fields for &Map<String, Json> {
    fn field(&self, key: &str) -> Argument<'_> {
        self.get(key).map_or(Argument::Nothing, to_argument)
    }
}

/// No JSON is a function, so there is never one to keep or to call.
pub(super) struct NoFunctions;

impl Host for NoFunctions {
    fn keep_function(&mut self) -> Result<()> {
        Ok(())
    }

    fn call_function(&mut self, _: &[&dyn Value]) -> Result<[Argument<'static>; 2], String> {
        Err("JSON has no functions".into())
    }
}

struct Encoder<'a> {
    session: &'a mut Session,
    json: Json,
}

impl Visitor for Encoder<'_> {
    fn nothing(&mut self) {
        self.json = Json::Null;
    }

    fn boolean(&mut self, value: bool) {
        self.json = value.into();
    }

    fn integer(&mut self, value: i64) {
        self.json = value.into();
    }

    fn number(&mut self, value: f64) {
        self.json = value.into();
    }

    fn text(&mut self, value: &str) {
        self.json = value.into();
    }

    fn record(&mut self, keys: &'static [&'static str], fields: &[&dyn Value]) {
        self.json = keys.iter().zip(fields).map(|(&key, &field)| (key, self.session.encode(field))).collect();
    }

    fn short_list(&mut self, items: &[&dyn Value]) {
        self.json = items.iter().map(|&item| self.session.encode(item)).collect();
    }

    fn list(&mut self, list: &List) {
        self.json =
            (0..list.len()).map(|index| self.session.encode_with(|item| list.visit_item(index, item))).collect();
    }

    fn object(&mut self, object: &Object) {
        self.session.last_number += 1;
        self.session.objects.insert(self.session.last_number, object.clone());
        self.json = json!({ "object": self.session.last_number, "class": object.class().name });
    }
}
