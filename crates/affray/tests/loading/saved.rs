//! Files and folders as people and their editors save them.

use affray::{LoadError, Packs, RulesetName};

use crate::{Folder, card, problems};

fn refusal(manifest: &str) -> Vec<String> {
    let folder = Folder::with(&[("affray.toml", manifest)]);
    let Err(LoadError::Invalid(report)) = Packs::read(&[folder.path("")]) else { panic!("{manifest} was read") };
    problems(&report)
}

#[test]
fn any_line_ending_gives_the_same_names_and_places() {
    for ending in ["\n", "\r\n", "\r"] {
        let save = |text: &str| format!("\u{feff}{}", text.replace('\n', ending));
        let folder = Folder::with(&[
            ("我的 包/affray.toml", &save("# A pack\nruleset = 'duel'\n")),
            ("我的 包/灯.gts", &save(&card(7, "Lamp", "Paper Lamp"))),
        ]);
        let compile = || Packs::read(&[folder.path("我的 包")]).unwrap().compile();
        assert_eq!(compile().unwrap().glossary().by_id(7).unwrap().name, "Paper Lamp");

        folder.write("我的 包/灯.gts", save("// A note\n\nconst A = nothing;\n"));
        let Err(LoadError::Invalid(report)) = compile() else { panic!() };
        assert_eq!(problems(&report), ["3:11 there is no name `nothing`"]);
    }
}

#[test]
fn a_pack_from_windows_has_its_manifest_its_base_and_its_teams() {
    let folder = Folder::with(&[
        (
            "patch/Affray.TOML",
            r"ruleset = 'arena'
                                extends = ['..\base']",
        ),
        ("base/Teams/Pair.TOML", "fighters = [1, 1]"),
        ("base/A.GTS", "define fighter { id 1; }"),
    ]);
    let packs = Packs::read(&[folder.path("patch")]).unwrap();
    assert_eq!(packs.implied_ruleset(), Some(RulesetName::Arena));
    assert_eq!(packs.teams()[0].resolve_team(&packs.compile_arena().unwrap()).unwrap(), [1, 1]);
}

#[test]
fn a_character_that_only_looks_like_tomls_is_named() {
    for (manifest, help) in [
        ("ruleset = “duel”", "`“` here is U+201C; type a plain `\"`"),
        ("ruleset =\u{a0}'duel'", "`\u{a0}` here is U+00A0; type a plain ` `"),
        ("extends = ['a'，'b']", "`，` here is U+FF0C; type a plain `,`"),
    ] {
        assert!(refusal(manifest)[0].ends_with(help), "{:?}", refusal(manifest));
    }
}
