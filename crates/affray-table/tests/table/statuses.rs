//! The words for entities, at a table.

use affray_table::Phase;

use crate::scene::{Scene, at, scene_with};

const STATUSES: &str = r#"
    define status { id 1 as Ward; shield 2, 3; }
    define status { id 2 as Rage; clock turn; duration 2; on increaseDamage { :e.increaseDamage(1); } }
    define status { id 3 as Calm; conflictWith Rage; on selfEnter { :player.draw(1); } on selfDispose { :player.draw(2); } }
    define status {
      id 4 as Grudge;
      variable blows, 0;
      on damaged {
        :addVariable("blows", 1);
        if (:variables.blows === 2) {
          :damage(DamageType.Piercing, 2);
          :dispose();
        }
      }
    }
    define status { id 5 as Lame; modifier outgoingDistance, 1; once healed { :characterStatus(Ward); } }
"#;

fn count(s: &Scene, seat: u8) -> usize {
    s.game.entities(at(seat)).count()
}

#[test]
fn shields_stack_to_their_limit_and_break() {
    scene_with(STATUSES, |s| {
        (0..2).for_each(|_| s.afflict(1, 1));
        s.hit(0, 1, 2);
        assert_eq!((s.hp(1), count(s, 1)), (4, 1));
        s.hit(0, 1, 2);
        assert_eq!((s.hp(1), count(s, 1)), (3, 0));
    });
}

#[test]
fn a_duration_counts_on_its_clock() {
    scene_with(STATUSES, |s| {
        s.afflict(0, 2);
        for victim in 1..=3 {
            s.hit(0, victim, 1);
            s.turn(5, &[Phase::START]);
        }
        assert_eq!([1, 2, 3].map(|seat| s.hp(seat)), [2, 2, 3]);
    });
}

#[test]
fn a_status_hears_its_coming_and_going_and_ousts_another() {
    scene_with(&(STATUSES.to_owned() + "define status { id 6 as Storm; conflictWith Calm; }"), |s| {
        s.afflict(0, 2);
        s.afflict(0, 3);
        assert_eq!((count(s, 0), s.hand(0).len()), (1, 1));
        s.afflict(0, 6);
        assert_eq!((count(s, 0), s.hand(0).len()), (1, 3));
    });
}

#[test]
fn variables_count_and_piercing_damage_passes_shields() {
    scene_with(STATUSES, |s| {
        s.afflict(0, 1);
        s.afflict(1, 4);
        (0..3).for_each(|_| s.hit(0, 1, 1));
        assert_eq!((s.hp(0), count(s, 0), count(s, 1)), (2, 1, 0));
    });
}

#[test]
fn a_status_modifies_until_it_is_spent_or_its_bearer_dies() {
    scene_with(STATUSES, |s| {
        s.afflict(3, 5);
        assert_eq!(s.distance(3, 4), 2);
        s.set_hp(3, 1);
        s.play(3, "peach", &[]);
        assert_eq!((s.distance(3, 4), count(s, 3)), (1, 1));
        s.afflict(3, 2);
        s.hit(0, 3, 9);
        assert_eq!(count(s, 3), 0);
    });
}
