//! Names and texts, from doc comments to the library's users.

use affray::gts::{Caption, Glossary};
use affray::{Packs, Playable, RulesetName, TableContent, arena, duel};

fn glossary<R: Playable>(packs: &Packs) -> Glossary {
    R::from_packs(packs).unwrap().glossary().clone()
}

fn pack(file: &str, text: &str) -> (tempfile::TempDir, Packs) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), text).unwrap();
    let packs = Packs::read(&[folder.path()]).unwrap();
    (folder, packs)
}

fn words(caption: Option<&Caption>) -> (&str, &str) {
    caption.map(|caption| (&*caption.name, &*caption.text)).unwrap()
}

#[test]
fn every_ruleset_reads_upstreams_comments() {
    let text = "/**\r\n * @id 7\r\n * @name 护盾\r\n * @description\r\n * 第一行\r\n * 第二行\r\n * @outdated\r\n * 旧\r\n */\r\n\
        define status { id 7 as Ward; }\r\n/** Plain words. */ define status { id 8 as Bare; }";
    let (_folder, packs) = pack("a.gts", text);
    for glossary in [glossary::<duel::Duel>, glossary::<arena::Rules>, glossary::<TableContent>].map(|of| of(&packs)) {
        assert_eq!(words(glossary.by_id(7)), ("护盾", "第一行\n第二行"));
        assert_eq!(words(glossary.by_kind_and_id("status", 8)), ("Bare", "Plain words."));
    }
}

#[test]
fn a_duels_text_is_that_of_the_edition_in_force() {
    let text = r#"/** @description New. */ define card { id 5 as Tea; since "v4.0.0"; }
        /** @description Old. */ define card { id 5; until "v4.7.0"; }
        define card { name "Whistle" as Whistle; description "Shrill."; }"#;
    let (_folder, packs) = pack("a.gts", text);
    let current = glossary::<duel::Duel>(&packs);
    assert_eq!(words(current.by_id(5)), ("Tea", "New."));
    assert_eq!(words(current.by_key("card", "Whistle")), ("Whistle", "Shrill."));
    assert_eq!(words(glossary::<duel::Duel>(&packs.as_of("v4.7.0".parse().ok())).by_id(5)).1, "Old.");
}

#[test]
fn the_starter_packs_describe_their_skills_and_cards() {
    let duel = glossary::<duel::Duel>(&Packs::starter());
    assert_eq!(words(duel.by_id(901001)), ("Cutlass", "Deal 2 Physical damage."));
    assert_eq!(words(duel.by_id(910311)).0, "Grapeshot", "a technique's skill");
    let table = glossary::<TableContent>(&Packs::starter_of(RulesetName::Table));
    assert_eq!(
        words(table.by_key("skill", "jianxiong")),
        ("Opportunist", "After a card damages you, you may take it.")
    );
    assert_eq!(words(table.by_key("general", "caocao")).0, "Cao Cao");
    assert!(table.iter().filter(|caption| caption.kind == "card").all(|card| !card.text.is_empty()));
}

#[cfg(feature = "lua")]
#[test]
fn packages_give_texts_through_their_translations() {
    let script = r#"local package = Package:new("inn")
        local host = General:new(package, "host", "wei", 3)
        host:addSkill(fk.CreateDistanceSkill { name = "porch", correct_func = function() return 0 end })
        Fk:loadTranslationTable { host = "店主", porch = "门廊", [":porch"] = "无事发生。" }
        return package"#;
    let (_folder, packs) = pack("init.lua", script);
    let table = glossary::<TableContent>(&packs);
    assert_eq!(words(table.by_key("skill", "porch")), ("门廊", "无事发生。"));
    assert_eq!(words(table.by_key("general", "host")).0, "店主");
    assert_eq!(words(table.by_key("card", "jink")), ("Jink", "Cancel a Slash that is aimed at you."));
}
