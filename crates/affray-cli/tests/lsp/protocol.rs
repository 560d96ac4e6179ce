use std::io::Write;

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use crate::Project;
use crate::editor::Editor;

#[test]
fn bad_messages_are_refused_and_the_session_goes_on() {
    let mut project = Project::new("duel", &[]);
    let (uri, editor) = (project.uri("a.gts"), &mut project.editor);
    assert_eq!(editor.request("textDocument/rename", json!({})).unwrap_err().code, ErrorCode::MethodNotFound as i32);
    assert_eq!(editor.request("textDocument/hover", json!({})).unwrap_err().code, ErrorCode::InvalidParams as i32);
    editor.notify("textDocument/didOpen", json!({"textDocument": 7}));
    let far = json!({"line": 99, "character": 99});
    assert_eq!(editor.ask("hover", &uri, far.clone()), Value::Null, "it is not open");
    assert_eq!(editor.ask("completion", "untitled:Untitled-1", far.clone()), Value::Null);
    assert!(editor.open(&uri, "").is_empty());
    let backwards = json!({"start": far, "end": {"line": 0, "character": 0}});
    assert_eq!(editor.change(&uri, json!({"range": backwards, "text": "("})).len(), 1);
}

#[test]
fn a_session_that_ends_without_a_shutdown_fails() {
    let endings: [fn(&mut Editor); 3] = [
        |editor| editor.notify("exit", Value::Null),
        |editor| drop(editor.process.stdin.take()),
        |editor| editor.process.stdin.as_mut().unwrap().write_all(b"Content-Length: 2\r\n\r\n!!").unwrap(),
    ];
    for end in endings {
        let mut editor = Editor::start(None, &["--stdio"]);
        end(&mut editor);
        assert_eq!(editor.process.wait().unwrap().code(), Some(1));
    }
}
