//! `$` queries and their macros. Names that end in `'` belong to the opponent.

use crate::story::{Stage, Story};

/// Health is 8, 4 of 12 and 9 on the first side, and 7, 10 and 3 on the second, whose Ben is active.
fn table() -> Story {
    let content = "
        define status { id 10 as Mark; tags barrier; }
        define combatStatus { id 11 as Flag; }
        define summon { id 12 as Imp; usage 2; }
        define card { id 20 as Pebble; }
        define card { id 21 as Blade; cost DiceType.Void, 1; weapon sword {} }
        define card { id 22 as Inn; cost DiceType.Void, 2; support place {} }";
    let piles = ["Blade Pebble Inn Pebble Inn Pebble Blade".into(), "Pebble Blade Inn Pebble Pebble Inn".into()];
    let mut story = Stage { content: content.into(), piles, ..Stage::default() }.begin();
    story.run(
        r#"const damage = [2, 6, 1, 3, 0, 7];
           :queryAll($.character).forEach((each, index) => each.damage(DamageType.Piercing, damage[index]));
           :increaseMaxHealth(2, $.my.next, { heal: false }); :gainEnergy(2, $.my.active); :switchActive($.opp.next);
           :characterStatus(Mark, $.my.next); :combatStatus(Flag); :summon(Imp, "opp"); :equip(Blade, $.my.active);
           :createEntity("support", Inn)"#,
    );
    story
}

#[track_caller]
fn assert_finds(story: &Story, rows: &[(&str, &str)]) {
    let found: Vec<_> = rows.iter().map(|&(query, _)| (query, story.finds(query))).collect();
    assert_eq!(found, rows.iter().map(|&(query, names)| (query, names.to_owned())).collect::<Vec<_>>());
}

#[test]
fn filters_narrow_by_side_place_and_sort() {
    let rows = [
        ("$.onStage", "Ada Blade Flag Ben Mark Cy Inn Ben' Cy' Ada' Imp'"),
        ("$.active", "Ada Ben'"),
        ("$.opp.standby", "Cy' Ada'"),
        ("$.next", "Ben Cy'"),
        ("$.prev", "Cy Ada'"),
        ("$.status", "Mark"),
        ("$.combatStatus", "Flag"),
        ("$.my.summon", ""),
        ("$.support", "Inn"),
        ("$.equipped", "Blade"),
        ("$.my.hand", "Blade Pebble Inn Pebble"),
        ("$.my.pile", "Blade Pebble Inn"),
        ("$.opp.eventCard", "Pebble' Pebble' Pebble'"),
        ("$.def(Ada)", "Ada Ada'"),
        (r#"$.character.tag("hydro", "bow")"#, "Ben Ben'"),
        (r#"$.character.var("health", ">=", 9)"#, "Cy Ben'"),
        (r#"$.character.var("health", "=", "maxHealth")"#, "Ben'"),
        (r#"$.character.var("health", (health) => health % 4 === 0)"#, "Ada Ben"),
        (r#"$.hand.cost(">", 1)"#, "Inn Inn'"),
    ];
    assert_finds(&table(), &rows);
}

#[test]
fn queries_relate_combine_and_sort() {
    let rows = [
        ("$.character.has($.def(Mark))", "Ben"),
        ("$.has.equipped", "Ada"),
        ("$.onStage.at($.my.active)", "Blade"),
        ("$.summon.union($.status)", "Mark Imp'"),
        ("$.active.intersection($.opp)", "Ben'"),
        ("$.my.character.exclude($.next)", "Ada Cy"),
        ("$.my.summon.orElse($.opp.summon)", "Imp'"),
        ("$.my.active.orElse($.opp.summon)", "Ada"),
        ("$.recentOppFrom($.my.prev)", "Cy'"),
        (r#"$.my.hand.tagOf("weapon", $.my.active)"#, "Blade"),
        (r#"$.character.orderBy("health").limit(3)"#, "Cy' Ben Ada'"),
    ];
    assert_finds(&table(), &rows);
}

#[test]
fn every_macro_finds_what_its_name_says() {
    let rows = [
        ("$.macros.myActive", "Ada"),
        ("$.macros.oppActive", "Ben'"),
        ("$.macros.oppActivePrioritized", "Ben'"),
        ("$.macros.myFirstEnergyNotFull", "Ben"),
        ("$.macros.myMinHealth", "Ben"),
        ("$.macros.oppMinHealth", "Cy'"),
        ("$.macros.myMaxHealth", "Cy"),
        ("$.macros.oppMaxHealth", "Ben'"),
        ("$.macros.myMostInjured", "Ben"),
        ("$.macros.oppMostInjured", "Cy'"),
        ("$.macros.myLeastInjured", "Cy"),
        ("$.macros.oppLeastInjured", "Ben'"),
        ("$.macros.myHandsOrderByCost", "Inn Blade Pebble Pebble"),
        ("$.macros.oppHandsOrderByCost", "Inn' Blade' Pebble' Pebble'"),
        ("$.macros.myHandsNotFree", "Blade Inn"),
        ("$.macros.oppHandsNotFree", "Blade' Inn'"),
        ("$.macros.myPileNotFree", "Blade Inn"),
        ("$.macros.oppPileNotFree", "Inn'"),
    ];
    assert_finds(&table(), &rows);
}

#[test]
fn defeated_characters_are_left_out_unless_asked_for_and_then_come_first() {
    let mut story = Story::new("");
    story.run(":damage(DamageType.Piercing, 10, $.opp.next)");
    let rows = [
        ("$.opp.character", "Ada' Cy'"),
        ("$.opp.next", "Cy'"),
        ("$.character.onlyDefeated", "Ben'"),
        ("$.character.includesDefeated", "Ben' Ada Ben Cy Ada' Cy'"),
    ];
    assert_finds(&story, &rows);
}

#[test]
fn results_start_from_the_player_whose_turn_it_is() {
    assert_finds(Story::new("").act("switch Cy"), &[("$.character", "Ada' Ben' Cy' Cy Ada Ben")]);
}
