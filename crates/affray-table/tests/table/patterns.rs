//! Card patterns.

use affray_table::Pattern;

use crate::scene::{STANDARD, scene};

#[test]
fn each_part_narrows_the_deck() {
    let counts = [
        (".", 160),
        ("slash", 44),
        ("slash,jink", 68),
        ("^slash", 116),
        ("^(slash,jink)", 92),
        (".|.|.|.|fire__slash", 5),
        (".|.|spade", 40),
        (".|.|red", 80),
        (".|.|^heart", 120),
        (".|2~9|spade", 25),
        ("peach|Q", 2),
        (".|.|.|.|.|equip", 25),
        (".|.|.|.|.|weapon", 12),
        (".|.|.|.|.|.|3,5~7", 4),
        ("peach|.|diamond;analeptic", 8),
        (".|.|.|hand", 1),
        (".|.|.|^equip", 159),
        ("unheard_of", 0),
    ];
    scene(|s| {
        s.give(0, "jink");
        s.equip(0, "axe");
        for (text, count) in counts {
            let pattern = s.game.pattern(text).unwrap();
            assert_eq!((1..=160).filter(|&id| s.game.matches(&pattern, s.card(id))).count(), count, "{text}");
        }
    });
}

#[test]
fn patterns_overlap_if_a_card_could_fit_both() {
    let parse = |text| Pattern::parse(text, STANDARD.catalog()).unwrap();
    let overlaps = |left, right| parse(left).overlaps(&parse(right));
    assert!(overlaps("slash,jink", "jink") && overlaps(".|.|red", "peach|3|heart"));
    assert!(!overlaps("slash", "jink") && !overlaps(".|.|red", ".|.|club") && !overlaps(".|1~3", ".|4~K"));
}

#[test]
fn a_malformed_pattern_says_why() {
    let problem = |text| Pattern::parse(text, STANDARD.catalog()).unwrap_err();
    assert_eq!([problem(".|x"), problem("^(slash,jink")], ["`x` is no number", "a `^(` has no `)`"]);
}

#[test]
fn an_id_that_no_card_could_have_is_no_error() {
    assert!(affray_table::Pattern::parse(".|.|.|.|.|.|72161661575665", crate::scene::STANDARD.catalog()).is_ok());
}
