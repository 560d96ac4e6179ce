//! The JSON-RPC 2.0 envelope: requests, notifications, batches and errors.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

/// The longest message that a transport should read: 1 MiB.
pub const MAX_MESSAGE_BYTES: usize = 1 << 20;

/// The standard error codes, then this server's.
#[derive(Clone, Copy)]
pub enum Code {
    /// The message is not JSON.
    ParseError = -32700,
    /// It is not a request, or is too long.
    InvalidRequest = -32600,
    /// There is no such method.
    MethodNotFound = -32601,
    /// The parameters are wrong, or ask for something impossible.
    InvalidParams = -32602,
    /// The server could not do what it should have.
    InternalError = -32603,
    /// A pack cannot be read, or does not compile.
    BadContent = -32000,
    /// The answer is not legal.
    Refused = -32001,
    /// Content failed while it ran.
    Fault = -32002,
    /// No resample led to what the seat has seen.
    NoResample = -32003,
}

/// Why a method failed.
#[derive(Debug, Serialize)]
pub struct Error {
    code: i32,
    message: String,
    #[serde(skip_serializing_if = "Value::is_null")]
    data: Value,
}

impl Error {
    /// An error with no data.
    pub fn new(code: Code, message: impl ToString) -> Self {
        Self { code: code as i32, message: message.to_string(), data: Value::Null }
    }

    /// The same, with details for programs.
    #[must_use]
    pub fn with_data(self, data: Value) -> Self {
        Self { data, ..self }
    }
}

/// What a method gives back. The result is already text, which keeps its keys in their declared order.
pub type Reply = Result<Box<RawValue>, Error>;

/// Reads a method's parameters.
pub fn parse<P: DeserializeOwned>(params: Value) -> Result<P, Error> {
    if !params.is_object() {
        return Err(Error::new(Code::InvalidParams, "give `params` by name, as an object"));
    }
    serde_path_to_error::deserialize(params).map_err(|error| Error::new(Code::InvalidParams, error))
}

/// Writes a method's result.
pub fn encode(result: &impl Serialize) -> Reply {
    serde_json::value::to_raw_value(result).map_err(|error| Error::new(Code::InternalError, error))
}

#[derive(Serialize)]
struct Response {
    jsonrpc: &'static str,
    id: Value,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Body {
    Result(Box<RawValue>),
    Error(Error),
}

impl Response {
    fn new(id: Value, result: Reply) -> Self {
        Self { jsonrpc: "2.0", id, body: result.map_or_else(Body::Error, Body::Result) }
    }

    fn invalid(id: Value, reason: impl ToString) -> Self {
        Self::new(id, Err(Error::new(Code::InvalidRequest, reason)))
    }
}

/// The line that answers `line`, if it needs one. `call` runs a method with its parameters.
pub fn reply(line: &[u8], call: &mut impl FnMut(&str, Value) -> Reply) -> Option<String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii_end();
    if line.is_empty() {
        return None;
    }
    match serde_json::from_slice(line) {
        Err(error) => {
            let error = Error::new(Code::ParseError, format!("the line is not JSON: {error}"));
            Some(to_line(&Response::new(Value::Null, Err(error))))
        }
        Ok(Value::Array(batch)) if batch.is_empty() => Some(refuse("a batch needs at least one request")),
        Ok(Value::Array(batch)) => {
            let responses: Vec<_> = batch.into_iter().filter_map(|request| respond(request, call)).collect();
            (!responses.is_empty()).then(|| to_line(&responses))
        }
        Ok(request) => respond(request, call).as_ref().map(to_line),
    }
}

/// The line that answers input in which no request could be found.
pub fn refuse(reason: impl ToString) -> String {
    to_line(&Response::invalid(Value::Null, reason))
}

fn respond(request: Value, call: &mut impl FnMut(&str, Value) -> Reply) -> Option<Response> {
    let Value::Object(mut request) = request else {
        return Some(Response::invalid(Value::Null, "a request is a JSON object"));
    };
    let id = request.remove("id");
    if !matches!(id, None | Some(Value::Null | Value::Number(_) | Value::String(_))) {
        return Some(Response::invalid(Value::Null, "`id` must be a string, a number or null"));
    }
    let params = request.remove("params").unwrap_or_else(|| Value::Object(Default::default()));
    let reason = match request.get("method").and_then(Value::as_str) {
        _ if request.get("jsonrpc").is_none_or(|version| version != "2.0") => r#"`jsonrpc` must be "2.0""#,
        None => "`method` must be a string",
        Some(_) if !params.is_object() && !params.is_array() => "`params` must be an object",
        Some(method) => {
            let result = call(method, params);
            return id.map(|id| Response::new(id, result));
        }
    };
    Some(Response::invalid(id.unwrap_or_default(), reason))
}

fn to_line(response: &impl Serialize) -> String {
    serde_json::to_string(response).expect("a response is made of JSON values")
}
