//! Any text compiles or gets a report that can be shown, and an editor can ask about any place in it.
#![no_main]

use affray::gts::{Intent, Pack};
use affray::{Report, Source, arena, duel, table};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let packs = [Pack { sources: vec![Source::new("a.gts", text)] }];
    let uses = |words: &[&str]| words.iter().any(|word| text.contains(word));
    // The arena's words are the quickest to load, so it gets whatever needs no other's.
    let (report, dialect): (Option<Report>, _) = if uses(&["define general", "active {", "viewAs"]) {
        (table::Catalog::compile(&packs).err(), table::Catalog::dialect())
    } else if uses(&["define card", "define skill", "define summon", "$."]) {
        (duel::Duel::compile(&packs).err(), duel::Duel::dialect())
    } else {
        (arena::Rules::compile(&packs).err(), arena::Rules::dialect())
    };
    assert!(report.is_none_or(|report| !report.render(false).is_empty()));
    if let Some(cursor) = text.find('§') {
        let typed = [Pack { sources: vec![Source::new("a.gts", &text.replacen('§', "", 1))] }];
        dialect.inspect(&typed, "a.gts", cursor, if cursor % 2 == 0 { Intent::Complete } else { Intent::Explain });
    }
});
