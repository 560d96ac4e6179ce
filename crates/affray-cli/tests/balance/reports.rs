use affray::save::Recording;

use crate::{Desk, named};

#[test]
fn thinking_bots_repeat_their_games_on_any_number_of_threads() {
    let desk = Desk::new();
    for options in ["--games 4", "--ruleset table --seats 3 --games 2"] {
        let play = |threads| {
            desk.run(&format!("sim --bots search,greedy --iterations 20 --json --threads {threads} {options}")).json()
        };
        let (alone, shared) = (play(1), play(3));
        assert!(alone["errors"] == 0 && alone["imaginedDecisions"].as_u64().unwrap() > 0, "{alone}");
        assert_eq!([&alone["checksum"], &alone["bots"]], [&shared["checksum"], &shared["bots"]]);
        assert_eq!(named(&alone["bots"], "greedy")["wins"], alone["wins"][1]);
    }
}

#[test]
fn details_and_recordings_leave_the_games_as_they_are() {
    let desk = Desk::new();
    for (ruleset, list, name) in
        [("duel", "skills", "Oar Sweep"), ("arena", "skills", "Cleave"), ("table", "cards", "Slash")]
    {
        let command = format!("sim --ruleset {ruleset} --games 12 --json");
        let (plain, detailed) =
            (desk.run(&command).json(), desk.run(&format!("{command} --details --record {ruleset}/games")).json());
        assert_eq!(plain["checksum"], detailed["checksum"]);
        let used = named(&detailed[list], name);
        let [uses, wins, losses] = ["uses", "wins", "losses"].map(|key| used[key].as_u64().unwrap());
        assert!(uses >= wins + losses && wins + losses > 0, "{used}");

        assert_eq!(std::fs::read_dir(desk.path(&format!("{ruleset}/games"))).unwrap().count(), 12);
        let last = Recording::read(&desk.path(&format!("{ruleset}/games/game-000011.affray"))).unwrap();
        assert!(!last.decisions.is_empty() && last.labels.contains_key("bots"));
    }
}

#[test]
fn a_generals_games_by_role_add_up_to_its_own() {
    let result = Desk::new().run("sim --ruleset table --games 30 --details --json").json();
    for general in result["generals"].as_array().unwrap() {
        let wins = general["roles"].as_array().unwrap().iter().map(|role| role["wins"].as_u64().unwrap());
        assert_eq!(general["wins"], wins.sum::<u64>());
    }
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_on_a_page() {
    let desk = Desk::new();
    desk.copy_starter("duel", "pack");
    desk.edit("pack/decks/frost-watch.toml", "Frost Watch", r#"=1+1,\"<script>\u001b"#);
    let ran = desk.run("sim --pack pack --games 24 --csv figures.csv --html page.html");
    assert!(ran.code == 0 && ran.out.contains("Uses a game") && !ran.out.contains('\u{1b}'), "{ran:?}");

    let mut sheet = csv::Reader::from_path(desk.path("figures.csv")).unwrap();
    let rows: Vec<_> = sheet.records().map(Result::unwrap).collect();
    let deck = rows.iter().find(|row| (&row[0], &row[1]) == ("deck", "frost-watch")).unwrap();
    assert_eq!(&deck[2], r#"'=1+1,"<script>\u{1b}"#);
    assert_eq!(rows.iter().filter(|row| &row[0] == "matchup").count(), 12);

    let page = desk.read("page.html");
    assert!(page.contains("&lt;script&gt;") && page.contains("<svg") && page.contains("Matchups"));
    assert!(!["<script", "src=", "href=", "url("].iter().any(|fetcher| page.contains(fetcher)));
}

#[test]
fn what_cannot_be_done_is_refused_and_prints_no_result() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("games")).unwrap();
    std::fs::write(desk.path("games/game-000000.affray"), "my notes").unwrap();
    for (options, code, reason) in [
        ("--iterations 5", 2, "--iterations is for the bot `search`"),
        ("--bots search --iterations 0", 2, "--iterations"),
        ("--ruleset arena --bots search", 2, "the bot `search` cannot play `arena`"),
        ("--json --csv", 2, "only one of"),
        ("--csv same --html same", 2, "the same file"),
        ("--html gone/page.html", 1, "its folder does not exist"),
        ("--record games/game-000000.affray", 1, "cannot make the folder"),
        ("--record games", 1, "game-000000.affray"),
    ] {
        let ran = desk.run(&format!("sim {options}"));
        ran.assert_fails(code, reason);
        assert_eq!(ran.out, "");
    }
    assert_eq!(desk.read("games/game-000000.affray"), "my notes");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_results_so_far() {
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    let mut command = desk.command("sim --games 1000000000 --threads 1 --json --record games");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !desk.path("games/game-000002.affray").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let ran = crate::Ran::from(child.wait_with_output().unwrap());
    ran.assert_fails(130, "of 1,000,000,000 games");
    assert_eq!(ran.json()["interrupted"], true);
    assert_eq!(ran.json()["games"], std::fs::read_dir(desk.path("games")).unwrap().count());
}
