//! Any bytes are a save or are refused, a save is written as it was read, and it replays or differs.
#![no_main]

use std::sync::{Arc, LazyLock};

use affray::arena::{self, Fight};
use affray::duel::Duel;
use affray::save::{Game, Recording, Replay};
use affray::table::Table;
use affray::{Battle, Packs, RulesetName};
use sha2::{Digest, Sha256};

/// The content of the saves that the tests keep. The packs that an input names are never opened.
fn compile<G: Game>(pack: &str) -> Arc<G::Rules> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/affray/tests/saves/packs");
    G::compile(&Packs::read(&[format!("{folder}/{pack}")]).unwrap()).unwrap()
}

static DUEL: LazyLock<Arc<Duel>> = LazyLock::new(|| compile::<Battle<Duel>>("duel"));
static ARENA: LazyLock<Arc<arena::Rules>> = LazyLock::new(|| compile::<Fight>("arena"));
static TABLE: LazyLock<Arc<Table>> = LazyLock::new(|| compile::<Battle<Table>>("lantern"));

/// The text under a sound seal, which no mutation would find.
fn sealed(text: &str) -> String {
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with(r#"{"seal":"#)).collect();
    let mut hasher = Sha256::new_with_prefix((lines.len() as u64).to_le_bytes());
    for line in &lines {
        hasher.update((line.len() as u64).to_le_bytes());
        hasher.update(line);
    }
    let seal: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{}\n{{\"seal\":\"{seal}\"}}\n", lines.join("\n"))
}

fn replay<G: Game>(rules: &Arc<G::Rules>, recording: &Recording) {
    if let Err(difference) = Replay::<G>::start(rules, recording, None).and_then(|mut replay| replay.finish()) {
        assert!(!difference.to_string().is_empty());
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = Recording::from_bytes(bytes);
    let read = read.or_else(|_| Recording::from_bytes(sealed(&String::from_utf8_lossy(bytes)).as_bytes()));
    let Ok(recording) = read else { return };
    assert_eq!(Recording::from_bytes(recording.to_text().as_bytes()).as_ref(), Ok(&recording));
    match recording.content.ruleset {
        RulesetName::Duel => replay::<Battle<Duel>>(&DUEL, &recording),
        RulesetName::Arena => replay::<Fight>(&ARENA, &recording),
        RulesetName::Table => replay::<Battle<Table>>(&TABLE, &recording),
    }
});
