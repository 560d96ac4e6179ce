//! Rebuilds the crate when a file of a pack is added, changed or removed.

fn main() {
    for pack in ["duel", "arena", "table"] {
        println!("cargo::rerun-if-changed={pack}");
    }
}
