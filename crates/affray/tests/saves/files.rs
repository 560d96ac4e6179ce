//! Files that are damaged, and writing over them.

use std::fs;

use affray::save::{FormatError, SaveError};

use super::*;

fn sample() -> Recording {
    let mut recording = duels(&[here("packs/duel")]).record(1);
    recording.decisions.truncate(6);
    recording
}

#[test]
fn a_file_cut_anywhere_is_truncated() {
    let text = sample().to_text();
    assert_eq!(Recording::from_bytes(b""), Err(FormatError::Empty));
    for length in 1..text.trim_end().len() {
        let read = Recording::from_bytes(&text.as_bytes()[..length]);
        assert!(matches!(read, Err(FormatError::Truncated { .. })), "{length}: {read:?}");
    }
}

#[test]
fn a_flipped_bit_anywhere_is_refused() {
    let text = sample().to_text();
    for place in 0..text.trim_end().len() {
        let mut bytes = text.clone().into_bytes();
        bytes[place] ^= 1 << (place % 8);
        assert!(Recording::from_bytes(&bytes).is_err(), "{place}");
    }
}

#[test]
fn crlf_and_a_byte_order_mark_do_no_harm() {
    let text = format!("\u{feff}{}", sample().to_text().replace('\n', "\r\n"));
    assert_eq!(Recording::from_bytes(text.as_bytes()), Ok(sample()));
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_never_overwritten() {
    let (recording, folder) = (sample(), tempfile::tempdir().unwrap());
    let (text, path) = (recording.to_text(), folder.path().join("game.affray"));
    let cases = [
        (String::new(), "it is empty"),
        ("my shopping list".into(), "it is not an Affray save"),
        (text[..text.len() - 9].into(), "it is truncated: it ends in line 8"),
        (text.replacen("\"seat\":1", "\"seat\":", 1), "it is corrupt: line 3: expected value"),
        (text.replace("\"seed\":1", "\"seed\":2"), "it is corrupt: its text does not match its seal"),
        (format!("{text}more"), "it is corrupt: line 9: there is text after the seal"),
        ("{\"affraySave\":2}\0\0".into(), "it is in format 2, from a newer Affray"),
    ];
    for (bad, cause) in cases {
        fs::write(&path, &bad).unwrap();
        let (read, written) = (Recording::read(&path).unwrap_err(), recording.write(&path).unwrap_err());
        assert!(matches!(written, SaveError::Occupied { .. }));
        for message in [read.to_string(), written.to_string()] {
            assert!(message.contains("game.affray") && message.contains(cause), "{message}");
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), bad);
    }
}

#[test]
fn a_save_is_replaced_whole_and_leaves_nothing_beside_it() {
    let (first, folder) = (sample(), tempfile::tempdir().unwrap());
    let (second, path) = (Recording { seed: 2, ..first.clone() }, folder.path().join("game.affray"));
    first.write(&path).unwrap();
    // A file that was written in place would change under its other name too.
    fs::hard_link(&path, folder.path().join("kept")).unwrap();
    second.write(&path).unwrap();
    assert_eq!(
        [&path, &folder.path().join("kept")].map(|path| Recording::read(path).unwrap()),
        [second, first.clone()]
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

    for unfit in [folder.path().to_owned(), folder.path().join("missing/game.affray")] {
        assert!(matches!(first.write(&unfit), Err(SaveError::Unwritable { .. })));
    }
}
