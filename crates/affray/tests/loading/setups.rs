use std::sync::LazyLock;

use affray::duel::{Duel, Setup};
use affray::sim::Matchup;
use affray::{LoadError, Packs, read_setups};
use serde_json::json;

use crate::{Folder, problems};

static RULES: LazyLock<Duel> = LazyLock::new(|| Packs::starter().compile().unwrap());

fn setup() -> String {
    let deck = Packs::starter().decks()[0].resolve(&RULES).unwrap();
    json!({ "players": [deck, deck], "shuffle": false }).to_string()
}

fn read(text: &str) -> Result<Vec<Matchup<Setup>>, Vec<String>> {
    read_setups(Folder::with(&[("setups.json", text)]).path("setups.json"), &*RULES).map_err(|error| match error {
        LoadError::Invalid(report) => problems(&report),
        other => panic!("{other}"),
    })
}

#[test]
fn entries_keep_their_order_and_their_seeds() {
    let matchups =
        read(&format!("\u{feff}[\r\n{{\"seed\":5,\"setup\":{0}}},\r\n{{\"setup\":{0}}}\r\n]", setup())).unwrap();
    let read: Vec<_> =
        matchups.iter().map(|matchup| (matchup.first_seed, matches!(matchup.setup, Setup::Shuffled(_)))).collect();
    assert_eq!(read, [(Some(5), false), (None, false)]);
}

#[test]
fn each_bad_entry_is_reported_on_its_own_line() {
    let entries = [
        json!({ "seed": 0, "setup": "@" }).to_string(),
        json!({ "seed": 1, "setup": "@" }).to_string(),
        "{\"seed\": 1,\n \"sede\": 1}".to_owned(),
    ];
    let problems = read(&format!("[\n{}\n]", entries.join(",\n").replace("\"@\"", &setup()))).unwrap_err();
    assert!(problems[0].starts_with("2:1 setup 0 cannot be played: "), "{problems:?}");
    assert_eq!(problems[1..], ["5:7 unknown field `sede`, expected `seed` or `setup`"]);
}

#[test]
fn a_file_that_lists_no_setup_is_refused() {
    for text in ["", "[]", "{}", "[{\"seed\": 1", "[1]"] {
        assert!(matches!(&read(text).unwrap_err()[..], [only] if only.starts_with("1:")), "{text}");
    }
}

#[test]
fn a_mistake_in_every_entry_is_reported_ten_times() {
    assert_eq!(read(&json!(vec![0; 500]).to_string()).unwrap_err().len(), 10);
}
