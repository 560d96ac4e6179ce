use serde_json::{Value, json};

use crate::packages::workshop;

fn games_of(record: &Value) -> u64 {
    ["wins", "losses", "draws"].iter().map(|key| record[key].as_u64().unwrap()).sum()
}

fn games_of_general(result: &Value, key: &str) -> u64 {
    result["generals"].as_array().unwrap().iter().find(|general| general["key"] == key).map_or(0, games_of)
}

#[test]
fn generals_and_roles_are_counted_alike_on_any_number_of_threads() {
    let workshop = workshop();
    let play = |options| {
        let mut result = workshop.run(&format!("sim --ruleset table --seats 5 --games 100 --json {options}")).json();
        result["seconds"].take();
        result
    };
    let result = play("--threads 1");
    assert_eq!(result, play("--threads 3 --bots random,random,random"));
    assert_ne!(result["checksum"], play("--seed 2")["checksum"]);
    let [generals, roles, wins] = ["generals", "roles", "wins"].map(|key| result[key].as_array().unwrap());
    assert_eq!((generals.len(), generals.iter().map(games_of).sum::<u64>(), wins.len()), (25, 500, 5));
    assert_eq!(roles.iter().map(games_of).collect::<Vec<_>>(), [100; 4]);
    assert_eq!([&roles[0]["name"], &roles[0]["wins"], &roles[1]["wins"]], [&json!("lord"), &wins[0], &wins[0]]);
    assert!(result["errors"] == 0 && result["decisions"].as_u64().unwrap() > 5000);
}

#[test]
fn a_packages_generals_and_named_ones_are_always_dealt() {
    let workshop = workshop();
    let result = workshop.run("sim --pack lamp --pack plain --games 12 --json").json();
    assert_eq!(games_of_general(&result, "lamp_keeper"), 12);
    let generals = result["generals"].as_array().unwrap().iter();
    let embedded = generals.filter_map(|general| general["key"].as_str()).find(|&key| key != "lamp_keeper").unwrap();
    let result = workshop.run(&format!("sim --pack lamp --seats 2 --general {embedded} --games 12 --json")).json();
    assert_eq!([embedded, "lamp_keeper"].map(|key| games_of_general(&result, key)), [12, 12]);
}

#[test]
fn wide_names_line_up_and_none_can_drive_the_terminal() {
    let ran = workshop().run("sim --pack lamp --general 守灯人 --games 8");
    assert!(ran.code == 0 && ran.out.starts_with("8 games: 8 seats, random bots, seed 1\n"), "{ran:?}");
    let width = |line: &str| line.chars().map(|c| if ('\u{4e00}'..='\u{9fff}').contains(&c) { 2 } else { 1 }).sum();
    let generals = ran.out.split("\n\n").nth(1).unwrap();
    let widths: Vec<usize> = generals.lines().map(width).collect();
    assert!(generals.contains("守灯人 (lamp_keeper)") && widths.iter().all(|&each| each == widths[0]), "{generals}");
    ["Role", "renegade", "decisions a game"].iter().for_each(|part| assert!(ran.out.contains(part), "{ran:?}"));
    let ran = workshop().run("sim --pack soot --games 8");
    assert!(ran.out.contains("Sweep\\u{1b}[2J") && !ran.out.contains('\u{1b}'), "{ran:?}");
}

#[test]
fn each_script_error_comes_with_a_command_that_repeats_it() {
    let workshop = workshop();
    workshop.write("list.json", &json!([{ "setup": { "seats": 4 } }, { "setup": { "seats": 8 } }]).to_string());
    for options in ["--seats 6 --general soot_keeper", "--setups list.json"] {
        let ran = workshop.run(&format!("sim --pack soot --games 20 --json {options}"));
        let result = ran.json();
        let [error] = &result["distinctErrors"].as_array().unwrap()[..] else { panic!("{result}") };
        let [message, command] = ["message", "command"].map(|key| error[key].as_str().unwrap());
        assert!(message.contains("soot/init.lua:6") && message.contains("the wick is wet"), "{message}");
        assert!(error["games"] == result["errors"] && (2..20).contains(&error["games"].as_u64().unwrap()), "{result}");
        ran.assert_fails(1, &format!("first with seed {}: {command}\n", error["seed"]));
        let again = workshop.run(&format!("{} --json", command.strip_prefix("affray ").unwrap())).json();
        assert_eq!(
            again["distinctErrors"],
            json!([{ "message": message, "games": 1, "seed": error["seed"], "command": command }])
        );
    }
}

#[test]
fn setups_name_seats_and_generals() {
    let workshop = workshop();
    let list = |general| json!([{ "seed": 3, "setup": { "seats": 3, "generals": [null, general] } }]).to_string();
    workshop.write("list.json", &list("lamp_keeper"));
    let result = workshop.run("sim --pack lamp --setups list.json --json").json();
    assert_eq!((games_of_general(&result, "lamp_keeper"), result["wins"].as_array().unwrap().len()), (1, 3));
    workshop.write("list.json", &list("lamp_keepr"));
    workshop.run("sim --pack lamp --setups list.json").assert_fails(1, "did you mean `lamp_keeper`?");
}

#[test]
fn bad_options_exit_with_2() {
    let workshop = workshop();
    for (options, reason) in [
        ("--ruleset table --seats 9", "--seats"),
        ("--ruleset table --deck weak", "--deck is not for a table"),
        ("--ruleset table --seats 2 --bots random,random,random", "a game has 2 seats"),
        ("--ruleset table --bots brawler", "cannot play `table`"),
        ("--ruleset table --seats 4 --setups list.json", "cannot be used with"),
        ("--pack lamp --general lamp_keepr", "did you mean `lamp_keeper`?"),
        ("--seats 8", "--seats is for `table`"),
        ("--general lamp_keeper", "--general is for `table`"),
    ] {
        workshop.run(&format!("sim {options}")).assert_fails(2, reason);
    }
}
