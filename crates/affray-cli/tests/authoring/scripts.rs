//! Scripted rolls decide what content draws.

use crate::Desk;

const LOTTERY: &str = "define status { id 5 as Lottery; variable won, 0;
  on damaged { :setVariable(\"won\", :getVariable(\"won\") * 10 + :random([1, 2, 3, 4, 5, 6, 7, 8, 9])); } }";
const LUCK: &str = "define status { id 6 as Luck; variable won, 0;
  on damaged { when :( :chance(0.5) ); :addVariable(\"won\", 1); } }";

/// Each ruleset's position with `STATUS` on a victim, the victim, and a blow to it.
const STAGES: [(&str, &str, &str, &str); 3] = [
    (
        "duel",
        "opp { declaredEnd; character Dummy { health 99, 99; status STATUS; } }",
        ":opp.active",
        ":my.use(DummyStrike);",
    ),
    (
        "arena",
        "fighter a; fighter b { statuses STATUS; }",
        ":fighter(\"b\")",
        ":fighter(\"a\").hit(:fighter(\"b\"), 1);",
    ),
    ("table", "opp { health 99, 99; status STATUS; }", ":opp", ":my.hit(:opp);"),
];

fn assert_won(stages: &[(&str, &str, &str, &str)], content: &str, id: &str, rolls: &[&str], won: u32) {
    for (ruleset, position, victim, blow) in stages {
        let desk = Desk::with_new(ruleset);
        desk.write("pack/status.gts", content);
        let (position, blows, rolls) = (position.replace("STATUS", id), blow.repeat(rolls.len()), rolls.join(", "));
        let expectation = format!(":expect({victim}.find({id}).variable(\"won\")).toBe({won});");
        desk.try_test(&format!("{position} :rolls({rolls}); {blows} {expectation}")).assert(0, &["1 passed"]);
    }
}

#[test]
fn picks_are_scripted_in_every_ruleset() {
    assert_won(&STAGES, LOTTERY, "5", &["8", "0", "0", "4"], 9115);
}

#[test]
fn chances_in_conditions_are_scripted() {
    assert_won(&STAGES[1..], LUCK, "6", &["false", "true", "true", "false", "true", "true", "true"], 5);
}
