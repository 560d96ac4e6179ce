//! Hover and go to definition.

use serde_json::Value;

use crate::{Project, columns};

const BURN: &str = "/**\r\n * @name 燃烧\r\n * @description\r\n * 造成伤害。![x](y)\r\n */\r\n\
    define status {\r\n  /*😀*/ id 7 as Burn;\r\n}\r\nexport const MOST = 3;";

fn project() -> Project {
    Project::new("duel", &[("状态/burn.gts", BURN), ("all.gts", "export * from \"./状态/burn\";")])
}

fn hover(project: &mut Project, text: &str) -> String {
    project.ask("hover", text)["contents"]["value"].as_str().unwrap_or_default().into()
}

#[test]
fn hover_gives_the_vocabularys_types_and_line() {
    let mut project = project();
    for (text, wanted) in [
        ("define status { id 1; dur‸ation 2; }", "duration length: number\n```\nHow long the entity lasts."),
        ("define sum‸mon { id 1; }", "four places for summons"),
        (
            "define status { id 1; on dama‸ged {} }",
            "event damaged(e: DamageEvent)\n```\nIts character has taken damage.",
        ),
        ("define status { id 1; on damaged { :‸e; } }", "e: DamageEvent"),
        ("define card { id 1; :dam‸age(DamageType.Pyro, 1); }", "damage(type: number"),
        ("define card { id 1; :damage(DamageType.Py‸ro, 1); }", "Pyro = 3"),
        ("define card { id 1; const a‸ll = :queryAll($.my.character); }", "const all: Entity[]"),
        ("define card { id 1; :queryAll($.my.character).map((c) => ‸c); }", "let c: Entity"),
        ("define card {\n  :heal(Math.flo‸or(1.5\n", "Rounds down."),
        ("import { MOST } from \"./all\"; const A = MO‸ST;", "const MOST = 3"),
    ] {
        let shown = hover(&mut project, text);
        assert!(shown.contains(wanted), "{text}: {shown}");
    }
    assert_eq!(project.ask("hover", "define card { id 1; /* dam‸age */ }"), Value::Null);
}

#[test]
fn hover_shows_a_definitions_name_and_text_as_text() {
    let mut project = project();
    let imported =
        hover(&mut project, "import { Burn } from \"./all\"; define card { id 1; :characterStatus(Bu‸rn); }");
    assert_eq!(imported, "```typescript\ndefine status { id 7 as Burn }\n```\n**燃烧**\n\n造成伤害。!\\[x\\](y)");
    assert!(hover(&mut project, "define card { id 1; :characterStatus(‸7); }").contains("**燃烧**"));
    let own = hover(&mut Project::new("table", &[]), "/** @name 渡 */ define skill to‸ll {}");
    assert!(own.contains("define skill toll\n```\n**渡**"), "{own}");
    let starter = hover(&mut Project::new("table", &[]), "define general a { skills jian‸xiong; }");
    assert!(starter.contains("**Opportunist**\n\nAfter a card damages you"), "{starter}");
}

#[test]
fn definitions_are_found_through_imports_and_in_half_typed_files() {
    let mut project = project();
    for (text, file, place) in [
        ("import { Burn as B } from \"./all\";\ndefine card { :characterStatus(‸B); }", "状态/burn.gts", [6, 17, 21]),
        ("import { Bu‸rn } from \"./all\";", "状态/burn.gts", [6, 17, 21]),
        ("import { Burn } from \"./a‸ll\";", "all.gts", [0, 0, 0]),
        ("import { MOST } from \"./all\";\ndefine card {\n  :drawCards(MOST‸", "状态/burn.gts", [8, 13, 17]),
        (
            "define card {\n  :summon(Wi‸sp\n\ndefine summon {\n  id 5 as Wisp;\n  on endPhase {\n",
            "main.gts",
            [4, 10, 14],
        ),
        ("define card { const 冻 = 1; [1].map(() => ‸冻); }", "main.gts", [0, 20, 21]),
        ("define status { on damaged { :getVariable(\"he‸at\"); }\n variable heat, 1; }", "main.gts", [1, 10, 14]),
    ] {
        let found = project.ask("definition", text);
        assert_eq!(found["uri"], project.uri(file), "{text}");
        assert_eq!(columns(&found["range"]), place, "{text}");
    }
    assert_eq!(project.ask("definition", "define card { :dam‸age(); }"), Value::Null);

    let mut table = Project::new("table", &[("toll.gts", "define skill toll {\n  on damaged {\n}")]);
    let found = table.ask("definition", "define general a { skills to‸ll; }");
    assert_eq!((&found["uri"], columns(&found["range"])), (&table.uri("toll.gts").into(), [0, 13, 17]));
}
