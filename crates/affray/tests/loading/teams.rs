use affray::{DeckFile, LoadError, Packs, RulesetName, Source};

use crate::{Folder, problems};

fn resolve(text: &str) -> Result<Vec<u32>, Vec<String>> {
    let rules = Packs::starter_of(RulesetName::Arena).compile_arena().unwrap();
    DeckFile::new(Source::new("team.toml", text)).resolve_team(&rules).map_err(|report| problems(&report))
}

#[test]
fn a_fighter_is_named_by_its_id_binding_or_display_name_and_may_repeat() {
    assert_eq!(resolve(r#"fighters = [803002, "warden", " Briar Warden"]"#), Ok(vec![803002, 803001, 803001]));
}

#[test]
fn every_mistake_in_a_team_is_reported() {
    let expected = [
        "1:8 expected the team's name in quotes",
        "2:13 unknown fighter `Wardn`; did you mean `Warden`?",
        "2:22 no fighter has the id 801001",
        "2:30 expected a fighter's id, or its name in quotes",
    ];
    assert_eq!(resolve("name = 1\nfighters = [\"Wardn\", 801001, true]").unwrap_err(), expected);
}

#[test]
fn a_team_needs_fighters() {
    assert_eq!(resolve("fighters = []").unwrap_err(), ["1:12 a team needs from 1 to 5,000 fighters"]);
    assert!(resolve("").unwrap_err()[0].starts_with("1:1 the team names no `fighters`"));
}

#[test]
fn packs_keep_to_the_ruleset_that_their_manifests_name() {
    let folder = Folder::with(&[
        ("pit/affray.toml", "ruleset = \"arena\""),
        ("pit/teams/a.toml", ""),
        ("patch/affray.toml", "extends = [\"../pit\"]"),
        ("cards/affray.toml", "ruleset = \"duel\"\nextends = [\"../pit\"]"),
    ]);
    let packs = Packs::read(&[folder.path("patch")]).unwrap();
    assert_eq!((packs.ruleset().unwrap().0, packs.teams().len(), packs.decks().len()), (RulesetName::Arena, 1, 0));
    let Err(LoadError::Invalid(report)) = packs.compile() else { panic!("the pack is not for duels") };
    assert_eq!(problems(&report), ["1:11 this pack is for `arena`, but it is being loaded for `duel`"]);

    let Err(LoadError::Invalid(report)) = Packs::read(&[folder.path("cards")]) else { panic!("the rulesets clash") };
    assert_eq!(
        folder.relative(&problems(&report)[0]),
        "1:11 this pack is for `arena`, but cards/affray.toml says `duel`"
    );
}
