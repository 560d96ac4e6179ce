use serde_json::{Map, Value};

use crate::{Workshop, team};

/// The share ids 1 to 3, and then 4081 to 4095 twice each, with the salt 7.
const CODE: &str = "B4YX/wkGB5ZGAPgGBqYmAfkGBrY2AvoGBsZGA/sGBtZWBPwGBuZmBf0GBvZ2Bv4GBvcH";

/// A pack with a team from 9100 and fifteen cards from 9501, and their map.
fn workshop() -> Workshop {
    let cards: String =
        (1..=15).map(|number| format!("define card {{ id {} as Card{number}; }}\n", 9500 + number)).collect();
    let pairs = (1..=3).zip(9100..).chain((4081..=4095).zip(9501..));
    let ids: Map<_, _> = pairs.map(|(share_id, id): (u16, u32)| (share_id.to_string(), id.into())).collect();
    Workshop::with(&[("pack/all.gts", &(team("Crew", 9100, "") + &cards)), ("ids.json", &Value::from(ids).to_string())])
}

#[test]
fn a_code_becomes_a_deck_file_that_plays_and_gives_the_code_back() {
    let workshop = workshop();
    let decoded = workshop.run(&format!("deck --pack pack --share-ids ids.json {CODE}"));
    assert!(
        decoded.code == 0 && decoded.out.contains("  9100, # Crew0\n") && decoded.out.ends_with("9515 = 2 # Card15\n"),
        "{decoded:?}"
    );
    workshop.write("crew.toml", &decoded.out);
    assert_eq!(workshop.run("sim --pack pack --deck crew.toml --games 1").code, 0);
    assert_eq!(workshop.run("deck --pack pack --share-ids ids.json crew.toml --salt 7").out.trim(), CODE);
}

#[test]
fn each_mistake_is_named() {
    let workshop = workshop();
    let run = |arguments: &str| workshop.run(&format!("deck --pack pack --share-ids {arguments}"));
    run("ids.json AAAA").assert_fails(1, "has 68 characters, but this has 4");
    run("ids.json AA_A").assert_fails(1, "character 3 of the share code is '_'");
    run(&format!("ids.json {}", "A".repeat(68))).assert_fails(1, "entry 1 of the share code is the share id 0");
    run(&format!("ids.json {CODE} --salt 1")).assert_fails(2, "needs a deck file");
    run("ids.json lost.toml").assert_fails(1, "cannot read lost.toml");
    workshop.write("bad.json", "{\n\"1\": \"one\"}");
    run(&format!("bad.json {CODE}")).assert_fails(1, "bad.json:2:");
    workshop.write("bare.toml", &crate::team_deck("Crew"));
    run("ids.json bare.toml").assert_fails(1, "but the deck has 3 and 0");
    workshop.write("crew.toml", &run(&format!("ids.json {CODE}")).out);
    workshop.write("none.json", "{}");
    run("none.json crew.toml").assert_fails(1, "no share id below 4096 for 9100");
    workshop.run(&format!("deck --share-ids ids.json {CODE}")).assert_fails(1, "9100");
}
