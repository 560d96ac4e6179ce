//! The basic cards and the tricks.

use affray_table::{Area, CardType, Phase};

use crate::scene::Reply::{No, Picks, Play};
use crate::scene::{STANDARD, at, scene};

#[test]
fn the_deck_has_both_sets() {
    let catalog = STANDARD.catalog();
    let count = |set: &str, wanted: &dyn Fn(&affray_table::CardKind) -> bool| {
        let cards = catalog.deck.iter().filter(|card| catalog.symbols.text(card.set) == set);
        cards.filter(|card| wanted(&catalog.kinds[card.kind])).count()
    };
    assert_eq!(["standard_cards", "maneuvering"].map(|set| count(set, &|_| true)), [108, 52]);
    let named =
        ["slash", "jink", "peach"].map(|key| count("standard_cards", &|kind| catalog.symbols.text(kind.key) == key));
    let typed =
        [CardType::TRICK, CardType::EQUIP].map(|family| count("standard_cards", &|kind| kind.card_type == family));
    assert_eq!((named, typed), ([30, 15, 8], [36, 19]));
    assert_eq!(catalog.generals.len(), 25);
    assert!(catalog.warnings.diagnostics.is_empty());
}

#[test]
fn a_slash_hits_a_neighbour_unless_it_is_dodged() {
    scene(|s| {
        assert_eq!(s.targets(0, "slash"), [1, 7]);
        let slash = s.play(0, "slash", &[1]);
        let jink = s.answer_with(1, "jink");
        s.play(0, "slash", &[1]);
        assert_eq!((s.hp(1), s.area(slash), s.area(jink)), (3, Area::DISCARD_PILE, Area::DISCARD_PILE));
    });
}

#[test]
fn a_play_phase_allows_one_slash_of_any_nature() {
    scene(|s| {
        s.game.set(at(0).phase(), Phase::PLAY);
        assert!(s.can_use(0, "slash") && !s.can_use(0, "jink"));
        s.play(0, "fire__slash", &[1]);
        assert!(!s.can_use(0, "slash") && !s.can_use(0, "thunder__slash"));
    });
}

#[test]
fn a_peach_heals_the_wounded_and_saves_the_dying() {
    scene(|s| {
        assert!(!s.can_use(0, "peach"));
        s.set_hp(0, 2);
        s.play(0, "peach", &[]);
        s.answer_with(2, "peach");
        s.answer_with(2, "peach");
        s.hit(0, 1, 5);
        assert_eq!((s.hp(0), s.hp(1), s.game.get(at(1).dead())), (3, 1, false));
    });
}

#[test]
fn an_analeptic_strengthens_one_slash_of_the_turn() {
    scene(|s| {
        s.play(0, "analeptic", &[]);
        assert!(s.game.get(at(0).drank()) == 1 && !s.can_use(0, "analeptic"));
        s.play(0, "slash", &[1]);
        s.play(0, "slash", &[7]);
        assert_eq!([s.hp(1), s.hp(7)], [2, 3]);
        let unused = s.give(2, "analeptic");
        s.act(2, &[Play(unused, &[])]);
        assert_eq!((s.area(unused), s.game.get(at(2).drank())), (Area::DISCARD_PILE, 0));
    });
}

#[test]
fn an_analeptic_saves_its_dying_user_and_is_not_counted() {
    scene(|s| {
        s.answer_with(1, "analeptic");
        s.hit(0, 1, 4);
        assert!(s.hp(1) == 1 && s.game.get(at(1).drank()) == 0 && s.can_use(1, "analeptic"));
    });
}

#[test]
fn dismantlement_discards_and_snatch_takes() {
    scene(|s| {
        let (near, far) = (s.give(1, "peach"), s.equip(4, "crossbow"));
        assert_eq!((s.targets(0, "dismantlement"), s.targets(0, "snatch")), (vec![1, 4], vec![1]));
        s.play(0, "dismantlement", &[4]);
        s.play(0, "snatch", &[1]);
        assert_eq!((s.area(far), s.hand(0)), (Area::DISCARD_PILE, vec![near]));
    });
}

#[test]
fn whoever_runs_out_of_slashes_loses_a_duel() {
    scene(|s| {
        s.play(0, "duel", &[4]);
        s.answer_with(3, "slash");
        s.play(0, "duel", &[3]);
        assert_eq!(s.all_hp(), [3, 4, 4, 4, 3, 4, 4, 4]);
    });
}

#[test]
fn collateral_gets_a_slash_or_the_weapon() {
    scene(|s| {
        let (weapon, slash) = (s.equip(3, "qinggang_sword"), s.give(3, "slash"));
        assert_eq!(s.targets(0, "collateral"), [3]);
        s.reply(3, &[Play(slash, &[5])]);
        s.play(0, "collateral", &[3, 5]);
        assert_eq!((s.hp(5), s.area(weapon)), (3, Area::EQUIP));
        s.play(0, "collateral", &[3, 5]);
        assert_eq!((s.hp(5), s.hand(0)), (3, vec![weapon]));
    });
}

#[test]
fn nullifications_cancel_a_trick_and_each_other() {
    scene(|s| {
        s.answer_with(1, "nullification");
        s.play(0, "ex_nihilo", &[]);
        assert_eq!(s.hand(0).len(), 0);
        s.answer_with(1, "nullification");
        s.answer_with(2, "nullification");
        s.play(0, "ex_nihilo", &[]);
        assert_eq!(s.hand(0).len(), 2);
    });
}

#[test]
fn assaults_hit_all_others_who_do_not_answer() {
    for (trick, answer) in [("savage_assault", "slash"), ("archery_attack", "jink")] {
        scene(|s| {
            s.answer_with(2, answer);
            s.play(0, trick, &[]);
            assert_eq!(s.all_hp(), [4, 3, 4, 3, 3, 3, 3, 3]);
        });
    }
}

#[test]
fn the_peach_garden_heals_all_the_wounded() {
    scene(|s| {
        s.set_hp(0, 1);
        s.set_hp(5, 3);
        s.play(0, "god_salvation", &[]);
        assert_eq!(s.all_hp(), [2, 4, 4, 4, 4, 4, 4, 4]);
    });
}

#[test]
fn everyone_picks_from_a_harvest_and_the_rest_is_dropped() {
    scene(|s| {
        let (peach, jink) = (s.stack("peach"), s.stack("jink"));
        s.reply(0, &[Picks(&[peach])]);
        s.reply(7, &[No; 7]);
        s.answer_with(7, "nullification");
        s.play(0, "amazing_grace", &[]);
        assert_eq!((s.hand(0), s.hand(1), s.hand(6).len(), s.hand(7).len()), (vec![peach], vec![jink], 1, 0));
        assert!((1..=160).all(|id| s.area(id) != Area::PROCESSING));
    });
}

#[test]
fn lightning_moves_on_until_it_strikes() {
    scene(|s| {
        let lightning = s.play(0, "lightning", &[]);
        assert!(!s.can_use(0, "lightning"));
        s.stack(".|10|spade");
        s.turn(0, &[Phase::JUDGE]);
        s.answer_with(1, "nullification");
        s.turn(1, &[Phase::JUDGE]);
        assert_eq!(s.game.place(lightning).owner, Some(at(2)));
        s.stack(".|9|spade");
        s.turn(2, &[Phase::JUDGE]);
        assert_eq!((s.all_hp(), s.area(lightning)), ([4, 4, 1, 4, 4, 4, 4, 4], Area::DISCARD_PILE));
    });
}

#[test]
fn indulgence_skips_the_play_phase_but_for_a_heart() {
    for (judgement, hp) in [(".|.|heart", 3), (".|.|diamond", 4)] {
        scene(|s| {
            s.play(0, "indulgence", &[3]);
            let slash = s.give(3, "slash");
            s.stack(judgement);
            s.reply(3, &[Play(slash, &[4])]);
            s.turn(3, &[Phase::JUDGE, Phase::PLAY]);
            assert_eq!(s.hp(4), hp);
        });
    }
}

#[test]
fn supply_shortage_skips_the_draw_phase_but_for_a_club() {
    for (judgement, drawn) in [(".|.|club", 2), (".|.|spade", 0)] {
        scene(|s| {
            assert_eq!(s.targets(0, "supply_shortage"), [1, 7]);
            s.play(0, "supply_shortage", &[1]);
            s.stack(judgement);
            s.turn(1, &[Phase::JUDGE, Phase::DRAW]);
            assert_eq!(s.hand(1).len(), drawn);
        });
    }
}

#[test]
fn fire_and_thunder_pass_along_chains_and_break_them() {
    for (slash, hp) in [("slash", 4), ("fire__slash", 3), ("thunder__slash", 3)] {
        scene(|s| {
            s.play(0, "iron_chain", &[1, 5]);
            s.play(0, slash, &[1]);
            assert_eq!((s.hp(1), s.hp(5), s.game.get(at(5).chained())), (3, hp, hp == 4));
        });
    }
}

#[test]
fn a_fire_attack_takes_a_card_of_the_suit_shown() {
    scene(|s| {
        s.give(3, ".|.|club");
        let (wrong, right) = (s.give(0, ".|.|spade"), s.give(0, ".|.|club"));
        s.reply(0, &[Picks(&[wrong]), Picks(&[right])]);
        s.play(0, "fire_attack", &[3]);
        assert_eq!(s.hp(3), 4);
        s.play(0, "fire_attack", &[3]);
        assert_eq!((s.hp(3), s.hand(0)), (3, vec![wrong]));
    });
}
