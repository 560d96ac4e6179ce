//! The reference pages are what the vocabularies say today.

use std::path::Path;

use affray::RulesetName;
use affray_lsp::reference_page;

#[test]
fn every_word_has_its_line() {
    for ruleset in RulesetName::ALL {
        let page = reference_page(ruleset);
        assert_eq!(page.lines().filter(|line| line.ends_with("|  |")).collect::<Vec<_>>(), [""; 0]);
        assert!(page.contains("| `limit most: number` | Where stacking stops. |"), "the deepest attribute is found");
    }
}

#[test]
fn the_reference_pages_are_current() {
    for ruleset in RulesetName::ALL {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../docs/reference/{ruleset}.md"));
        let page = reference_page(ruleset);
        if std::env::var_os("UPDATE_REFERENCE").is_some() {
            std::fs::write(&path, &page).unwrap();
        }
        let is_current = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n") == page;
        assert!(is_current, "docs/reference/{ruleset}.md is stale: run `UPDATE_REFERENCE=1 cargo test -p affray-lsp`");
    }
}
