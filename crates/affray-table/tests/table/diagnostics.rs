//! What an author is told about bad content.

use crate::standard::compile;

#[test]
fn each_slip_gets_one_message_that_points_at_the_fix() {
    let slips = [
        ("define skill a { on damagd { } }", "did you mean `damaged`?"),
        ("define skill a { compulsary; }", "did you mean `compulsory`?"),
        ("define skill a { animation ofensive; }", "did you mean `offensive`?"),
        ("define skill a { on damaged { :player.drow(1); } }", "did you mean `draw`?"),
        ("define skill a { on damaged { :e.suit; } }", "damage has no member `suit`"),
        ("define skill a { on damaged { ofCard slahs; } }", "did you mean `slash`?"),
        ("define skill a { on damaged { ofCard fire__slash; } }", "counts as another card"),
        ("define skill a { on damaged { when :( :card.suit === Suit.Hart ); } }", "did you mean `Heart`?"),
        ("define skill a { on damaged { when :( :player.role === 'rebl' ); } }", "did you mean `rebel`?"),
        ("define skill a { on damaged { when :( :player.hp > 1 ); } }", "write `health`"),
        ("define skill a { on damaged { phase draw; } }", "no attribute `phase` here"),
        ("define skill a { on damaged { refresh; priority 2; } }", "a refresh has no"),
        ("define skill a { on phaseStart { phase drow; } }", "did you mean `draw`?"),
        ("define skill a { on phaseStart { phase draw; phase play; } }", "takes this once"),
        ("define skill a { modifier handLimt, 1; }", "did you mean `handLimit`?"),
        ("define skill a { modifier handLimit; }", "needs a number"),
        ("define skill a { viewAs slash, jink { cards 1; } }", "with `make"),
        ("define skill a { active { targetFilter :( true ); } }", "add `targets 1;`"),
        ("define skill a { active { cards 2, 1; } }", "at least the fewest"),
        ("define skill a { equipment slash; }", "Slash is no equipment"),
        ("define skill a { } define skill a { }", "defined twice"),
        ("define skill slash_skill { }", "a card's skill's"),
        ("define general a { skills jianxoing; }", "did you mean `jianxiong`?"),
        ("define general a { health 0; }", "at least 1"),
        ("define card a { }", "has no family"),
        ("define card a { kind weapon; }", "needs a `range`"),
        ("define card a { kind basic; copies mine, spade, 14; }", "from 1 to 13"),
        ("define status { shield 1; }", "has no id"),
        ("define status { id 1; on damaged { cost true; } }", "no attribute `cost` here"),
        ("define status { id 1; on multiplyDamaged { } }", "only added to"),
    ];
    for (content, expected) in slips {
        let report = compile(content).err().unwrap_or_else(|| panic!("`{content}` compiled"));
        let text = report.to_string();
        assert!(report.diagnostics.len() == 1 && text.contains(expected) && text.contains("more.gts"), "{text}");
    }
}

#[test]
fn a_later_pack_redefines_cards_skills_and_generals() {
    let patch = "define card peach { kind basic; copies mine, heart, 1; } define general caocao { health 3; }
                 define skill '#axe_skill' { equipment axe; }";
    let catalog = compile(patch).unwrap_or_else(|report| panic!("{report}"));
    let caocao = catalog.find_general(catalog.symbols.get("caocao").unwrap()).unwrap();
    assert_eq!((catalog.deck.len(), catalog.generals.len(), catalog.generals[caocao].hp), (149, 25, 3));
}
