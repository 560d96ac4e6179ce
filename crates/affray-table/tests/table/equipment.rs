//! Weapons, armour and horses.

use affray_table::{Area, Callback, Gender, Phase};

use crate::scene::Reply::{Picks, Play, Skill, Yes};
use crate::scene::{at, scene};

#[test]
fn a_weapon_sets_the_range_and_replaces_the_last() {
    let weapons = [
        ("crossbow", 1),
        ("qinggang_sword", 2),
        ("ice_sword", 2),
        ("double_swords", 2),
        ("guding_blade", 2),
        ("blade", 3),
        ("spear", 3),
        ("axe", 3),
        ("halberd", 4),
        ("fan", 4),
        ("kylin_bow", 5),
    ];
    scene(|s| {
        for (weapon, range) in weapons {
            s.play(0, weapon, &[]);
            let held = (s.game.items_in(at(0).equips()).len(), s.game.skills_of(at(0)).len());
            assert_eq!((s.game.attack_range(at(0), &[]).unwrap(), held), (range, (1, 1)), "{weapon}");
        }
    });
}

#[test]
fn horses_change_distances_one_way() {
    let (defensive, offensive) = (["dilu", "jueying", "zhuahuangfeidian", "hualiu"], ["chitu", "dayuan", "zixing"]);
    for (horses, distances) in [(&defensive[..], [3, 4]), (&offensive[..], [2, 3])] {
        scene(|s| {
            for horse in horses {
                s.play(0, horse, &[]);
                assert_eq!([s.distance(0, 3), s.distance(3, 0), s.distance(0, 1)], [distances[0], distances[1], 1]);
            }
        });
    }
}

#[test]
fn a_crossbow_lifts_the_limit_on_slashes_only() {
    scene(|s| {
        s.game.set(at(0).phase(), Phase::PLAY);
        s.equip(0, "crossbow");
        s.play(0, "slash", &[1]);
        s.play(0, "analeptic", &[]);
        assert!(s.can_use(0, "slash") && !s.can_use(0, "analeptic"));
    });
}

#[test]
fn blue_steel_voids_armour_for_one_slash() {
    scene(|s| {
        s.equip(0, "qinggang_sword");
        s.equip(1, "vine");
        s.play(0, "slash", &[1]);
        assert_eq!((s.hp(1), s.mark(1, "mark__armor_nullified")), (3, 0));
        s.play(2, "slash", &[1]);
        assert_eq!(s.hp(1), 3);
    });
}

#[test]
fn an_ice_sword_trades_damage_for_two_cards() {
    scene(|s| {
        s.equip(0, "ice_sword");
        (0..3).for_each(|_| _ = s.give(1, "peach"));
        s.reply(0, &[Yes]);
        s.play(0, "slash", &[1]);
        assert_eq!((s.hp(1), s.hand(1).len()), (4, 1));
    });
}

#[test]
fn twin_swords_work_on_the_other_sex() {
    scene(|s| {
        s.equip(0, "double_swords");
        s.game.set(at(1).gender(), Gender::FEMALE);
        s.reply(0, &[Yes, Yes]);
        s.play(0, "slash", &[7]);
        s.play(0, "slash", &[1]);
        let paid = s.give(1, "peach");
        s.reply(1, &[Picks(&[paid])]);
        s.play(0, "slash", &[1]);
        assert_eq!((s.hand(0).len(), s.area(paid)), (1, Area::DISCARD_PILE));
    });
}

#[test]
fn a_blade_follows_a_dodged_slash_with_another() {
    scene(|s| {
        s.equip(0, "blade");
        let second = s.give(0, "slash");
        s.reply(0, &[Play(second, &[1])]);
        s.answer_with(1, "jink");
        s.play(0, "slash", &[1]);
        assert_eq!((s.hp(1), s.area(second)), (3, Area::DISCARD_PILE));
    });
}

#[test]
fn a_spear_makes_a_slash_of_two_cards() {
    scene(|s| {
        s.equip(0, "spear");
        let parts = [s.give(0, "peach"), s.give(0, "jink")];
        s.act(0, &[Skill("spear_skill&", &parts, &[3])]);
        assert_eq!((s.hp(3), s.hand(0).len()), (3, 0));
    });
}

#[test]
fn an_axe_forces_a_dodged_slash_through() {
    scene(|s| {
        s.equip(0, "axe");
        let price = [s.give(0, "peach"), s.equip(0, "chitu")];
        s.reply(0, &[Picks(&price)]);
        s.answer_with(1, "jink");
        s.play(0, "slash", &[1]);
        assert_eq!((s.hp(1), price.map(|id| s.area(id))), (3, [Area::DISCARD_PILE; 2]));
    });
}

#[test]
fn a_halberd_gives_the_last_hand_card_three_targets() {
    scene(|s| {
        s.equip(0, "halberd");
        let (slash, skill) = (s.give(0, "slash"), s.skill("slash_skill"));
        let card = Some(s.card(slash));
        assert_eq!(s.game.bound(skill, Callback::MaxTargets, at(0), card).unwrap(), Some(3));
        s.give(0, "jink");
        assert_eq!(s.game.bound(skill, Callback::MaxTargets, at(0), card).unwrap(), Some(1));
    });
}

#[test]
fn a_kylin_bow_shoots_a_horse() {
    scene(|s| {
        s.equip(0, "kylin_bow");
        let (weapon, horse) = (s.equip(4, "axe"), s.equip(4, "dilu"));
        s.reply(0, &[Yes]);
        s.play(0, "slash", &[4]);
        assert_eq!((s.hp(4), s.area(weapon), s.area(horse)), (3, Area::EQUIP, Area::DISCARD_PILE));
    });
}

#[test]
fn a_scimitar_cuts_deeper_into_an_empty_hand() {
    scene(|s| {
        s.equip(0, "guding_blade");
        s.give(2, "peach");
        s.play(0, "slash", &[1, 2]);
        assert_eq!([s.hp(1), s.hp(2)], [2, 3]);
    });
}

#[test]
fn a_fan_sets_a_slash_and_so_rattan_on_fire() {
    scene(|s| {
        s.equip(0, "fan");
        s.equip(1, "vine");
        ["slash", "savage_assault", "archery_attack"].into_iter().for_each(|card| _ = s.play(0, card, &[1]));
        assert_eq!(s.hp(1), 4);
        s.reply(0, &[Yes]);
        let slash = s.play(0, "slash", &[1]);
        assert_eq!((s.hp(1), s.area(slash)), (2, Area::DISCARD_PILE));
    });
}

#[test]
fn the_trigrams_stand_for_a_jink_on_red() {
    for attack in ["slash", "archery_attack"] {
        for (judgement, hp) in [(".|.|heart", 4), (".|.|club", 3)] {
            scene(|s| {
                s.equip(1, "eight_diagram");
                s.stack(judgement);
                s.reply(1, &[Yes]);
                s.play(0, attack, &[1]);
                assert_eq!(s.hp(1), hp);
            });
        }
    }
}

#[test]
fn the_kings_shield_stops_black_slashes() {
    scene(|s| {
        s.equip(1, "nioh_shield");
        s.play(0, "slash|.|club", &[1, 7]);
        assert_eq!([s.hp(1), s.hp(7)], [4, 3]);
        s.play(0, "slash|.|heart", &[1]);
        assert_eq!(s.hp(1), 3);
    });
}

#[test]
fn a_silver_lion_caps_damage_and_heals_as_it_goes() {
    scene(|s| {
        s.equip(1, "silver_lion");
        s.hit(0, 1, 3);
        assert_eq!(s.hp(1), 3);
        s.play(1, "vine", &[]);
        assert_eq!(s.hp(1), 4);
    });
}
