//! What a trace says of a duel, and to whom.

use affray_core::Seat;

use crate::story::Story;

#[test]
fn a_trace_follows_a_figure_and_says_why_a_listener_stayed_silent() {
    let mut story = Story::new(
        "define status { id 10 as Edge; on increaseDamage { listenTo all; usage perRound, 1; :e.increaseDamage(2); } }
         define status { id 11 as Ward; shield 1; }
         define status { id 12 as Spite; on damaged {
           when :( :e.value > 0 );
           when :( :e.value > 9 );
         } }",
    );
    story.run(":characterStatus(Edge, $.my.active); :characterStatus(Ward, $.opp.active); :characterStatus(Spite, $.opp.active)");
    let trace = story.run(":damage(DamageType.Physical, 1); :damage(DamageType.Physical, 1)").trace.clone();
    insta::assert_snapshot!(trace);
    let skips = |seat| trace.seen_by(Seat(seat)).to_string().matches("does not fire").count();
    assert_eq!([0, 1].map(skips), [1, 1]);
}

#[test]
fn a_seats_trace_names_neither_the_others_cards_nor_dice_until_they_show() {
    let content = "define card { id 20 as Lamp; support item {} }
                   define card { id 21 as Moth; :heal(1, $.my.active); }";
    let mut story = Story::holding(content, "Lamp");
    let code = ":createHandCard(Moth); :createPileCards(Moth, 1, 'random'); :generateDice(DiceType.Geo, 1)";
    let trace = story.run(code).trace.clone();
    let [own, other] = [0, 1].map(|seat| trace.seen_by(Seat(seat)).to_string());
    assert!(own.contains("Moth of seat 0 enters the hand") && own.contains("a Geo die"), "{own}");
    assert!(other.contains("a card of seat 0 enters the hand") && other.contains("seat 0 gets a die"), "{other}");
    assert!(!other.contains("Moth") && !other.contains("Geo"), "{other}");
    assert!(story.act("Moth").trace.seen_by(Seat(1)).to_string().contains("Moth (21) at"));
    assert!(story.act("Lamp").trace.seen_by(Seat(1)).to_string().contains("Lamp of seat 0 is put in play"));
}
