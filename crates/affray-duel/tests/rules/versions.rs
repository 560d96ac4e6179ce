//! Earlier versions of the game.

use affray_duel::{Duel, GameVersion};

use crate::story::{ME, Stage, Story, packs};

/// The names of the cards that a version has.
fn cards(texts: &[&str], version: Option<&str>) -> Result<String, String> {
    let rules = Duel::compile_as_of(&packs(texts), version.map(|version| version.parse().unwrap()));
    let rules = rules.map_err(|report| report.render(false))?;
    Ok(rules.catalog().filter(|card| card.id < 100).map(|card| card.name).collect::<Vec<_>>().join(" "))
}

fn story(version: &'static str, content: &str, pile: &str) -> Story {
    Stage { content: content.into(), piles: [pile.into(), String::new()], version: Some(version), ..Stage::default() }
        .begin()
}

const CURRENT: &str = r#"define card { id 20 as New; since "v4.0.0"; } define card { id 21 as Always; }"#;
const OLD: &str = r#"
define card { id 20 as Middle; until "v4.10.0"; }
define card { id 20 as Old; until "v4.2.0"; }
define card { id 22 as Gone; until "v4.2.0"; }"#;

#[test]
fn a_version_plays_the_definition_that_was_in_force() {
    for (version, expected) in [
        (None, "New Always"),
        (Some("v3.8.0"), "Always Gone"),
        (Some("v4.0.0"), "Old Always Gone"),
        (Some("4.2"), "Old Always Gone"),
        (Some("v4.2.1"), "Middle Always"),
        (Some("v4.10.0"), "Middle Always"),
        (Some("v5.0.0"), "New Always"),
    ] {
        assert_eq!(cards(&[CURRENT, OLD], version).unwrap(), expected, "{version:?}");
        assert_eq!(cards(&[&format!("{CURRENT}{OLD}").replace("} define", "}\ndefine")], version).unwrap(), expected);
    }
}

#[test]
fn a_patch_wins_from_the_version_that_it_names() {
    let patch = r#"define card { id 20 as Patched; since "v4.1.0"; }"#;
    assert_eq!(cards(&[CURRENT, OLD, patch], Some("v4.0.0")).unwrap(), "Old Always Gone");
    assert_eq!(cards(&[CURRENT, OLD, patch], Some("v4.1.0")).unwrap(), "Patched Always Gone");
}

#[test]
fn dates_that_cannot_be_used_are_refused() {
    let twice = format!("{OLD}\ndefine card {{ id 22 as Again; until \"v4.2\"; }}");
    assert!(cards(&[&twice], Some("v4.0.0")).unwrap_err().contains("Gone has the id 22 until v4.2.0 already"));
    let vague = cards(&[r#"define card { id 20; since "spring"; }"#], Some("v4.0.0")).unwrap_err();
    assert!(vague.contains("`spring` is not a game version") && vague.contains("story.gts:1:22"), "{vague}");
    for text in ["", "v4", "4.x", "1.2.3.4", "v99999.0"] {
        assert!(text.parse::<GameVersion>().is_err(), "{text}");
    }
    assert_eq!("v6.2.50-beta".parse::<GameVersion>().unwrap().to_string(), "v6.2.50");
}

#[test]
fn before_v3_5_an_entity_that_is_created_again_starts_over() {
    for (version, expected) in [("v3.4.0", "Heap(size 1)"), ("v3.5.0", "Heap(size 5)")] {
        let mut story = story(version, "define combatStatus { id 20 as Heap; variable size, 1; }", "");
        story.run(r#":combatStatus(Heap, "my", { overrideVariables: { size: 5 } }); :combatStatus(Heap)"#);
        assert_eq!(story.combat(ME), expected);
    }
}

#[test]
fn before_v6_1_some_food_is_only_for_the_injured() {
    for (version, feeds_ada) in [("v6.0.0", false), ("v6.1.0", true)] {
        let mut story = story(version, "define card { id 20 as Broth; food { injuredOnly; } }", "Broth");
        story.run(":damage(DamageType.Piercing, 1, $.my.character.def(Ben))");
        assert_eq!((story.can("Broth on Ada"), story.can("Broth on Ben")), (feeds_ada, true));
    }
}

#[test]
fn before_v6_4_content_reads_the_printed_cost_of_a_card() {
    let content = "define card { id 20 as Gem; cost DiceType.Void, 2; }
        define combatStatus { id 21 as Eye; on deductOmniDiceCard { when :( :e.action.skill.caller.definition.id === Gem ); :say(:e.currentDiceCostSize()); } }";
    for (version, read) in [("v6.3.0", 2), ("v6.4.0", 3)] {
        let mut story = story(version, content, "Gem");
        story.run(
            ":combatStatus(Eye); :attachCostIncrease($.my.hand.def(Gem)); :say(:query($.my.hand.def(Gem)).diceCost())",
        );
        assert_eq!(story.cost("Gem"), "void:3");
        assert_eq!(story.act("Gem").said(), [read; 2]);
    }
}
