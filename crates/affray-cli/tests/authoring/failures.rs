//! What a test that fails, or is wrong, is told.

use crate::Desk;

/// Each block must fail with its parts, in order.
#[track_caller]
fn assert_failures(ruleset: &str, cases: &[(&str, &[&str])]) {
    let desk = Desk::with_new(ruleset);
    cases.iter().for_each(|(block, parts)| desk.try_test(block).assert(1, parts));
}

#[test]
fn a_failure_shows_its_line_both_values_and_the_trace() {
    let ran = Desk::with_new("duel").try_test(":my.use(DummyStrike);\n:expect(:opp.active.health).toBe(7);");
    let line = "3 | :expect(:opp.active.health).toBe(7);";
    let trace = ["> seat 0: use DummyStrike", "Dummy of seat 1 takes 2 Physical damage", "0 passed, 1 failed"];
    ran.assert(1, &["FAILED pack/one.test.gts: one", "pack/one.test.gts:3:", line, "expected: 7\n", "actual: 8\n"]);
    ran.assert(1, &trace);
}

#[test]
fn each_matcher_can_fail() {
    assert_failures(
        "duel",
        &[
            (":expect([1, { a: 2 }]).toBe([1, { a: 3 }]);", &["expected: [1, { a: 3 }]", "actual: [1, { a: 2 }]"]),
            (":expect(:my.hand).toBe([710002]);", &["expected: [Buckler]", "actual: []"]),
            (":expect(:my.characters[0]).toBe(:my.characters[1]);", &["not as expected"]),
            (":expect([1]).toContain(2);", &["expected: an array with 2"]),
            (":expect(1).toBeCloseTo(1.2, 0.1);", &["expected: within 0.1 of 1.2"]),
            (":expect(1).toBeGreaterThan(1);", &["expected: more than 1"]),
            (":expect(undefined).toBeLessThan(1);", &["expected: less than 1", "actual: undefined"]),
            (":expect(false);", &["checks nothing until a matcher follows"]),
            (r#":expect("\x1b[2J").toBe("");"#, &[r"\u{1b}[2J"]),
        ],
    );
}

#[test]
fn events_must_come_in_order() {
    let blows = ":my.use(DummyStrike); :opp.use(DummyStrike);";
    assert_failures(
        "duel",
        &[
            (
                &format!(r#"{blows} :expectEvents("seat 0 takes", "seat 1 takes");"#),
                &["after \"seat 0 takes\"", "only before"],
            ),
            (&format!(r#"{blows} :expectEvents("takes 3");"#), &["no such event"]),
            (&format!(r#"{blows} :expectNoEvent("takes 2");"#), &["actual: Dummy of seat 1 takes 2"]),
        ],
    );
}

#[test]
fn mistakes_in_a_duel_are_named() {
    assert_failures(
        "duel",
        &[
            (r#"my { hand "Bukler"; } :my.end();"#, &["there is no card `Bukler`; did you mean `Buckler`?"]),
            (r#"my { hand "Guarded"; } :my.end();"#, &["Guarded is defined as `status`"]),
            ("my { hand Buckler; } :my.end();", &["import it from `pack/cards.gts`"]),
            ("my { character Dummy { health 11; } } :my.end();", &["my.characters[0].health: it is 11"]),
            ("my { dice fire; } :my.end();", &["fire"]),
            ("round 2;", &["this test does nothing"]),
            (":opp.end();", &["it is the turn of seat 0, not of seat 1"]),
            (r#":my.use("Sparks");"#, &["seat 0 cannot use \"Sparks\" now; it can use DummyStrike"]),
            (r#":expect(:my.has("Gaurded")).toBe(false);"#, &["did you mean `Guarded`?"]),
            (r#":my.active.find("Guarded");"#, &["Dummy has no \"Guarded\"; it has nothing"]),
            ("opp { character Dummy { health 1; } } :my.use(DummyStrike);", &["seat 1 must pick its active character"]),
            (":opp.answer(Dummy); :my.use(DummyStrike);", &["seat 1 was asked nothing that Dummy answers"]),
            (r#":rolls("pyro");"#, &["nothing was rolled that could give \"pyro\""]),
            ("for (;;) :nextRound();", &["the game is over"]),
            ("for (;;) {}", &["may never end"]),
            ("const loop = []; loop.push(loop); :expect(loop).toBe(1);", &["nests more than 16 deep"]),
        ],
    );
}

#[test]
fn mistakes_in_an_arena_are_named() {
    assert_failures(
        "arena",
        &[
            (r#"fighter a; :fighter("b");"#, &["no fighter `b`; it has a"]),
            ("fighter a; fighter a; :wait(1);", &["has a fighter `a` already"]),
            ("fighter a { base luck, 1; } :wait(1);", &["fighter a", "luck"]),
            (r#"fighter a; :fighter("a").use("Smash");"#, &["a does not have Smash"]),
            (
                r#"fighter a, "Brute"; const a = :fighter("a"); a.use("Smash"); a.use("Smash");"#,
                &["a cannot use Smash now"],
            ),
            (":wait(-1);", &["from 0 to 600 seconds"]),
            ("for (;;) :wait(600);", &["may never end"]),
        ],
    );
}

#[test]
fn mistakes_at_a_table_are_named() {
    assert_failures(
        "table",
        &[
            ("seats 2; seat 2 { hand jink; } :my.end();", &["there is no seat 2"]),
            (":seat(4);", &["there is no seat 4"]),
            ("my { health 5; } :my.end();", &["must be from 1 to 4"]),
            ("my { equipment jink; } :my.end();", &["does not fit"]),
            ("my { hand axe, axe; } :my.end();", &["no card left that fits `axe`"]),
            (r#"my { hand jink, duel; } :my.use("jink");"#, &["seat 0 cannot use jink now; it can use duel"]),
            (
                r#"my { hand slash; } :my.use("slash", :seat(2));"#,
                &["its answer is seat 2; the options are seat 1, seat 3"],
            ),
            (":opp.answer(true); :my.hit(:opp);", &["seat 1 was asked nothing that true answers"]),
            ("opp { general ferryman; } :my.hit(:opp); :expect(:opp.hand.length).toBe(1);", &["Toll", "does not fire"]),
        ],
    );
}

#[test]
fn content_that_fails_is_blamed_with_both_places() {
    for (ruleset, action) in [
        ("duel", r#"opp { character Dummy { status "Spin"; } } :my.use(DummyStrike);"#),
        ("arena", r#"fighter a; fighter b { statuses "Spin"; } :fighter("a").hit(:fighter("b"), 1);"#),
        ("table", r#"opp { status "Spin"; } :my.hit(:opp);"#),
    ] {
        let desk = Desk::with_new(ruleset);
        desk.write("pack/spin.gts", "define status { id 5 as Spin; on damaged { for (;;) {} } }");
        desk.try_test(action).assert(1, &["one.test.gts:2:", "the content failed: pack/spin.gts:1:", "trace:"]);
    }
}
