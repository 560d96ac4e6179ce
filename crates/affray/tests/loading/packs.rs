use affray::{LoadError, MAX_FILE_BYTES, Packs};

use crate::{Folder, card, problems};

fn read(folder: &Folder, packs: &[&str]) -> Result<Packs, LoadError> {
    Packs::read(&packs.iter().map(|pack| folder.path(pack)).collect::<Vec<_>>())
}

/// The names of the cards that these packs define, by id.
fn cards(folder: &Folder, packs: &[&str]) -> Vec<String> {
    let rules = read(folder, packs).unwrap().compile().unwrap();
    let built_in = affray::duel::Duel::compile(&[]).unwrap();
    let own = rules.catalog().filter(|listing| built_in.catalog().all(|other| other != *listing));
    let mut cards: Vec<_> = own.map(|listing| (listing.id, listing.name.to_owned())).collect();
    cards.sort();
    cards.into_iter().map(|(_, name)| name).collect()
}

fn error(folder: &Folder, pack: &str) -> String {
    folder.relative(read(folder, &[pack]).unwrap_err())
}

#[test]
fn the_embedded_starter_pack_is_the_one_in_the_repository() {
    let on_disk = Packs::read(&[concat!(env!("CARGO_MANIFEST_DIR"), "/../../packs/duel")]).unwrap();
    let summary = |packs: &Packs| {
        let rules = packs.compile().unwrap();
        let decks = packs.decks().iter().map(|deck| (deck.name(), deck.resolve(&rules).unwrap().cards));
        (rules.definition_count(), decks.collect::<Vec<_>>())
    };
    assert!(on_disk.decks().len() >= 4);
    assert_eq!(summary(&Packs::starter()), summary(&on_disk));
}

#[test]
fn a_folder_is_read_to_any_depth_without_hidden_files_or_node_modules() {
    let folder = Folder::with(&[
        (".pack/a.gts", &card(9001, "A", "Top")),
        (".pack/deep/er/b.gts", &format!("\u{feff}{}", card(9002, "B", "Deep").replace('\n', "\r\n"))),
        (".pack/.git/c.gts", &card(9003, "C", "Hidden")),
        (".pack/._a.gts", &card(9004, "D", "Hidden")),
        (".pack/node_modules/e.gts", &card(9005, "E", "Installed")),
        (".pack/notes.txt", &card(9006, "F", "Prose")),
    ]);
    assert_eq!(cards(&folder, &[".pack"]), ["Top", "Deep"]);
    assert_eq!(cards(&folder, &[".pack/deep/er/b.gts"]), ["Deep"]);
}

#[test]
fn bases_come_first_and_each_pack_loads_once() {
    let folder = Folder::with(&[
        ("base/a.gts", &(card(9001, "A", "Old") + &card(9002, "B", "Kept"))),
        ("patch/affray.toml", "ruleset = \"duel\"\nextends = [\"../base\"]"),
        ("patch/a.gts", &card(9001, "A", "New")),
        ("bundle/affray.toml", "extends = [\"../patch\", \"../base/\"]"),
    ]);
    for packs in [&["patch"][..], &["base", "patch"], &["patch", "base"], &["bundle"]] {
        assert_eq!(cards(&folder, packs), ["New", "Kept"], "{packs:?}");
    }
}

#[test]
fn a_base_may_lie_inside_the_pack_that_extends_it() {
    let folder = Folder::with(&[
        ("mod/affray.toml", "extends = [\"vendor\"]"),
        ("mod/a.gts", &card(9001, "A", "New")),
        ("mod/vendor/a.gts", &card(9001, "A", "Old")),
    ]);
    assert_eq!(cards(&folder, &["mod"]), ["New"]);
}

#[test]
fn a_later_packs_deck_replaces_one_of_the_same_file_name() {
    let folder = Folder::with(&[
        ("base/decks/x.toml", ""),
        ("base/decks/y.toml", ""),
        ("base/other.toml", ""),
        ("patch/affray.toml", "extends = [\"../base\"]"),
        ("patch/decks/x.toml", ""),
    ]);
    let packs = read(&folder, &["patch/"]).unwrap();
    let paths: Vec<_> = packs.decks().iter().map(|deck| folder.relative(deck.path())).collect();
    assert_eq!(paths, ["base/decks/y.toml", "patch/decks/x.toml"]);
}

#[test]
fn a_cycle_of_packs_is_refused_where_it_closes() {
    let folder = Folder::with(&[("a/affray.toml", "extends = [\"../b\"]"), ("b/affray.toml", "extends = [\"../a\"]")]);
    let error = error(&folder, "a");
    assert!(error.contains("`../a` leads back to this pack") && error.contains("b/affray.toml:1:12"), "{error}");
}

#[test]
fn every_mistake_in_a_manifest_is_reported() {
    let folder = Folder::with(&[("a/affray.toml", "ruleset = \"chess\"\nextend = 1\nextends = [2, \"gone\"]")]);
    let Err(LoadError::Invalid(report)) = read(&folder, &["a"]) else { panic!("the manifest is wrong") };
    let problems = problems(&report);
    let expected = [
        "1:11 unknown ruleset `chess`; the rulesets are `duel`, `arena`, `table`",
        "2:1 unknown key `extend`; did you mean `extends`?",
        "3:12 expected a folder's path in quotes",
    ];
    assert_eq!(problems[..3], expected);
    assert!(problems[3].starts_with("3:15 cannot read `gone`"));
}

#[test]
fn what_is_no_pack_is_refused_by_name() {
    let folder = Folder::with(&[("empty/helper.ts", ""), ("notes.txt", "")]);
    folder.write("latin/a.gts", b"// ok\n// caf\xe9\n");
    folder.write("huge/a.gts", vec![b' '; MAX_FILE_BYTES as usize + 1]);
    assert!(error(&folder, "gone").starts_with("cannot read gone: "));
    assert!(error(&folder, "empty").starts_with("empty holds no content"));
    assert_eq!(error(&folder, "notes.txt"), "notes.txt is not a pack: give a folder or a .gts file");
    assert_eq!(error(&folder, "latin"), "latin/a.gts:2: the file is not UTF-8 text; save it as UTF-8");
    assert_eq!(error(&folder, "huge"), "huge/a.gts is larger than the limit of 8 MiB");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_a_loop_of_them_is_an_error() {
    let folder = Folder::with(&[("pack/a.gts", &card(9001, "A", "Own")), ("far/b.gts", &card(9002, "B", "Linked"))]);
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link("../far", "pack/near");
    link("an editor's lock", "pack/.#a.gts");
    assert_eq!(cards(&folder, &["pack"]), ["Own", "Linked"]);
    link(".", "pack/again");
    assert_eq!(error(&folder, "pack"), "cannot read pack/again: links form a loop");
}
