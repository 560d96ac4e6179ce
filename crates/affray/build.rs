//! Rebuilds the crate when a file of an embedded starter pack is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=../../packs");
}
