//! Attributes and their modifiers, and kinds of fighter.

use affray_arena::{ErrorKind, FighterSpec, Subject, Vec2};

use crate::fight::{Fight, refused};

const STAMINA: &str = "
    define attribute { id 91; name stamina; initial 10; max maxStamina; regen 2; }
    define attribute { id 90; name maxStamina; initial 20; }
    define status { id 92 as Weary; duration 4; modifier maxStamina { add -15; } }";

#[test]
fn additions_come_before_multipliers_and_the_newest_override_wins() {
    let (mut fight, hero, _) = Fight::new(
        "define status { id 1; variable stacks, 1 { append; }; modifier speed { multiply 0.5; per stacks; } }
         define status { id 2; modifier speed { add 3; } }
         define status { id 3; modifier speed { override 1; } }
         define status { id 4; modifier speed { override 9; } }",
    );
    let speeds = [1, 2, 1, 4, 3].map(|status| fight.give(hero, &[status]).attribute(hero, "speed").unwrap());
    assert_eq!((speeds, fight.base_attribute(hero, "speed")), ([2.5, 4.0, 2.0, 9.0, 1.0], Ok(5.0)));
    let speeds = [3, 4, 1, 2].map(|status| fight.remove_status(hero, status).and(fight.attribute(hero, "speed")));
    assert_eq!(speeds, [9.0, 2.0, 8.0, 5.0].map(Ok));
}

#[test]
fn a_slow_changes_an_intent_that_is_under_way() {
    let (mut fight, hero, _) = Fight::new("define status { id 1; duration 1; modifier speed { multiply 0.5; } }");
    fight.set_intent(hero, Vec2::new(0.0, 1.0), 1.0).unwrap();
    assert_eq!(fight.give(hero, &[1]).frame(1000).state(hero).unwrap().velocity.z, 2.5);
    assert_eq!(fight.wait(1000).frame(1000).state(hero).unwrap().velocity.z, 5.0);
}

#[test]
fn a_maximum_and_health_rise_in_one_handler_and_fall_together() {
    let (mut fight, hero, _) = Fight::new(
        "define status { id 1 as Giant; duration 1; modifier maxHealth { add 50; } }
         define status { id 2; on selfEnter { :characterStatus(Giant); :heal(40, :self.master); } }
         define status { id 3; modifier maxHealth { multiply 0; } }",
    );
    let vitals = |fight: &Fight| fight.state(hero).map(|state| [state.health, state.max_health]).unwrap();
    assert_eq!(vitals(fight.give(hero, &[2])), [140.0, 150.0]);
    assert_eq!(vitals(fight.wait(1000)), [100.0, 100.0]);
    assert!(fight.give(hero, &[3]).health(hero) > 0.0, "only damage kills");
}

#[test]
fn an_attribute_regenerates_up_to_the_bound_of_the_moment() {
    let (mut fight, hero, _) = Fight::new(STAMINA);
    let stamina = |fight: &Fight| [fight.base_attribute(hero, "stamina"), fight.attribute(hero, "stamina")];
    assert_eq!(stamina(fight.wait(1500)), [Ok(13.0), Ok(13.0)]);
    assert_eq!(stamina(fight.give(hero, &[92]).wait(3000)), [Ok(13.0), Ok(5.0)]);
    assert_eq!(stamina(fight.wait(2000)), [Ok(15.0), Ok(15.0)]);
    assert_eq!(stamina(fight.wait(60_000)), [Ok(20.0), Ok(20.0)]);
    let latecomer = fight.join(3, "latecomer", 0.0);
    assert_eq!(fight.attribute(latecomer, "stamina"), Ok(10.0));
}

#[test]
fn the_game_sets_a_base_within_its_bounds() {
    let (mut fight, hero, _) = Fight::new(STAMINA);
    let set =
        [99.0, -1.0].map(|to| fight.set_base_attribute(hero, "stamina", to).and(fight.attribute(hero, "stamina")));
    assert_eq!(set, [Ok(20.0), Ok(0.0)]);
    assert_eq!(refused(fight.set_base_attribute(hero, "stamina", f64::NAN)), "value");
    assert_eq!(refused(fight.set_base_attribute(hero, "luck", 1.0)), "attribute");
}

#[test]
fn a_cost_is_paid_on_activation_and_must_be_there() {
    let (mut fight, hero, _) =
        Fight::new(&format!("{STAMINA} define ability {{ id 1 as Lunge; phases 1, 1, 1; cost stamina, 7; }}"));
    let lunge = fight.learn("ability:Lunge");
    fight.start(lunge).unwrap();
    assert_eq!((fight.attribute(hero, "stamina"), refused(fight.wait(1999).start(lunge))), (Ok(3.0), "cost".into()));
    fight.wait(1).start(lunge).unwrap();
    assert_eq!(fight.attribute(hero, "stamina"), Ok(0.0));
    fight.wait(9000).unregister(hero).unwrap();
    assert_eq!(refused(fight.start(lunge)), "ownerId");
}

#[test]
fn a_kind_gives_its_figures_abilities_and_statuses_and_the_spec_gives_the_rest() {
    let (mut fight, ..) = Fight::new(&format!(
        "{STAMINA}
         define fighter {{
           id 1; health 300; radius 2; base stamina, 50; base maxStamina, 60; abilities Stomp; statuses Hide;
         }}
         define ability {{ id 2 as Stomp; phases 1, 1, 1; }}
         define status {{ id 3 as Hide; shield 5; }}"
    ));
    let spec = FighterSpec { poise: 7.0, ..FighterSpec::new(Subject(3), "ogre") };
    assert_eq!(fight.spawn(2, &spec).unwrap_err().kind(), ErrorKind::NotFound);
    let ogre = fight.spawn(1, &spec).unwrap();
    let state = fight.state(ogre).unwrap();
    assert_eq!([state.health, state.radius, state.poise], [300.0, 2.0, 7.0]);
    assert_eq!((fight.attribute(ogre, "stamina"), fight.on(ogre)), (Ok(50.0), "Hide(shield 5)".into()));
    assert_eq!(fight.grant_state(fight.grants("ogre")[0]).unwrap().ability.id.as_str(), "ability:Stomp");
}
