//! Compound answers, as a battle lists them pick by pick.

use std::sync::Arc;

use affray_core::{Answer, Battle, Seat};
use affray_table::{About, Choice, Setup, Table};

use crate::scene::at;

/// A battle of four at the lord's first action. The lord has these skills, and for a hand, copies of these cards.
fn start(skills: &str, hand: &str, more: &str) -> Battle<Table> {
    let content = format!(
        "define general tester {{ skills dealt, {skills}; }} define general idler {{ }} {more}
         define skill dealt {{
           on drawInitialCards {{ refresh; :e.add(-4); }}
           on drawNCards {{
             refresh;
             :e.add(-2);
             for (const pattern of {hand}) :player.take(:peek(100).find((card) => card.matches(pattern)));
           }}
         }}"
    );
    let generals = ["tester", "idler", "idler", "idler"].map(|name| Some(name.into())).into();
    Battle::start(&crate::standard::rules(&content), &Setup { seats: 4, generals, ..Setup::default() }, 5).unwrap()
}

fn labels(battle: &Battle<Table>) -> Vec<String> {
    let (rules, store): (&Arc<Table>, _) = (battle.rules(), &battle.state().store);
    let card = |id| rules.text(store, rules.kind(store, rules.real_card(store, id).unwrap()).true_name).to_owned();
    let skill = |skill| rules.text(store, rules.skill(skill).key).to_owned();
    let label = |option: &Choice| match *option {
        Choice::Card(id) => card(id),
        Choice::Skill(id) | Choice::CardFor(_, id) => skill(id),
        Choice::Player(Seat(seat)) => seat.to_string(),
        Choice::Option(word) => rules.text(store, word.as_text().unwrap()).into(),
        other => format!("{other:?}"),
    };
    battle.question().unwrap().options.iter().map(label).collect()
}

/// Checks the options, and picks one.
#[track_caller]
fn pick(battle: &mut Battle<Table>, options: &str, picked: &str) {
    let labels = labels(battle);
    assert_eq!(labels.join(" "), options);
    let seat = battle.question().unwrap().seat;
    battle.apply(seat, Answer::new(labels.iter().position(|label| label == picked))).unwrap();
}

#[test]
fn a_view_as_skill_lists_its_cards_then_its_targets() {
    let mut battle = start("wusheng", "['jink', 'peach', 'nullification|.|black']", "");
    pick(&mut battle, "wusheng Pass", "wusheng");
    pick(&mut battle, "jink peach", "peach");
    pick(&mut battle, "1 3", "3");
    assert_eq!(battle.question().map(|it| (it.seat, it.kind.about)), Some((Seat(3), About::Use)));
    let pass = labels(&battle).len() - 1;
    battle.apply(Seat(3), Answer::new([pass])).unwrap();
    assert_eq!(labels(&battle), ["Pass"]);
}

#[test]
fn an_active_skill_takes_any_number_of_cards_once() {
    let mut battle = start("zhiheng", "['jink', 'nullification']", "");
    pick(&mut battle, "zhiheng Pass", "zhiheng");
    pick(&mut battle, "jink nullification", "jink");
    pick(&mut battle, "nullification Confirm", "Confirm");
    assert!(!labels(&battle).contains(&"zhiheng".into()));
}

#[test]
fn a_chain_can_be_recast() {
    let mut battle = start("mashu", "['iron_chain']", "");
    let chain = battle.state().store.items_in(at(0).hand()).to_vec();
    pick(&mut battle, "iron_chain recast Pass", "recast");
    let hand = battle.state().store.items_in(at(0).hand());
    assert!(hand.len() == 1 && hand != chain);
}

#[test]
fn an_option_comes_before_the_cards() {
    let skill = "define skill sway {
      active {
        options :( ['heal', 'harm'] );
        targets 1;
        targetFilter :( :option === 'harm' || :target.isWounded() );
        if (:option === 'harm') :target.loseHealth(1); else :target.heal(1);
      }
    }";
    let mut battle = start("sway", "[]", skill);
    pick(&mut battle, "sway Pass", "sway");
    pick(&mut battle, "0 1 2 3", "2");
    assert_eq!(battle.state().store.get(at(2).hp()), 3);
    pick(&mut battle, "sway Pass", "sway");
    pick(&mut battle, "heal harm", "heal");
    assert_eq!(battle.state().store.get(at(2).hp()), 4);
}
