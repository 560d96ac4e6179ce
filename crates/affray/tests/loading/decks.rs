use std::sync::LazyLock;

use affray::duel::{Deck, Duel};
use affray::{DeckFile, Packs, Source};

use crate::{Folder, card, problems};

const TEAM: &str = "characters = [\"Ada\", \"Ben\", \"Cy\"]\n";

/// Three characters, two cards of one display name, and cards 9100 to 9114.
static RULES: LazyLock<Duel> = LazyLock::new(|| {
    let characters = [(9001, "Ada", "Ada the Bold"), (9002, "Ben", "Bénédict"), (9003, "Cy", "Cyrus")];
    let characters = characters.map(|(id, binding, name)| {
        let body = format!("id {id} as {binding};\n  tags pyro, sword;\n  health 10;\n  energy 2;\n  skills Jab;");
        format!("/**\n * @name {name}\n */\ndefine character {{\n  {body}\n}}\n")
    });
    let text = characters.concat()
        + "define skill {\n  id 9010 as Jab;\n  skillType normal;\n  :damage(DamageType.Physical, 2);\n}\n"
        + &card(9020, "LeftTwin", "Twin")
        + &card(9021, "RightTwin", "Twin")
        + &card(9022, "Rations", "Field Rations")
        + &(9100..9115).map(|id| card(id, &format!("Filler{id}"), &format!("Filler {id}"))).collect::<String>();
    Packs::read(&[Folder::with(&[("a.gts", &text)]).path("a.gts")]).unwrap().compile().unwrap()
});

fn file(text: &str) -> DeckFile {
    DeckFile::new(Source::new("decks/my-deck.toml", text))
}

fn resolve(text: &str) -> Result<Deck, Vec<String>> {
    file(text).resolve(&RULES).map_err(|report| problems(&report))
}

fn fillers(kinds: u32) -> String {
    (9100..9100 + kinds).map(|id| format!("{id} = 2\n")).collect()
}

#[test]
fn ids_bindings_and_display_names_work_in_any_case_and_keep_their_order() {
    let text = "unofficial = true\ncharacters = [\"BÉNÉDICT\", \"ada\", 9003]\n\n\
                [cards]\nrighttwin = 1\n\"field rations\" = 2\n9020 = 1\n9100 = 0\n";
    for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let Deck { characters, cards, .. } = resolve(&text).unwrap();
        assert_eq!((characters, cards), (vec![9002, 9001, 9003], vec![9021, 9022, 9022, 9020]));
    }
}

#[test]
fn a_deck_is_named_by_its_file_unless_it_names_itself() {
    assert_eq!([file(TEAM).name(), file("name = \"Frost Watch\"").name()], ["my-deck", "Frost Watch"]);
}

#[test]
fn every_mistake_is_reported_in_one_run() {
    let text = r#"nmae = "x"
characters = ["Cyrsu", "Rations", 1.5, 77]
[cards]
twin = 1
"Feild Rations" = 2
Ada = 1
Rations = "two"
9022 = 1
9100 = -1
9101 = 99999999999
unofficial = true
"#;
    let expected = [
        "1:1 unknown key `nmae`; did you mean `name`?",
        "2:15 unknown character `Cyrsu`; did you mean `Cyrus`?",
        "2:24 `Rations` is a card, not a character; list it under `[cards]`",
        "2:35 expected a character's id, or its name in quotes",
        "2:40 no character has the id 77",
        "4:1 `twin` is the name of 2 cards; use one of the ids 9020 (LeftTwin), 9021 (RightTwin)",
        "5:1 unknown card `Feild Rations`; did you mean `Field Rations`?",
        "6:1 `Ada` is a character, not a card; list it in `characters`",
        "7:11 expected a number of copies, from 0 to 200",
        "8:1 `9022` is card 9022, which is listed above; give each card one line, with its number of copies",
        "9:8 expected a number of copies, from 0 to 200",
        "10:8 expected a number of copies, from 0 to 200",
        "11:1 `unofficial` is read as a card here; move this line above `[cards]`",
    ];
    assert_eq!(resolve(text).unwrap_err(), expected);
}

#[test]
fn broken_syntax_is_reported_once_for_each_line() {
    let problems = resolve(&format!("{TEAM}[cards]\nField Rations = 2\n9100 = 1\nAll Hands = 1\n")).unwrap_err();
    assert_eq!(problems.iter().map(|problem| &problem[..2]).collect::<Vec<_>>(), ["3:", "5:"], "{problems:?}");
    assert!(problems[0].ends_with(r#"put the name in quotes: "Field Rations""#), "{problems:?}");
}

#[test]
fn an_empty_file_is_no_deck() {
    assert!(resolve("").unwrap_err()[0].starts_with("1:1 the deck names no `characters`"));
}

#[test]
fn the_deck_building_rules_point_at_the_line_at_fault() {
    assert_eq!(resolve(&format!("{TEAM}[cards]\n{}", fillers(15))).unwrap().cards.len(), 30);
    let place = |text: String| resolve(&text).unwrap_err().iter().map(|line| line[..3].to_owned()).collect::<Vec<_>>();
    assert_eq!(place(format!("{TEAM}[cards]\nRations = 4\n{}", fillers(13))), ["3:1"]);
    assert_eq!(place(format!("{TEAM}[cards]\n{}", fillers(14))), ["2:2"]);
    // A misspelt card is not also counted as a missing one.
    assert_eq!(place(format!("{TEAM}[cards]\nRatoins = 2\n{}", fillers(14))), ["3:1"]);
}

#[test]
fn an_unofficial_deck_must_still_be_playable() {
    assert_eq!(resolve(&format!("unofficial = true\n{TEAM}[cards]\nRations = 9")).unwrap().cards, [9022; 9]);
    let problems = resolve("unofficial = true\ncharacters = []").unwrap_err();
    assert!(problems[0].starts_with("2:1 this deck cannot be played: "), "{problems:?}");
}
