//! Round trips to `affray lsp` over its pipes, in the largest file of the duel pack at `AFFRAY_BENCH_PACK` or of the starter.
#![allow(missing_docs, reason = "`criterion_group!` writes a public function")]

#[path = "../tests/lsp/editor.rs"]
mod editor;

use std::path::{Path, PathBuf};

use affray::Packs;
use criterion::{Criterion, criterion_group, criterion_main};
use editor::{Editor, position_after, uri};
use serde_json::json;

const UNFINISHED: &str = "\ndefine status {\n  id 999999;\n  on damaged {\n    if (:e.";

fn lsp(criterion: &mut Criterion) {
    let starter = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packs/duel");
    let pack = std::env::var_os("AFFRAY_BENCH_PACK").map_or(starter, PathBuf::from).canonicalize().unwrap();
    let sources = Packs::read(&[&pack]).unwrap().code().into_iter().flat_map(|pack| pack.sources);
    let largest = sources.max_by_key(|source| source.text.len()).unwrap();
    let (file, text) = (uri(Path::new(&largest.path)), &*largest.text);
    let mut editor = Editor::start(Some(&pack), &[]);
    assert!(editor.open(&file, text).is_empty());

    let mut group = criterion.benchmark_group("lsp");
    // Clean content costs more, because it is linked and its decks are checked.
    for (name, attribute, problems) in [("clean edit", "duration", 0), ("faulty edit", "duraton", 1)] {
        let mut length = 0;
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                length += 1;
                let edited = format!("{text}\ndefine status {{ id 999999; {attribute} {length}; }}");
                assert_eq!(editor.change(&file, json!({"text": edited})).len(), problems);
            });
        });
    }
    let typed = text.to_owned() + UNFINISHED;
    editor.change(&file, json!({"text": typed}));
    group.bench_function("half-typed completion", |bencher| {
        bencher.iter(|| assert!(editor.ask("completion", &file, position_after(&typed))["items"][0].is_object()));
    });
}

criterion_group!(benches, lsp);
criterion_main!(benches);
