//! The skills of the standard generals.

use affray_table::data::ROOM;
use affray_table::{Area, Phase};

use crate::scene::Reply::{No, Picks, Play, Seats, Skill, Word, Yes};
use crate::scene::{Scene, at, scene};

/// A scene in which seat 0 has a skill.
fn with(skill: &str, play: impl FnOnce(&mut Scene)) {
    scene(|s| {
        s.learn(0, skill);
        play(s);
    });
}

#[test]
fn cao_cao_takes_the_card_that_hurt_him() {
    with("jianxiong", |s| {
        s.reply(0, &[No, Yes]);
        let slash = s.play(1, "slash", &[0]);
        assert_eq!(s.hand(0), [slash]);
    });
}

#[test]
fn wei_dodges_for_cao_cao() {
    with("hujia", |s| {
        s.set_kingdom(3, "wei");
        let (foreign, loyal) = (s.answer_with(2, "jink"), s.answer_with(3, "jink"));
        s.reply(0, &[Yes]);
        s.play(1, "slash", &[0]);
        assert_eq!((s.hp(0), s.area(foreign), s.area(loyal)), (4, Area::HAND, Area::DISCARD_PILE));
    });
}

#[test]
fn sima_yi_replaces_a_judgement() {
    with("guicai", |s| {
        s.play(3, "lightning", &[]);
        let (spade, heart) = (s.give(0, ".|5|spade"), s.stack(".|.|heart"));
        s.reply(0, &[Picks(&[spade])]);
        s.turn(3, &[Phase::JUDGE]);
        assert_eq!((s.hp(3), [spade, heart].map(|id| s.area(id))), (1, [Area::DISCARD_PILE; 2]));
    });
}

#[test]
fn sima_yi_robs_his_attacker() {
    with("fankui", |s| {
        let horse = s.equip(1, "chitu");
        s.reply(0, &[Yes]);
        s.hit(1, 0, 1);
        assert_eq!(s.hand(0), [horse]);
    });
}

#[test]
fn xiahou_dun_strikes_back_but_for_a_heart() {
    with("ganglie", |s| {
        let price = [s.give(3, "jink"), s.give(3, "jink")];
        s.reply(3, &[Picks(&price)]);
        for (attacker, judgement) in [(1, ".|.|heart"), (2, ".|.|club"), (3, ".|.|club")] {
            s.stack(judgement);
            s.reply(0, &[Yes]);
            s.hit(attacker, 0, 1);
        }
        assert_eq!((&s.all_hp()[..4], s.hand(3).len()), (&[1, 4, 3, 4][..], 0));
    });
}

#[test]
fn zhang_liao_raids_instead_of_drawing() {
    with("tuxi", |s| {
        let loot = [s.give(2, "peach"), s.give(5, "jink")];
        s.reply(0, &[Seats(&[5, 2])]);
        s.turn(0, &[Phase::DRAW]);
        assert_eq!(s.hand(0), loot);
    });
}

#[test]
fn xu_chu_draws_less_and_hits_harder_for_a_turn() {
    with("luoyi", |s| {
        let (slash, duel) = (s.give(0, "slash"), s.give(0, "duel"));
        s.reply(0, &[Yes, Play(slash, &[1]), Play(duel, &[2])]);
        s.turn(0, &[Phase::DRAW, Phase::PLAY]);
        s.play(0, "slash", &[7]);
        assert_eq!((s.hand(0).len(), s.hp(1), s.hp(2), s.hp(7)), (1, 2, 2, 3));
    });
}

#[test]
fn guo_jia_keeps_his_judgement() {
    with("tiandu", |s| {
        s.play(1, "indulgence", &[0]);
        let judgement = s.stack("peach");
        s.reply(0, &[Yes]);
        s.turn(0, &[Phase::JUDGE]);
        assert_eq!(s.hand(0), [judgement]);
    });
}

#[test]
fn guo_jia_shares_two_cards_for_each_point() {
    with("yiji", |s| {
        s.reply(0, &[Yes, Seats(&[0]), Seats(&[4]), Yes, Seats(&[4]), Seats(&[4]), Yes]);
        s.hit(1, 0, 2);
        assert_eq!([s.hand(0).len(), s.hand(4).len()], [1, 3]);
    });
}

#[test]
fn zhen_ji_keeps_black_cards_until_a_red_one() {
    with("luoshen", |s| {
        let [red, second, first] = ["peach", ".|.|club", ".|.|spade"].map(|card| s.stack(card));
        s.reply(0, &[Yes; 4]);
        s.turn(0, &[Phase::START]);
        assert_eq!((s.hand(0), s.area(red)), (vec![first, second], Area::DISCARD_PILE));
    });
}

#[test]
fn zhen_ji_and_zhao_yun_make_jinks() {
    for (skill, card) in [("qingguo", "duel|.|club"), ("longdan", "slash")] {
        with(skill, |s| {
            let card = s.give(0, card);
            s.reply(0, &[Skill(skill, &[card], &[])]);
            s.play(1, "slash", &[0]);
            assert_eq!((s.hp(0), s.area(card)), (4, Area::DISCARD_PILE));
        });
    }
}

#[test]
fn guan_yu_and_zhao_yun_make_slashes() {
    for (skill, card) in [("wusheng", "peach"), ("longdan", "jink")] {
        with(skill, |s| {
            let card = s.give(0, card);
            s.act(0, &[Skill(skill, &[card], &[1])]);
            assert_eq!((s.hp(1), s.area(card)), (3, Area::DISCARD_PILE));
        });
    }
}

#[test]
fn liu_bei_recovers_once_with_his_second_gift() {
    with("rende", |s| {
        s.set_hp(0, 1);
        let gifts = ["jink"; 4].map(|card| s.give(0, card));
        s.act(
            0,
            &[Skill("rende", &gifts[..1], &[1]), Skill("rende", &gifts[1..2], &[2]), Skill("rende", &gifts[2..], &[2])],
        );
        assert_eq!((s.hp(0), s.hand(1).len(), s.hand(2).len()), (2, 1, 3));
    });
}

#[test]
fn shu_slashes_for_liu_bei_or_nothing_happens() {
    with("jijiang", |s| {
        s.set_kingdom(4, "shu");
        let slash = s.answer_with(4, "slash");
        s.act(0, &[Skill("jijiang", &[], &[1]), Skill("jijiang", &[], &[7])]);
        assert_eq!((s.hp(1), s.hp(7), s.area(slash)), (3, 4, Area::DISCARD_PILE));
    });
}

#[test]
fn zhang_fei_slashes_without_limit() {
    with("paoxiao", |s| {
        s.game.set(at(0).phase(), Phase::PLAY);
        s.play(0, "slash", &[1]);
        assert!(s.can_use(0, "slash"));
    });
}

#[test]
fn zhuge_liang_orders_the_top_of_the_pile() {
    with("guanxing", |s| {
        let pile = |s: &Scene| s.game.ids_in(s.game.get(ROOM.draw_pile())).to_vec();
        let old = pile(s);
        s.reply(0, &[Yes, Picks(&[old[3], old[0]]), Picks(&[old[4], old[1], old[2]])]);
        s.turn(0, &[Phase::START]);
        assert_eq!(pile(s), [&[old[3], old[0]], &old[5..], &[old[4], old[1], old[2]]].concat());
        assert_eq!(s.game.place(old[3]).known, at(0).bit());
    });
}

#[test]
fn zhuge_liang_is_safe_with_an_empty_hand() {
    with("kongcheng", |s| {
        assert!(s.targets(1, "slash") == [2] && !s.targets(1, "duel").contains(&0));
        s.give(0, "jink");
        assert_eq!(s.targets(1, "slash"), [0, 2]);
    });
}

#[test]
fn ma_chao_is_nearer_and_cannot_be_dodged_on_red() {
    with("mashu", |s| assert_eq!([s.distance(0, 2), s.distance(2, 0)], [1, 2]));
    for (judgement, hp) in [(".|.|diamond", 3), (".|.|spade", 4)] {
        with("tieqi", |s| {
            s.answer_with(1, "jink");
            s.stack(judgement);
            s.reply(0, &[Yes]);
            s.play(0, "slash", &[1]);
            assert_eq!(s.hp(1), hp);
        });
    }
}

#[test]
fn huang_yueying_draws_for_tricks_that_reach_anywhere() {
    with("jizhi", |s| {
        s.reply(0, &[Yes; 3]);
        ["duel", "indulgence", "slash"].into_iter().for_each(|card| _ = s.play(0, card, &[1]));
        assert_eq!(s.hand(0).len(), 1);
    });
    with("qicai", |s| assert_eq!((s.targets(0, "supply_shortage").len(), s.targets(0, "slash").len()), (7, 2)));
}

#[test]
fn sun_quan_exchanges_cards() {
    with("zhiheng", |s| {
        let old = [s.give(0, "jink"), s.equip(0, "axe")];
        s.act(0, &[Skill("zhiheng", &old, &[])]);
        assert_eq!((s.hand(0).len(), old.map(|id| s.area(id))), (2, [Area::DISCARD_PILE; 2]));
    });
}

#[test]
fn wu_saves_sun_quan_twice_as_well() {
    for (kingdom, hp) in [("wu", 2), ("wei", 1)] {
        with("jiuyuan", |s| {
            s.set_kingdom(2, kingdom);
            s.answer_with(2, "peach");
            s.hit(1, 0, 4);
            assert_eq!(s.hp(0), hp);
        });
    }
}

#[test]
fn gan_ning_makes_a_dismantlement() {
    with("qixi", |s| {
        let (black, victim) = (s.give(0, "slash|.|club"), s.give(3, "peach"));
        s.act(0, &[Skill("qixi", &[black], &[3])]);
        assert_eq!(s.area(victim), Area::DISCARD_PILE);
    });
}

#[test]
fn lv_meng_keeps_his_hand_unless_he_has_slashed() {
    with("keji", |s| {
        let hand = ["slash"; 7].map(|card| s.give(0, card));
        s.reply(0, &[Play(hand[0], &[1]), No]);
        s.turn(0, &[Phase::PLAY, Phase::DISCARD]);
        assert_eq!(s.hand(0).len(), 4);
        s.give(0, "jink");
        s.reply(0, &[No, Yes]);
        s.turn(0, &[Phase::PLAY, Phase::DISCARD]);
        assert_eq!(s.hand(0).len(), 5);
    });
}

#[test]
fn huang_gai_trades_health_for_cards() {
    with("kurou", |s| {
        s.act(0, &[Skill("kurou", &[], &[]); 2]);
        assert_eq!((s.hp(0), s.hand(0).len()), (2, 4));
    });
}

#[test]
fn zhou_yu_and_diao_chan_draw_one_more() {
    for skill in ["yingzi", "biyue"] {
        with(skill, |s| {
            s.reply(0, &[Yes; 2]);
            s.turn(0, &[Phase::START, Phase::DRAW, Phase::FINISH]);
            assert_eq!(s.hand(0).len(), 3);
        });
    }
}

#[test]
fn zhou_yu_punishes_a_wrong_guess() {
    for (guess, hp) in [("club", 4), ("heart", 3)] {
        with("fanjian", |s| {
            let card = s.give(0, ".|.|club");
            s.reply(4, &[Word(guess)]);
            s.act(0, &[Skill("fanjian", &[], &[4])]);
            assert_eq!((s.hp(4), s.hand(4)), (hp, vec![card]));
        });
    }
}

#[test]
fn da_qiao_makes_an_indulgence() {
    with("guose", |s| {
        let diamond = s.give(0, "jink|.|diamond");
        s.act(0, &[Skill("guose", &[diamond], &[3])]);
        assert!(s.area(diamond) == Area::JUDGE && !s.targets(0, "indulgence").contains(&3));
        s.turn(3, &[Phase::JUDGE]);
        assert_eq!(s.area(diamond), Area::DISCARD_PILE);
    });
}

#[test]
fn da_qiao_passes_a_slash_on() {
    with("liuli", |s| {
        let price = s.give(0, "peach");
        s.reply(0, &[Picks(&[price]), Seats(&[7])]);
        s.play(1, "slash", &[0]);
        assert_eq!((s.hp(0), s.hp(7), s.area(price)), (4, 3, Area::DISCARD_PILE));
    });
}

#[test]
fn lu_xun_avoids_two_tricks_and_refills_an_empty_hand() {
    with("qianxun", |s| {
        s.give(0, "jink");
        assert_eq!(
            ["snatch", "indulgence", "dismantlement"].map(|card| s.targets(1, card).contains(&0)),
            [false, false, true]
        );
    });
    with("lianying", |s| {
        s.reply(0, &[Yes; 2]);
        s.play(0, "slash", &[1]);
        s.play(0, "slash", &[1]);
        assert_eq!(s.hand(0).len(), 1);
    });
}

#[test]
fn sun_shangxiang_draws_for_lost_equipment() {
    with("xiaoji", |s| {
        let lost = [s.equip(0, "axe"), s.equip(0, "dilu"), s.give(0, "jink")];
        s.reply(0, &[Yes; 3]);
        s.game.discard(&lost, None, Default::default()).unwrap();
        assert_eq!(s.hand(0).len(), 4);
    });
}

#[test]
fn sun_shangxiang_and_hua_tuo_heal_for_cards() {
    for (skill, price, own_hp) in [("jieyin", 2, 3), ("qingnang", 1, 2)] {
        with(skill, |s| {
            [0, 3].into_iter().for_each(|seat| s.set_hp(seat, 2));
            let price: Vec<_> = (0..price).map(|_| s.give(0, "jink")).collect();
            s.act(0, &[Skill(skill, &price, &[3])]);
            assert_eq!((s.hp(0), s.hp(3), s.hand(0).len()), (own_hp, 3, 0));
        });
    }
}

#[test]
fn hua_tuo_makes_a_peach() {
    with("jijiu", |s| {
        let red = s.equip(0, "chitu");
        s.reply(0, &[Skill("jijiu", &[red], &[])]);
        s.hit(1, 2, 4);
        assert_eq!((s.hp(2), s.area(red)), (1, Area::DISCARD_PILE));
    });
}

#[test]
fn lv_bu_takes_two_answers() {
    with("wushuang", |s| {
        [(1, "jink"), (7, "jink"), (7, "jink"), (2, "slash")]
            .into_iter()
            .for_each(|(seat, card)| _ = s.answer_with(seat, card));
        s.play(0, "slash", &[1, 7]);
        s.play(0, "duel", &[2]);
        s.answer_with(0, "slash");
        s.answer_with(3, "slash");
        s.play(3, "duel", &[0]);
        assert_eq!(s.all_hp(), [4, 3, 3, 3, 4, 4, 4, 4]);
    });
}

#[test]
fn diao_chan_starts_a_duel_that_nothing_cancels() {
    with("lijian", |s| {
        let (price, unused) = (s.give(0, "jink"), s.answer_with(5, "nullification"));
        s.act(0, &[Skill("lijian", &[price], &[2, 3])]);
        assert_eq!((s.hp(2), s.hp(3), s.area(unused)), (3, 4, Area::HAND));
    });
}
