use serde_json::json;

use crate::{MISSPELT, team_deck, team_setup, workshop};

#[test]
fn the_starter_decks_play_a_round_robin_that_a_designer_can_read() {
    let ran = workshop().run("sim --games 48");
    assert_eq!((ran.code, &*ran.err), (0, ""));
    for part in ["48 games: ", "95% interval", "Win rate against", "Frost Watch", "First seat", "Draws", "Speed"] {
        assert!(ran.out.contains(part), "no `{part}` in\n{}", ran.out);
    }
}

#[test]
fn the_checksum_depends_on_the_seed_and_not_on_the_threads() {
    let workshop = workshop();
    let play = |options| {
        let mut result = workshop.run(&format!("sim --games 100 --json {options}")).json();
        result["seconds"].take();
        result
    };
    let alone = play("--threads 1");
    assert_eq!(alone, play("--threads 3 --ruleset duel --bots random,random"));
    assert_ne!(alone["checksum"], play("--seed 2")["checksum"]);
    let endings = [&alone["wins"][0], &alone["wins"][1], &alone["draws"]].map(|count| count.as_u64().unwrap());
    assert_eq!((endings.iter().sum::<u64>(), &alone["games"], &alone["errors"]), (100, &json!(100), &json!(0)));
    assert!(alone["decisions"].as_u64().unwrap() > 1000);
}

#[test]
fn wins_follow_a_deck_from_seat_to_seat() {
    let workshop = workshop();
    let result = workshop.run("sim --pack brawl --deck weak --deck heavies --games 40 --json").json();
    let (weak, strong) = (&result["decks"][0], &result["decks"][1]);
    assert_eq!([&weak["name"], &weak["wins"], &strong["rate"]], [&json!("weak"), &json!(0), &json!(1.0)]);
    assert_eq!([&result["matchups"][0]["decks"], &result["matchups"][1]["decks"]], [&json!([0, 1]), &json!([1, 0])]);
    assert!(result["wins"][0] != 0 && result["wins"][1] != 0);
    let table = workshop.run("sim --pack brawl --deck weak --deck heavies --games 40").out;
    assert!(table.lines().any(|line| line.starts_with("1. Heavies") && line.contains(" 100.0% ")), "{table}");
}

#[test]
fn a_lone_deck_file_plays_itself_under_a_name_that_cannot_drive_the_terminal() {
    let workshop = workshop();
    workshop.write("mine.toml", &format!("name = \"Mine\\u001b[2J\"\n{}", team_deck("Strong")));
    let ran = workshop.run("sim --pack brawl --deck mine.toml --games 1");
    assert!(ran.out.starts_with("1 game: Mine\\u{1b}[2J against itself"), "{ran:?}");
}

#[test]
fn setups_are_played_once_each_with_their_own_seeds_and_then_cycled() {
    let workshop = workshop();
    workshop.write(
        "list.json",
        &json!([5, 6, 7].map(|seed| json!({ "seed": seed, "setup": team_setup(9100) }))).to_string(),
    );
    let play = |options| workshop.run(&format!("sim --pack brawl --setups list.json --json {options}")).json();
    assert_eq!([&play("")["games"], &play("--games 8")["games"]], [3, 8]);
    assert_eq!(play("--seed 1")["checksum"], play("--seed 2")["checksum"]);
    assert_ne!(play("--games 8 --seed 1")["checksum"], play("--games 8 --seed 2")["checksum"]);
}

#[test]
fn games_that_fail_are_counted_and_explained() {
    let ran = workshop().run("sim --pack endless --games 2 --json");
    ran.assert_fails(1, "error: game 0 (spin against spin, seed ");
    ran.assert_fails(1, "2 games ended in an error");
    assert_eq!(ran.json()["errors"], 2);
    assert!(ran.json()["failures"][1]["message"].as_str().unwrap().contains("Spin"));
}

#[test]
fn bad_content_exits_with_1_before_any_game() {
    let workshop = workshop();
    workshop.write("mark.gts", MISSPELT);
    workshop.write("illegal.toml", "characters = [\"Weak0\", \"Weak1\", \"Weak2\"]");
    workshop.write("list.json", &json!([{ "seed": 1, "setup": team_setup(7000) }]).to_string());
    for (options, reason) in [
        ("--pack mark.gts", "mark.gts:4:5"),
        ("--deck illegal.toml", "unofficial = true"),
        ("--setups list.json", "7000"),
        ("--setups gone.json", "cannot read gone.json"),
    ] {
        let ran = workshop.run(&format!("sim --pack brawl {options}"));
        ran.assert_fails(1, reason);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn bad_options_exit_with_2() {
    let workshop = workshop();
    for (options, reason) in [
        ("--ruleset chess", "possible values: duel"),
        ("--bots random,genius", "possible values: random, greedy, search"),
        ("--bots random,random,random", "a game has 2 seats"),
        ("--bots brawler", "the bot `brawler` cannot play `duel`; use `random`"),
        ("--games 0", "--games"),
        ("--threads 0", "--threads"),
        ("--deck weak --setups list.json", "cannot be used with"),
        ("--pack brawl --deck stronk", "did you mean `strong`?"),
        ("--pack brawl/weak.gts", "there is no deck to play"),
    ] {
        workshop.run(&format!("sim {options}")).assert_fails(2, reason);
    }
}
