//! Scenario tests have a vocabulary of their own.

use serde_json::json;

use crate::completion::labels;
use crate::{Project, columns};

const WARD: &str = "/** @name 护盾 */\ndefine status { id 7 as Ward; shield 1; }";
const TEST: &str = "import { Ward } from \"./ward\";\n\
    define test \"it is there\" {\n  my { character Dummy { status Ward; } }\n  :expect(:my.active.health).toBe(10);\n}";

#[test]
fn a_test_is_checked_with_its_own_words_and_against_the_content() {
    let mut project = Project::new("duel", &[("ward.gts", WARD)]);
    assert_eq!(project.open("ward.test.gts", TEST), [json!(null); 0]);
    let found = project.editor.change(&project.uri("ward.test.gts"), json!({"text": TEST.replace("toBe", "toBee")}));
    assert!(found[0]["message"].as_str().unwrap().contains("did you mean `toBe`?"));
}

#[test]
fn a_half_typed_test_gets_completion_hover_and_definitions() {
    let mut duel = Project::new("duel", &[("ward.gts", WARD)]);
    let mut table = Project::new("table", &[("toll.gts", "define general ferryman { kingdom wei; }")]);
    for (is_duel, text, wanted) in [
        (true, "define ‸", "test"),
        (true, "define test \"a\" {\n  my { character Dummy { ‸", "status"),
        (true, "define test \"a\" {\n  my { combatStatus \"‸", "护盾"),
        (true, "define test \"a\" {\n  :expect(1).‸", "toBe"),
        (false, "define test \"a\" {\n  my { hand ‸", "slash"),
        (false, "define test \"a\" {\n  my { general ‸", "caocao"),
    ] {
        let list = if is_duel { &mut duel } else { &mut table }.ask_in("a.test.gts", "completion", text);
        assert!(labels(&list).contains(&wanted), "{text}: {:?}", labels(&list));
    }
    let hover = duel.ask_in("a.test.gts", "hover", &TEST.replace("status Ward", "status W‸ard"));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("**护盾**"));
    let found = table.ask_in("a.test.gts", "definition", "define test \"a\" {\n  my { general ferry‸man");
    assert_eq!((&found["uri"], columns(&found["range"])), (&table.uri("toll.gts").into(), [0, 15, 23]));
}
