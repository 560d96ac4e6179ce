//! The dialect of mods, whose definitions have a `name` and need no id.

use crate::story::{ME, Story, compile, refusal};

#[test]
fn named_definitions_are_numbered_in_order_across_packs() {
    let first = r#"
        define card { name "Tin Whistle" as Whistle; description "Shrill."; image "whistle.png"; }
        define card { name "Drum" as Drum; id 30; }
        define card { name "Horn"; }"#;
    let rules = compile(&[first, r#"define character { name "Piper" as Piper; }"#]);
    let listed: Vec<_> = rules.catalog().map(|each| (each.id, each.name, each.binding)).take(4).collect();
    assert_eq!(
        listed,
        [
            (10_000_000, "Tin Whistle", "Whistle"),
            (30, "Drum", "Drum"),
            (10_000_001, "Horn", ""),
            (10_000_002, "Piper", "Piper")
        ]
    );
}

#[test]
fn code_reaches_a_named_definition_even_before_it_is_defined() {
    let mut story = Story::new(
        r#"define combatStatus { name "Echo" as Echo; on selfEnter { :say(Later); :summon(Later); } }
        define summon { name "Late Bird" as Later; on endPhase { usage 1 { name songs; } } }"#,
    );
    assert_eq!(story.run(":combatStatus(Echo)").said(), [10_000_001]);
    assert_eq!(story.summons(ME), "10000001(songs 1)");
}

#[test]
fn a_name_is_one_text() {
    assert!(refusal(&[r#"define card { name "A"; name "B"; }"#]).contains("has a name already"));
    assert!(refusal(&["define card { name 7 as Seven; }"]).contains("story.gts:1:20"));
    assert!(refusal(&[r#"define card { description "Nameless."; }"#]).contains("has no id"));
}
