use serde_json::{Value, json};

use crate::editor::{Editor, uri};
use crate::{Project, columns};

fn messages(diagnostics: &[Value]) -> Vec<&str> {
    diagnostics.iter().map(|diagnostic| diagnostic["message"].as_str().unwrap()).collect()
}

#[test]
fn a_slip_is_shown_in_utf16_columns_and_goes_when_it_is_mended() {
    for mark in ["", "\u{feff}"] {
        let mut project = Project::new("duel", &[]);
        let found =
            project.open("新 卡.gts", &format!("{mark}define status {{\r\n  id 1; /* 冻😀 */ duraton 2;\r\n}}\r\n"));
        assert_eq!(messages(&found), ["there is no attribute `duraton` here\nhelp: did you mean `duration`?"]);
        assert_eq!((columns(&found[0]["range"]), &found[0]["severity"]), ([1, 18, 25], &json!(1)));
        let mended = json!({"range": found[0]["range"], "text": "duration"});
        assert!(project.editor.change(&project.uri("新 卡.gts"), mended).is_empty());
    }
}

#[test]
fn an_edit_shows_what_it_breaks_in_closed_files_until_it_is_dropped() {
    let (burn, user) = ("define status { id 1 as Burn; }", "import { Burn } from \"../burn\";");
    let mut project = Project::new("duel", &[("burn.gts", burn), ("卡/user.gts", user)]);
    let user = project.uri("卡/user.gts");
    assert!(project.open("burn.gts", &burn.replace("Burn", "Burns")).is_empty());
    assert!(messages(&project.editor.shown[&user])[0].contains("exports no `Burn`"));
    project.editor.notify("textDocument/didClose", json!({"textDocument": {"uri": project.uri("burn.gts")}}));
    assert!(project.editor.diagnostics(&user, None).is_empty());
}

#[test]
fn the_manifest_names_the_ruleset_and_the_packs_below() {
    let status = "define status { id 1; period 1; on tick { :characterStatus(2); } }";
    let mut project = Project::new("duel", &[("../base/a.gts", "define status { id 2; }")]);
    assert!(messages(&project.open("a.gts", status))[0].contains("no attribute `period`"));
    project.write("affray.toml", "ruleset = \"arena\"\nextends = [\"../base\"]");
    project.editor.notify("workspace/didChangeWatchedFiles", json!({"changes": []}));
    assert!(project.editor.diagnostics(&project.uri("a.gts"), None).is_empty());
    assert!(messages(&project.open("affray.toml", "ruleset = \"chess\""))[0].contains("unknown ruleset `chess`"));
}

#[test]
fn without_a_manifest_the_workspace_is_the_pack_and_the_option_its_ruleset() {
    let project = Project::new("duel", &[("../bare/a/one.gts", "define status { id 2 as Two; }")]);
    let bare = project.pack.with_file_name("bare");
    let text = "import { Two } from \"../a/one\"; define fighter { id 1; statuses Two; }";
    assert!(Editor::start(Some(&bare), &["--ruleset", "arena"]).open(&uri(&bare.join("b/two.gts")), text).is_empty());
    let alone = Editor::start(None, &[]).open(&uri(&bare.join("a/lone.gts")), "define status { id 2; }");
    assert!(alone.is_empty(), "outside any workspace, its neighbour's id is no rival");
}

#[test]
fn decks_and_packages_are_checked_too() {
    let mut duel = Project::new("duel", &[("decks/mine.toml", "characters = [\"Nobody\"]")]);
    duel.open("a.gts", "");
    assert!(messages(&duel.editor.shown[&duel.uri("decks/mine.toml")]).concat().contains("`Nobody`"));

    let mut table = Project::new("table", &[("init.lua", "\nerror('the wick is wet')")]);
    assert!(table.open("a.gts", "define general ferryman { kingdom wei; skills jianxiong; }").is_empty());
    let problems = &table.editor.shown[&table.uri("init.lua")];
    assert!(messages(problems)[0].contains("the wick is wet"));
    assert_eq!(problems[0]["range"]["start"]["line"], 1);
}

#[test]
fn a_problem_with_no_place_is_shown_in_the_open_document() {
    let mut project = Project::new("duel", &[]);
    std::fs::write(project.pack.join("old.gts"), [0xff, 0xfe]).unwrap();
    assert!(messages(&project.open("a.gts", ""))[0].contains("old.gts:1: the file is not UTF-8"));
}

#[test]
fn the_starter_packs_are_clean() {
    let packs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packs").canonicalize().unwrap();
    let mut editor = Editor::start(Some(&packs), &[]);
    for file in ["duel/bell.gts", "arena/distances.gts", "table/wei.gts"].map(|file| packs.join(file)) {
        editor.open(&uri(&file), &std::fs::read_to_string(&file).unwrap());
    }
    assert_eq!(editor.shown.values().flatten().collect::<Vec<_>>(), Vec::<&Value>::new());
}
