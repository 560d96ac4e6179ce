//! What a trace says of a fight.

use crate::fight::Fight;

const STATUSES: &str = "define status { id 1 as Edge; on increaseDamage { usage perRound, 1; :e.increaseDamage(2); } }
define status { id 2 as Ward; shield 1; }
define status { id 3 as Spite; on damaged {
  when :( :e.value > 0 );
  when :( :e.value > 3 );
  :heal(1, :self.master);
} }";

#[test]
fn a_trace_follows_a_figure_and_says_why_a_listener_stayed_silent() {
    let (mut fight, hero, foe) = Fight::new(STATUSES);
    fight.give(hero, &[1]).give(foe, &[2, 3]);
    fight.hit(foe, hero, 1.0);
    assert!(fight.take_trace().entries().is_empty());
    fight.set_tracing(true);
    let first = "\
damage starts at 3
on increaseDamage
  Edge (1) of hero at test.gts:1:31
damage is 5 after increases
on decreaseDamaged
  Ward (2) of foe at test.gts:2:31
    foe loses Ward
damage is 4 after decreases
foe takes 4 damage from hero, and has 96 health (flinch)
on damaged
  Spite (3) of foe at test.gts:3:32
    foe heals 1
";
    let second = "\
damage starts at 3
on increaseDamage
  Edge (1) of hero does not fire: its uses are spent, at test.gts:1:31
foe takes 3 damage from hero, and has 94 health (flinch)
on damaged
  Spite (3) of foe does not fire: its condition is false, at test.gts:5:9
";
    for expected in [first, second] {
        fight.hit(hero, foe, 3.0);
        assert_eq!(fight.take_trace().to_string(), expected);
    }
}
