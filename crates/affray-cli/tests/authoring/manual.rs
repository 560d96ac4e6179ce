use crate::{Desk, blocks};

#[test]
fn the_examples_in_the_manual_pass_with_the_starter_packs() {
    let examples = blocks(include_str!("../../../../docs/testing.md")).into_iter().filter(|block| block.1 == "ts");
    let examples: Vec<_> = examples.map(|(.., lines)| lines).collect();
    assert_eq!(examples.len(), 4);
    for (ruleset, example) in ["duel", "duel", "arena", "table"].into_iter().zip(examples) {
        let starter = format!("{}/../../packs/{ruleset}", env!("CARGO_MANIFEST_DIR"));
        let maren = std::fs::read_to_string(format!("{starter}/characters/maren.gts")).unwrap_or_default();
        let manifest = format!("extends = ['{starter}']");
        let files = [("pack/affray.toml", &*manifest), ("pack/maren.gts", &maren), ("pack/a.test.gts", &example)];
        Desk::with(&files).run("test pack").assert(0, &["1 passed"]);
    }
}
