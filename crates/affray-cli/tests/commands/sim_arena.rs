//! `sim` and `check` with the arena's packs.

use serde_json::json;

use crate::Workshop;

const FIGHTERS: &str = "
define ability { id 1 as Punch; phases 0.1, 0.1, 0.1; range 1; on active { :damage(DamageType.Physical, 60); } }
define ability { id 2 as Spin; phases 0.1, 0.1, 0.1; on active { for (;;) {} } }
define fighter { id 11 as Boxer; abilities Punch; }
define fighter { id 12 as Dummy; }
define fighter { id 13 as Top; abilities Spin; }
";

/// `ring` has a team that fights and one that cannot. `bare` is the same content with no manifest.
fn workshop() -> Workshop {
    Workshop::with(&[
        ("ring/affray.toml", "ruleset = \"arena\""),
        ("ring/fighters.gts", FIGHTERS),
        ("ring/teams/boxers.toml", "name = \"The Club\"\nfighters = [\"Boxer\", 11]"),
        ("ring/teams/dummies.toml", "fighters = [\"Dummy\"]"),
        ("bare/fighters.gts", FIGHTERS),
        ("bare/teams/tops.toml", "fighters = [\"Top\"]"),
        ("cards/affray.toml", "ruleset = \"duel\""),
        ("cards/none.gts", ""),
    ])
}

#[test]
fn the_starter_teams_are_evenly_matched_and_their_fights_end() {
    let result = workshop().run("sim --ruleset arena --games 360 --json").json();
    assert!(result["errors"] == 0 && result["draws"].as_u64().unwrap() < 8, "{result}");
    let rates: Vec<_> = result["decks"].as_array().unwrap().iter().map(|team| team["rate"].as_f64().unwrap()).collect();
    assert!(rates.len() == 4 && rates.iter().all(|rate| (0.35..0.65).contains(rate)), "{rates:?}");
}

#[test]
fn the_tables_speak_of_teams_and_frames() {
    let ran = workshop().run("sim --ruleset arena --games 12");
    assert_eq!((ran.code, &*ran.err), (0, ""));
    for part in ["12 games: 4 teams", "brawler bots", "\nTeam ", "Win rate against", "First side  ", "frames a game"] {
        assert!(ran.out.contains(part), "no `{part}` in\n{}", ran.out);
    }
}

#[test]
fn the_checksum_depends_on_the_seed_and_not_on_the_threads() {
    let workshop = workshop();
    let play = |options| {
        let mut result = workshop.run(&format!("sim --ruleset arena --games 70 --json {options}")).json();
        result["seconds"].take();
        result
    };
    let alone = play("--threads 1");
    assert_eq!(alone, play("--threads 3 --bots brawler,brawler"));
    assert_ne!(alone["checksum"], play("--seed 2")["checksum"]);
}

#[test]
fn the_manifest_names_the_ruleset_and_wins_are_by_team() {
    let workshop = workshop();
    workshop.write("mine.toml", "fighters = [12, 12]");
    let result = workshop.run("sim --pack ring --deck mine.toml --deck boxers --games 5 --json").json();
    assert_eq!(result["wins"], json!([2, 3]));
    assert_eq!([&result["decks"][1]["name"], &result["decks"][1]["wins"]], [&json!("The Club"), &json!(5)]);
}

#[test]
fn a_fight_that_nobody_can_win_is_drawn_after_three_minutes_of_frames() {
    let workshop = workshop();
    workshop.write("list.json", r#"[{"seed": 4, "setup": {"teams": [[12], [12]]}}]"#);
    let result = workshop.run("sim --pack ring --setups list.json --json").json();
    assert_eq!([&result["games"], &result["draws"], &result["decisions"]], [1, 1, 3 * 60 * 60]);
}

#[test]
fn a_fighter_that_content_revives_fights_on() {
    let workshop = workshop();
    workshop.write(
        "ring/ghost.gts",
        "import { Punch } from './fighters';
        define status { id 21 as Haunt; noDefaultDispose; period 0.5; on tick { :revive(1000, :self.master); } }
        define status { id 22 as Doom; on selfEnter { :damage(DamageType.Piercing, 1000, :self.master); } }
        define fighter { id 23 as Ghost; abilities Punch; statuses Haunt, Doom; }",
    );
    workshop.write("list.json", r#"[{"setup": {"teams": [[23, 12], [12]]}}]"#);
    assert_eq!(workshop.run("sim --pack ring --setups list.json --json").json()["wins"], json!([1, 0]));
}

#[test]
fn fights_that_fail_are_counted_and_explained() {
    let ran = workshop().run("sim --ruleset arena --pack bare --games 2 --json");
    ran.assert_fails(1, "error: game 0 (tops against tops, seed ");
    ran.assert_fails(1, "bare/fighters.gts:3:");
    assert_eq!(ran.json()["errors"], 2);
}

#[test]
fn bad_options_and_files_stop_the_batch_before_any_fight() {
    let workshop = workshop();
    workshop.write("list.json", r#"[{"setup": {"teams": [[11], [1]]}}, {"setup": {"teams": [[11], []]}}]"#);
    for (options, code, reason) in [
        ("--setups list.json", 1, "setup 0 cannot be played: no kind of fighter has the id 1"),
        ("--setups list.json", 1, "setup 1 cannot be played: a team needs from 1 to 5,000 fighters"),
        ("--pack cards", 1, "this pack is for `duel`, but ring/affray.toml says `arena`"),
        ("--ruleset duel", 2, "--ruleset is `duel`, but ring/affray.toml says that its pack is for `arena`"),
        ("--bots brawler,random", 2, "the bot `random` cannot play `arena`; use `brawler`"),
        ("--deck boxerz", 2, "neither a file nor a team of the packs; did you mean `boxers`?"),
    ] {
        let ran = workshop.run(&format!("sim --pack ring {options}"));
        ran.assert_fails(code, reason);
        assert_eq!(ran.out, "");
    }
}

#[test]
fn check_takes_the_ruleset_from_the_manifest_or_the_flag_and_reads_the_teams() {
    let workshop = workshop();
    assert_eq!(workshop.run("check ring").out, "Checked 5 definitions and 2 teams: 0 errors, 0 warnings\n");
    assert_eq!(
        workshop.run("check bare --ruleset arena").out,
        "Checked 5 definitions and 1 team: 0 errors, 0 warnings\n"
    );
    workshop.run("check bare").assert_fails(1, "bare/fighters.gts:2:");
    workshop.run("check ring --ruleset duel").assert_fails(2, "ring/affray.toml");
    workshop.write("ring/teams/typo.toml", "fighters = [\"Boxr\"]");
    workshop.run("check ring").assert_fails(1, "ring/teams/typo.toml:1:13");
}
