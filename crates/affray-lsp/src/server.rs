//! The protocol's lifecycle and its messages.

use std::collections::BTreeMap;
use std::path::PathBuf;

use affray::RulesetName;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidChangeWorkspaceFolders, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, LogMessage, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{Completion, GotoDefinition, HoverRequest, RegisterCapability, Request as _};
use lsp_types::{
    DidChangeTextDocumentParams, DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, PublishDiagnosticsParams, TextDocumentPositionParams, TextDocumentSyncKind, Uri,
};
use serde_json::{Value, from_value, json};

use crate::diagnose::{Problems, diagnose};
use crate::document::Document;
use crate::workspace::{OpenDocument, Workspace};
use crate::{questions, uri};

/// Why a session with an editor did not end well.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    /// A message is out of order or malformed.
    #[error("the editor broke the protocol: {0}")]
    Protocol(#[from] lsp_server::ProtocolError),
    /// The streams have failed.
    #[error("cannot talk to the editor: {0}")]
    Transport(#[from] std::io::Error),
    /// The input ended, or `exit` came, before `shutdown`.
    #[error("the editor left without asking for a shutdown")]
    Abandoned,
}

/// Serves one editor on standard input and output. Packs that name no ruleset are for `default_ruleset`.
///
/// # Errors
/// If a message is no JSON-RPC, or the session ends without a `shutdown`.
pub fn serve(default_ruleset: RulesetName) -> Result<(), ServerError> {
    let (connection, threads) = Connection::stdio();
    let workspace = Workspace { default_ruleset, ..Workspace::default() };
    let result =
        Server { connection, workspace, published: Problems::new(), edited: Vec::new(), is_stale: false }.run();
    // After a breach of the protocol, the reader may still be waiting for input.
    if !matches!(&result, Err(ServerError::Protocol(error)) if !error.channel_is_disconnected()) {
        threads.join()?;
    }
    result
}

struct Server {
    connection: Connection,
    workspace: Workspace,
    /// What the editor is showing.
    published: Problems,
    /// The documents that have changed since then, each of which gets an answer.
    edited: Vec<PathBuf>,
    is_stale: bool,
}

impl Server {
    fn run(mut self) -> Result<(), ServerError> {
        self.initialise()?;
        loop {
            // A burst of edits is checked once, after the questions that came with it.
            let waiting = self.connection.receiver.try_recv().ok();
            if waiting.is_none() && self.is_stale {
                self.publish();
            }
            let message = waiting.or_else(|| self.connection.receiver.recv().ok()).ok_or(ServerError::Abandoned)?;
            if self.handle(message)? {
                return Ok(());
            }
        }
    }

    fn initialise(&mut self) -> Result<(), ServerError> {
        let (id, params) = self.connection.initialize_start()?;
        let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let uris = folders.chain([&params["rootUri"]]).filter_map(|uri| uri.as_str()?.parse::<Uri>().ok());
        self.workspace.folders = uris.filter_map(|folder| uri::to_path(&folder)).collect();
        let capabilities = json!({
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": TextDocumentSyncKind::INCREMENTAL, "save": true},
            "completionProvider": {"triggerCharacters": [".", ":", "\""]},
            "hoverProvider": true,
            "definitionProvider": true,
            "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}},
        });
        let server = json!({"name": "affray", "version": env!("CARGO_PKG_VERSION")});
        self.connection.initialize_finish(id, json!({"capabilities": capabilities, "serverInfo": server}))?;
        if params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
            let options = json!({"watchers": [{"globPattern": "**/*.{gts,ts,toml,lua}"}]});
            let watch = json!({"id": "packs", "method": DidChangeWatchedFiles::METHOD, "registerOptions": options});
            self.send(Request::new(0.into(), RegisterCapability::METHOD.into(), json!({"registrations": [watch]})));
        }
        Ok(())
    }

    /// If the editor has gone, the next read says so.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }

    /// Says whether the session is over.
    fn handle(&mut self, message: Message) -> Result<bool, ServerError> {
        match message {
            Message::Request(request) if self.connection.handle_shutdown(&request)? => return Ok(true),
            Message::Request(request) => self.send(self.answer(request)),
            Message::Notification(notification) if notification.method == Exit::METHOD => {
                return Err(ServerError::Abandoned);
            }
            Message::Notification(Notification { method, params }) => {
                if let Err(error) = self.take_note(&method, params) {
                    let log = json!({"type": lsp_types::MessageType::ERROR, "message": format!("`{method}`: {error}")});
                    self.send(Notification::new(LogMessage::METHOD.into(), log));
                }
            }
            Message::Response(_) => {}
        }
        Ok(false)
    }

    fn answer(&self, Request { id, method, params }: Request) -> Response {
        let ask: fn(&Workspace, &TextDocumentPositionParams) -> Value = match &*method {
            Completion::METHOD => |workspace, place| json!(questions::complete(workspace, place)),
            HoverRequest::METHOD => |workspace, place| json!(questions::hover(workspace, place)),
            GotoDefinition::METHOD => |workspace, place| json!(questions::definition(workspace, place)),
            _ => {
                return Response::new_err(id, ErrorCode::MethodNotFound as i32, format!("`{method}` is not supported"));
            }
        };
        match from_value(params) {
            Ok(place) => Response::new_ok(id, ask(&self.workspace, &place)),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    fn take_note(&mut self, method: &str, params: Value) -> serde_json::Result<()> {
        let Workspace { folders, open, .. } = &mut self.workspace;
        match method {
            DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams { text_document: item } = from_value(params)?;
                let Some(path) = uri::to_path(&item.uri) else { return Ok(()) };
                let document = Document::new(item.text);
                open.insert(path.clone(), OpenDocument { uri: item.uri, version: item.version, document });
                self.edited.push(path);
            }
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document: item, content_changes } = from_value(params)?;
                let Some((path, open)) = open.iter_mut().find(|(_, open)| open.uri == item.uri) else { return Ok(()) };
                content_changes.into_iter().for_each(|change| open.document.apply(change));
                open.version = item.version;
                self.edited.push(path.clone());
            }
            DidCloseTextDocument::METHOD => {
                let DidCloseTextDocumentParams { text_document: item } = from_value(params)?;
                open.retain(|_, open| open.uri != item.uri);
            }
            DidChangeWorkspaceFolders::METHOD => {
                let DidChangeWorkspaceFoldersParams { event } = from_value(params)?;
                let removed: Vec<_> = event.removed.iter().filter_map(|folder| uri::to_path(&folder.uri)).collect();
                folders.retain(|folder| !removed.contains(folder));
                folders.extend(event.added.iter().filter_map(|folder| uri::to_path(&folder.uri)));
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    /// Checks every pack that has an open document, and tells the editor what has changed.
    fn publish(&mut self) {
        let Workspace { open, .. } = &self.workspace;
        let packs: BTreeMap<_, _> = open.iter().map(|(path, open)| (self.workspace.pack_of(path), &open.uri)).collect();
        let mut problems = Problems::new();
        for (file, found) in packs.into_iter().flat_map(|(pack, uri)| diagnose(&self.workspace, &pack, uri)) {
            // A pack that another extends is compiled with both.
            let known = problems.entry(file).or_default();
            let new: Vec<_> = found.into_iter().filter(|problem| !known.contains(problem)).collect();
            known.extend(new);
        }
        let edited: Vec<_> = self.edited.drain(..).filter_map(|path| Some(open.get(&path)?.uri.to_string())).collect();
        let mut files: Vec<_> = edited.iter().chain(problems.keys()).chain(self.published.keys()).collect();
        files.retain(|&file| edited.contains(file) || problems.get(file) != self.published.get(file));
        // Edited documents come last, so that their answer says that the check is over.
        files.sort_by_key(|&file| (edited.contains(file), file));
        files.dedup();
        for (file, uri) in files.into_iter().filter_map(|file| Some((file, file.parse::<Uri>().ok()?))) {
            let version = open.values().find(|open| open.uri == uri).map(|open| open.version);
            let params = PublishDiagnosticsParams::new(uri, problems.get(file).cloned().unwrap_or_default(), version);
            self.send(Notification::new(PublishDiagnostics::METHOD.into(), params));
        }
        (self.published, self.is_stale) = (problems, false);
    }
}
