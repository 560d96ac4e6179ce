//! Cases at the edges of what the engine skips for speed.

use affray::sim::RandomBot;
use affray_core::{Answer, Policy, Question, Seen};
use affray_duel::Duel;

use crate::story::{ME, Story};

#[test]
fn a_condition_that_asks_about_the_action_first_fires_on_just_those_actions() {
    for (condition, discounted) in [
        (r#":e.isSkillType("elemental")"#, [false, true, false, false]),
        (r#":e.isSkillType("normal") || :e.hasCardTag("item")"#, [true, false, true, false]),
        (r#":e.hasOneOfCardTag("place", "item") && :roundNumber > 0"#, [false, false, true, false]),
        (r#":e.hasCardTag(:roundNumber > 0 ? "item" : "place")"#, [false, false, true, false]),
        (r#":e.isPlayCard() || :roundNumber > 0"#, [true; 4]),
        (r#"!:e.isUseSkill()"#, [false, false, true, true]),
        (r#"!!:e.isSwitchActive()"#, [false, false, false, true]),
    ] {
        let content = format!(
            "define combatStatus {{ id 10 as Sale; on deductOmniDice {{ when :( {condition} ); :e.deductOmniCost(1); }} }}
             define card {{ id 20 as Lamp; cost DiceType.Void, 1; support item {{}} }}"
        );
        let mut story = Story::holding(&content, "Lamp");
        let costs = |story: &Story| ["Jab", "Flare", "Lamp", "switch Ben"].map(|option| story.cost(option));
        let (printed, priced) = (costs(&story), costs(story.run(":combatStatus(Sale)")));
        assert_eq!([0, 1, 2, 3].map(|index| printed[index] != priced[index]), discounted, "{condition}");
    }
}

#[test]
fn a_character_on_standby_discounts_the_skills_that_it_shares_with_the_active_one() {
    let mut story = Story::new(
        "define status {
           id 10 as Coach;
           on deductOmniDice { when :( :e.isSkillOrTalentOf(:self.master) ); :e.deductOmniCost(1); }
         }",
    );
    story.run(":characterStatus(Coach, $.my.next)");
    assert_eq!([story.cost("Jab"), story.cost("Flare")], ["", "void:1,pyro:2"]);
}

#[test]
fn a_quote_counts_what_an_earlier_pass_uses_up() {
    let content = "define combatStatus {
           id 10 as Coupon; usage 1;
           on deductOmniDiceSwitch { usage perRound, 1; :e.deductOmniCost(1); }
           on beforeFastSwitch { when :( :getVariable(\"usagePerRound\") > 0 ); :e.setFastAction(); }
         }
         define combatStatus { id 11 as Seed; once deductVoidDiceSkill { :e.deductVoidCost(1); } }
         define combatStatus { id 12 as Soil; once entityDispose { :combatStatus(Sprout); } }
         define combatStatus { id 13 as Sprout; once deductOmniDiceSkill { :e.deductOmniCost(1); } }";
    let mut story = Story::new(content);
    story.run(":combatStatus(Coupon)");
    let switch = &story.pending().options[story.index_of("switch Ben")];
    assert_eq!((&*story.cost("switch Ben"), switch.fast), ("", Some(false)));

    let mut story = Story::new(content);
    story.run(":combatStatus(Seed); :combatStatus(Soil)");
    assert_eq!([story.cost("Jab"), story.cost("Flare")], ["", "pyro:1"]);
    assert_eq!(story.act("Flare").side(ME).dice.len(), 7);
}

#[test]
fn hundreds_of_triggers_on_one_event_keep_their_order() {
    let handlers =
        |first| (first..first + 70).map(|number| format!("on declareEnd {{ :say({number}); }}")).collect::<String>();
    let content = [("summon", 10, "Imp", 140), ("combatStatus", 11, "Ward", 70), ("status", 12, "Mark", 0)]
        .map(|(sort, id, name, first)| format!("define {sort} {{ id {id} as {name}; {} }}\n", handlers(first)));
    let mut story = Story::new(&content.concat());
    story.run(":summon(Imp); :combatStatus(Ward); :characterStatus(Mark, $.my.active)").act("end");
    assert_eq!(story.said(), (0..210).collect::<Vec<_>>());
}

/// Answers at random, and then wrongly, which stops the play.
struct Tiring(RandomBot, u32);

impl Policy<Duel> for Tiring {
    fn answer(&mut self, question: &Question<Duel>, _: &Seen<'_, Duel>) -> Answer<Duel> {
        self.1 -= 1;
        if self.1 > 0 { self.0.pick(question) } else { Answer::new([usize::MAX]) }
    }
}

#[test]
fn an_extension_that_nothing_reads_at_first_misses_nothing_while_a_policy_plays() {
    let story = Story::holding(
        "define extension {
           idHint 1 as Tally;
           initialState ({ taken: [0, 0], cards: 0 });
           mutateWhen onDamageOrHeal, ((tally, e) => { tally.taken[e.targetWho] += e.value; });
           mutateWhen onAction, ((tally, e) => { if (e.isPlayCard()) { tally.cards++; } });
         }
         define combatStatus {
           id 10 as Scribe; associateExtension Tally; variable noted, 0;
           on action { :setVariable(\"noted\", :getExtensionState().taken[1] * 100 + :getExtensionState().cards); }
         }
         define combatStatus { id 11 as Wait; on roundEnd { when :( :roundNumber === 2 ); :combatStatus(Scribe); } }
         define card { id 20 as Letter; disableTuning; :combatStatus(Wait); }",
        "Letter",
    );
    for (seed, answers) in (0..8).flat_map(|seed| [(seed, 6), (seed, 40), (seed, u32::MAX)]) {
        let (mut played, mut answered, mut bot) = (story.battle.clone(), story.battle.clone(), RandomBot::new(seed));
        let _ = played.play(&mut Tiring(bot.clone(), answers));
        for _ in 1..answers {
            let Some(question) = answered.question() else { break };
            answered.apply(question.seat, bot.pick(question)).unwrap();
        }
        // A play that stops in the middle of a step goes back to its start.
        if Duel::pending(&played) == Duel::pending(&answered) {
            assert_eq!((played.reveal(), Duel::hash(&played, None)), (answered.reveal(), Duel::hash(&answered, None)));
        }
    }
}
