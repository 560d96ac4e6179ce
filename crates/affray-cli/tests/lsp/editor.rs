//! An editor, as far as `affray lsp` can tell: it runs the built command and speaks the protocol over its pipes.

use std::collections::HashMap;
use std::io::BufReader;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

pub struct Editor {
    pub process: Child,
    replies: BufReader<ChildStdout>,
    version: i32,
    /// The last diagnostics of each URI.
    pub shown: HashMap<String, Vec<Value>>,
}

pub fn uri(path: &Path) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/-._".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    format!("file://{}", path.to_str().unwrap().bytes().map(escape).collect::<String>())
}

impl Editor {
    pub fn start(folder: Option<&Path>, options: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_affray"));
        let mut process =
            command.arg("lsp").args(options).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut editor = Self { process, replies, version: 0, shown: HashMap::new() };
        let reply = editor.request("initialize", json!({"capabilities": {}, "rootUri": folder.map(uri)})).unwrap();
        assert_eq!(reply["serverInfo"]["name"], "affray");
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.process.stdin.as_mut().unwrap()).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let request = Message::from(Request::new(1.into(), method.into(), params));
        request.write(self.process.stdin.as_mut().unwrap()).unwrap();
        loop {
            if let Message::Response(response) = self.read() {
                return response.response_result;
            }
        }
    }

    fn read(&mut self) -> Message {
        let message = Message::read(&mut self.replies).unwrap().expect("the server is running");
        if let Message::Notification(Notification { params, .. }) = &message
            && let Some(diagnostics) = params["diagnostics"].as_array()
        {
            self.shown.insert(params["uri"].as_str().unwrap().into(), diagnostics.clone());
        }
        message
    }

    /// Waits for the diagnostics of a file: those of a version, if one is given.
    pub fn diagnostics(&mut self, uri: &str, version: Option<i32>) -> Vec<Value> {
        loop {
            if let Message::Notification(Notification { params, .. }) = self.read()
                && params["uri"] == uri
                && version.is_none_or(|version| params["version"] == version)
            {
                return self.shown[uri].clone();
            }
        }
    }

    /// Opens a document, and gives its diagnostics.
    pub fn open(&mut self, uri: &str, text: &str) -> Vec<Value> {
        self.version += 1;
        let document = json!({"uri": uri, "languageId": "gamingts", "version": self.version, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.diagnostics(uri, Some(self.version))
    }

    /// Makes one change to a document, and gives its diagnostics.
    pub fn change(&mut self, uri: &str, change: Value) -> Vec<Value> {
        self.version += 1;
        let document = json!({"uri": uri, "version": self.version});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [change]}));
        self.diagnostics(uri, Some(self.version))
    }

    /// Asks for `completion`, `hover` or `definition`.
    pub fn ask(&mut self, question: &str, uri: &str, position: Value) -> Value {
        let place = json!({"textDocument": {"uri": uri}, "position": position});
        self.request(&format!("textDocument/{question}"), place).unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if self.process.try_wait().unwrap().is_none() && !std::thread::panicking() {
            self.request("shutdown", Value::Null).unwrap();
            self.notify("exit", Value::Null);
            assert!(self.process.wait().unwrap().success());
        }
    }
}

/// The protocol's position of the end of a text.
pub fn position_after(text: &str) -> Value {
    let line = text.rsplit('\n').next().unwrap();
    json!({"line": text.matches('\n').count(), "character": line.encode_utf16().count()})
}
