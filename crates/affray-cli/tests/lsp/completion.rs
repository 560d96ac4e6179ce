use serde_json::Value;

use crate::{Project, columns};

const OTHERS: &str = "define status { id 7 as Burn; variable heat, 1; }\ndefine summon { id 8 as Wisp; }";

pub fn labels(list: &Value) -> Vec<&str> {
    list["items"].as_array().into_iter().flatten().map(|item| item["label"].as_str().unwrap()).collect()
}

/// Each case is a text, the words that it must offer, and those that it must not.
fn check(ruleset: &str, cases: &[(&str, &str, &str)]) {
    let mut project = Project::new(ruleset, if ruleset == "duel" { &[("others.gts", OTHERS)] } else { &[] });
    let mut failures = Vec::new();
    for (text, wanted, unwanted) in cases {
        for text in [text.to_string(), text.replace('\n', "\r\n")] {
            let list = project.ask("completion", &text);
            let offered = labels(&list);
            let missing = wanted.split_whitespace().filter(|word| !offered.contains(word));
            let wrong: Vec<_> =
                missing.chain(unwanted.split_whitespace().filter(|word| offered.contains(word))).collect();
            failures.extend((!wrong.is_empty()).then(|| format!("{text:?}: {wrong:?}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn attributes_are_those_of_their_block() {
    check(
        "duel",
        &[
            ("def‸", "define import", "status"),
            ("define ‸", "status card character", "duration"),
            ("define status { id 1; ‸ }", "duration on shield", "health when ~action"),
            ("define character { id 1; hea‸lth 3; }", "health energy", "shield"),
            ("define status { id 1; on damaged { ‸ } }", "when usage listenTo", "duration"),
            ("define status { id 1; on damaged { usage 1 { ‸ } } }", "append autoDecrease", "when"),
            ("define status { id 1; // ‸\n}", "", "duration"),
        ],
    );
    check("arena", &[("define ability { id 1; ‸ }", "phases cooldown", "health")]);
    check(
        "table",
        &[
            ("define skill a { on phaseStart { ‸ } }", "phase cost", "losing"),
            ("define skill a { on afterCardsMove { ‸ } }", "losing", "phase"),
        ],
    );
}

#[test]
fn words_are_those_of_the_wanted_type() {
    check(
        "duel",
        &[
            ("define status { id 1; on ‸ }", "damaged endPhase", "tick"),
            ("define status { id 1; on damaged { listenTo ‸; } }", "samePlayer all", "damaged Math"),
            ("define character { id 1; tags pyro, s‸; }", "sword pyro", "s_"),
            ("define card { id 1; cost DiceType.‸ }", "Pyro Aligned", "Physical"),
            ("define card { id 1; :drawCards(1, { ‸ }); }", "who", "Math"),
            ("define card { id 1; :drawCards(1, { who: \"‸\" }); }", "my opp", ""),
            ("define card { id 1; :drawCards(1, { who: ‸ }); }", "\"my\" \"opp\"", "my"),
            ("define status { id 1; on damaged { :getVariable(\"‸\"); } variable own, 1; }", "own", "heat"),
            ("define status { id 1; variable own, 1; on damaged { :variables.‸ } }", "own", ""),
        ],
    );
    check("arena", &[("define status { id 1; on ‸ }", "tick staggered", "endPhase")]);
    check(
        "table",
        &[
            ("define general a { skills ‸ }\ndefine skill mine {}", "mine jianxiong", "slash"),
            ("define skill a { viewAs ‸ }", "slash jink", "jianxiong"),
        ],
    );
}

#[test]
fn members_follow_the_inferred_type() {
    check(
        "duel",
        &[
            ("define card { id 1; :‸ }", "damage drawCards self", "Math"),
            ("define status { id 1; on increaseDamage { :e.‸ } }", "increaseDamage target", "deductCost"),
            ("define status { id 1; on deductOmniDice { :e.‸ } }", "deductOmniCost", "increaseDamage"),
            ("define card { id 1; :queryAll($.my.‸) }", "active character", "damage"),
            ("define card { id 1; :queryAll($.my.character).map((each) => each?.‸) }", "health", "map"),
            ("define card { id 1; const all = :queryAll($.my.character); all.‸ }", "filter length", "health"),
            ("define card { id 1; const mine = 1; :drawCards(1); mi‸\n}", "mine Math", "damage"),
            ("define status { id 1; defineSnippet flare {} on damaged { :callSnippet.‸ } }", "flare", ""),
            ("const isHurt = (it: Entity) => it.‸;", "health", "floor"),
            ("const half = Math.‸", "floor", "random"),
        ],
    );
    check("table", &[("define skill a { on damaged { :e.source.hand[0].‸ } }", "suit number", "hand")]);
}

#[test]
fn a_half_typed_file_is_still_understood() {
    let wanted = "increaseDamage target";
    check(
        "duel",
        &[
            ("define status {\n  id 1;\n  on increaseDamage {\n    when :( :e.‸", wanted, ""),
            (
                "define status {\n  on increaseDamage {\n    if (:e.‸\n    :dispose();\n  }\n}\ndefine card { id 2; }",
                wanted,
                "",
            ),
            ("define status {\n  on increaseDamage {\n    const a = true ? [:e.‸\n  }\n}", wanted, ""),
            ("define status {\n  on increaseDamage {\n    :heal(1, \"\n    :self.\n    :e.‸\n  }\n}", wanted, ""),
            ("define card {\n  :heal((\n\ndefine status {\n  on increaseDamage { :e.‸ }\n}\nconst x = ", wanted, ""),
            ("define status {\n  on damaged {\n    :getVariable(\"‸\n  }\n  variable late, 1;\n}", "late", ""),
            ("define status {\n  on damaged {\n    :‸\n    usage 1;\n  }\n}", "damage", ""),
            (
                "define card {\n  :summon(‸\n\ndefine summon {\n  id 5 as Later;\n  on endPhase {\n",
                "Later Wisp",
                "Burn",
            ),
            ("import { ‸ } from \"./others\";", "Burn Wisp", "Math"),
        ],
    );
}

#[test]
fn another_files_definition_comes_first_and_with_its_import() {
    let mut project = Project::new("duel", &[("状态/others.gts", OTHERS)]);
    let list =
        project.ask_in("cards/a.gts", "completion", "// 冻\r\ndefine card { id 1; /*😀*/ :characterStatus(B‸u); }");
    let best = list["items"].as_array().unwrap().iter().min_by_key(|item| item["sortText"].as_str()).unwrap();
    assert_eq!((best["label"].as_str(), columns(&best["textEdit"]["range"])), (Some("Burn"), [1, 44, 46]));
    assert_eq!(best["additionalTextEdits"][0]["newText"], "import { Burn } from \"../状态/others.gts\";\r\n");
}

#[test]
fn every_keystroke_of_a_definition_gets_an_answer() {
    let text = "/** @name 火 */\ndefine status {\n  id 1 as A;\n  on damaged {\n    when :( :e.value > 1 ? `${A}` : '冻' );\n    \
        for (const x of [1]) { :drawCards(x, { who: \"my\" }); }\n  }\n}";
    let mut project = Project::new("duel", &[]);
    for (end, _) in text.char_indices() {
        let typed = format!("{}‸", &text[..end]);
        let list = project.ask("completion", &typed);
        assert!(list["items"].is_array(), "{typed}");
        assert!(!typed.ends_with(":e.‸") || labels(&list).contains(&"value"));
    }
}
