//! Any line is a card pattern or is refused, and two patterns overlap from either side or from neither.
#![no_main]

use std::sync::LazyLock;

use affray::table::{Catalog, Pattern};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::compile(&[]).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let patterns: Vec<_> = text.lines().take(4).filter_map(|line| Pattern::parse(line, &CATALOG).ok()).collect();
    for first in &patterns {
        (0..CATALOG.kinds.len()).for_each(|kind| _ = first.may_match_kind(kind));
        patterns.iter().for_each(|second| assert_eq!(first.overlaps(second), second.overlaps(first)));
    }
});
