//! What a trace says of a table, and to whom.

use affray_core::{Battle, Note, Seat};
use affray_sim::RandomBot;
use affray_table::Setup;

use crate::scene::Reply::No;
use crate::scene::{STANDARD, scene_with};

const SKILLS: &str = "define skill keen { compulsory; limit turn, 1; on damageCaused { :e.increaseDamage(2); } }
define skill numb { compulsory; on damageInflicted { :e.decreaseDamage(1); } }
define skill plea { on damaged { :player.draw(1); } }
define skill rage { compulsory; on damaged {
  when :( :e.value > 0 );
  when :( :e.value > 2 );
} }";

#[test]
fn a_trace_follows_a_figure_and_says_why_a_listener_stayed_silent() {
    let trace = scene_with(SKILLS, |s| {
        [(0, "keen"), (1, "numb"), (1, "plea"), (1, "rage")].into_iter().for_each(|(seat, key)| s.learn(seat, key));
        s.reply(1, &[No]);
        s.hit(0, 1, 1);
        s.hit(0, 1, 1);
    });
    let expected = "\
damage starts at 1
on DamageCaused
  keen of seat 0 at more.gts:1:8
    cue skill(seat 0, keen, )
damage is 3 after the source's skills
on DamageInflicted
  numb of seat 1 at more.gts:2:8
    cue skill(seat 1, numb, )
damage is 2 after the victim's skills
seat 1 has 2 hp (-2)
on Damaged
  rage of seat 1 does not fire: its condition is false, at more.gts:6:9
  plea of seat 1 does not fire: its cost was refused, at more.gts:3:8
damage starts at 1
on DamageCaused
  keen of seat 0 does not fire: its uses are spent, at more.gts:1:8
on DamageInflicted
  numb of seat 1 at more.gts:2:8
    cue skill(seat 1, numb, )
damage is 0 after the victim's skills
";
    assert_eq!(trace.to_string(), expected);
    let skips = |seat| trace.seen_by(Seat(seat)).to_string().matches("does not fire").count();
    assert_eq!([0, 1, 2].map(skips), [1, 2, 0]);
}

#[test]
fn a_seats_trace_names_no_card_that_goes_unseen_into_anothers_hand() {
    for seed in 0..4 {
        let mut battle = Battle::start(&STANDARD, &Setup { seats: 4, ..Setup::default() }, seed).unwrap();
        let (mut bot, mut covered) = (RandomBot::new(seed), 0);
        while let Some(question) = battle.question() {
            let trace = battle.apply_traced(question.seat, bot.pick(question)).unwrap();
            let seen = trace.seen_by(Seat(0));
            covered += seen.to_string().matches("a card goes to the hand of seat").count();
            assert!(!seen.to_string().contains("a card goes to the hand of seat 0"));
            for entry in seen.entries() {
                assert!(!matches!(&entry.note, Note::Skipped { definition, .. } if !definition.ends_with("seat 0")));
            }
        }
        assert!(covered > 10);
    }
    let trace = scene_with("", |s| _ = s.game.draw(crate::scene::at(1), 1, Default::default()).unwrap());
    assert_eq!(trace.seen_by(Seat(1)).to_string(), trace.to_string());
    assert_eq!(trace.seen_by(Seat(0)).to_string(), "a card goes to the hand of seat 1\n");
}
