//! Auras, reactions and the built-in entities that they create.

use crate::story::{ME, Stage, Story, THEM};

/// The opposing active character has an aura, and takes 1 damage of an element.
fn react(mut story: Story, aura: &str, element: &str) -> Story {
    story.run(&format!(":apply(DamageType.{aura}, $.opp.active); :damage(DamageType.{element}, 1)"));
    story
}

fn plain(aura: &str, element: &str) -> Story {
    react(Story::new(""), aura, element)
}

#[test]
fn each_pair_of_elements_reacts_alike_in_either_order() {
    for (first, second, health, made) in [
        ("Pyro", "Cryo", [7, 10, 10], ""),
        ("Pyro", "Hydro", [7, 10, 10], ""),
        ("Pyro", "Electro", [7, 10, 10], ""),
        ("Cryo", "Electro", [8, 9, 9], ""),
        ("Hydro", "Electro", [8, 9, 9], ""),
        ("Cryo", "Hydro", [8, 10, 10], "Frozen(duration 1)"),
        ("Pyro", "Dendro", [8, 10, 10], "Wildfire(hintIcon 3, usage 1)"),
        ("Hydro", "Dendro", [8, 10, 10], "SwollenSeed(usage 1)"),
        ("Electro", "Dendro", [8, 10, 10], "ChargedThicket(usage 2)"),
    ] {
        for story in [plain(first, second), plain(second, first)] {
            let entities = story.on(THEM, 0) + &story.combat(ME) + &story.summons(ME);
            assert_eq!((story.health(THEM), &*entities), (health, made), "{first} and {second}");
            assert_eq!(story.auras(THEM), "[][][]");
        }
    }
}

#[test]
fn anemo_spreads_an_aura_and_geo_turns_it_into_a_shield() {
    for aura in ["Cryo", "Hydro", "Pyro", "Electro"] {
        let (swirled, crystal) = (plain(aura, "Anemo"), plain(aura, "Geo"));
        assert_eq!((swirled.health(THEM), swirled.auras(THEM)), ([9, 9, 9], format!("[][{aura}][{aura}]")));
        assert_eq!((crystal.health(THEM), crystal.combat(ME)), ([8, 10, 10], "CrystalShard(shield 1)".into()));
    }
}

#[test]
fn some_elements_do_not_react() {
    for (aura, element, left) in [
        ("Dendro", "Anemo", "[Dendro][][]"),
        ("Dendro", "Geo", "[Dendro][][]"),
        ("Pyro", "Pyro", "[Pyro][][]"),
        ("Geo", "Physical", "[][][]"),
        ("Dendro", "Cryo", "[Cryo, Dendro][][]"),
    ] {
        let story = plain(aura, element);
        assert_eq!((story.health(THEM), &*story.auras(THEM)), ([9, 10, 10], left));
    }
}

#[test]
fn a_swirl_sets_off_reactions_on_the_bench() {
    let mut story = Story::new("");
    story.run(":apply(DamageType.Hydro, $.opp.next)");
    assert_eq!(react(story, "Pyro", "Anemo").health(THEM), [9, 7, 9]);
}

#[test]
fn overloaded_forces_only_an_active_target_out() {
    let mut story = plain("Pyro", "Electro");
    assert_eq!(story.side(THEM).active, Some(1));
    story.run(":apply(DamageType.Pyro, $.opp.prev); :damage(DamageType.Electro, 1, $.opp.prev)");
    assert_eq!(story.side(THEM).active, Some(1));
}

#[test]
fn applying_an_element_reacts_without_damage() {
    let mut story = Story::new("");
    story.run(":apply(DamageType.Cryo, $.opp.active); :apply(DamageType.Electro, $.opp.active)");
    assert_eq!((story.health(THEM), &*story.auras(THEM)), ([10, 10, 10], "[][][]"));
}

#[test]
fn the_frozen_cannot_use_skills_until_they_shatter() {
    let mut story = plain("Cryo", "Hydro");
    assert!(!story.clone().act("end").can("Jab"));
    assert!(story.act("Jab").can("Jab"));
    assert_eq!(story.health(THEM), [4, 10, 10]);
}

#[test]
fn the_entities_of_dendro_reactions_add_damage() {
    assert_eq!(plain("Pyro", "Dendro").next_round().health(THEM), [7, 10, 10]);
    assert_eq!(
        plain("Hydro", "Dendro").run(":damage(DamageType.Pyro, 1); :damage(DamageType.Pyro, 1)").health(THEM)[0],
        4
    );
    let mut thicket = plain("Electro", "Dendro");
    thicket.run("for (const _ of [1, 2, 3]) { :damage(DamageType.Dendro, 1, $.opp.character); }");
    assert_eq!((thicket.health(THEM), thicket.combat(ME)), ([3, 7, 7], String::new()));
}

#[test]
fn a_pack_s_own_definition_replaces_a_built_in_one() {
    let story = react(Story::new("define combatStatus { id 111 as Geode; shield 3; }"), "Pyro", "Geo");
    assert_eq!(story.combat(ME), "Geode(shield 3)");
}

#[test]
fn a_handler_can_cancel_a_reaction_s_effect_but_not_its_bonus() {
    let mut story = Story::new(
        "define combatStatus {
           id 10 as Damp;
           on modifyReaction { listenTo all; :e.cancelCoreEffects(); }
           on dealReaction { :say(:e.type === Reaction.Frozen ? 1 : 0); }
         }",
    );
    story.run(":combatStatus(Damp)");
    let mut story = react(story, "Cryo", "Hydro");
    assert_eq!((story.said(), story.health(THEM)[0], story.on(THEM, 0)), (vec![1], 8, String::new()));
}

#[test]
fn a_character_turns_reactions_against_the_other_side_lunar() {
    let stage = Stage {
        content: "define card { id 20 as Map; cost DiceType.Void, 2; }".into(),
        piles: ["Map".into(), String::new()],
        ada: "enabledLunarReactions Reaction.LunarElectroCharged, Reaction.LunarBloom, Reaction.LunarCrystallizeHydro;",
        ..Stage::default()
    };
    let [storm, bloom, stone] =
        ["Electro", "Dendro", "Geo"].map(|element| react(stage.clone().begin(), "Hydro", element));
    assert_eq!((storm.health(THEM), storm.summons(ME)), ([9, 10, 10], "MoonlitStorm(hintIcon 4, usage 1)".into()));
    assert_eq!([bloom.hand(ME), stone.hand(ME)], ["Map[Discount(layer 1)]", "Map Moonstone"]);
}
