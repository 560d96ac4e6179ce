//! What the compiler says about bad content, and what a fault says.

use affray_arena::{ErrorKind, Pack, Rules};
use affray_core::Source;

use crate::fight::{Fight, try_compile};

/// Content with one problem, and a part of what is said about it.
const PROBLEMS: &[(&str, &str)] = &[
    ("define status { duration 1; }", "has no id"),
    ("define status { id 1 as A; } define ability { id 1; phases 1, 1, 1; }", "A has the id 1 already"),
    ("define status { id 1; on tick { :stop(); } }", "needs a period"),
    ("define status { id 1; period 0; }", "at least a millisecond"),
    ("define status { id 1; on active { :stop(); } }", "only an ability hears `active`"),
    ("define status { id 1; on damagd { :stop(); } }", "did you mean `damaged`"),
    ("define status { id 1; on endPhase { :stop(); } }", "the arena has no rounds"),
    ("define status { id 1; on damaged { :e.increaseDamage(1); } }", "increaseDamage"),
    ("define status { id 1; on damaged { :heal(1, $.my.active); } }", "the arena has no queries"),
    ("define status { id 1; modifier sped { add 1; } }", "did you mean `speed`"),
    ("define status { id 1; modifier speed { add 1; per stacks; } }", "stacks"),
    ("define status { id 1; duration 1; modifier speed { add 1; per duration; } }", "cannot follow `duration`"),
    ("define status { id 1; modifier speed { multiply NaN; } }", "finite"),
    ("define status { id 1; blockedBy invulnrable; }", "did you mean `invulnerable`"),
    ("define ability { id 1; }", "has no timing"),
    ("define ability { id 1; phases 1, -1, 1; }", "not negative"),
    ("define ability { id 1; phases 9e9, 9e9, 1; }", "endless"),
    ("define ability { id 1; phases 1, 1, 1; group blockng; }", "did you mean `blocking`"),
    ("define ability { id 1; phases 1, 1, 1; key 'Slash'; }", "an id is"),
    ("define ability { id 1; phases 1, 1, 1; trigger 'a..b'; }", "a tag is"),
    ("define ability { id 1; phases 1, 1, 1; notify 'a:b', 4; }", "within the action"),
    ("define ability { id 1; phases 1, 1, 1; window guard, 2, 1; }", "run forwards"),
    ("define ability { id 1; phases 1, 1, 1; group independent; cancelWindow 0, 1; }", "only an exclusive"),
    ("define ability { id 1; phases 1, 1, 1; cost speed, 1; cost speed, 2; }", "has a cost already"),
    ("define ability { id 1; timeline '{'; }", "parse_error"),
    ("define ability { id 1; key 'combat-ability:dash'; } define ability { id 2; key 'combat-ability:dash'; }", "key"),
    ("define attribute { id 1; }", "has no name"),
    ("define attribute { id 1; name speed; }", "another attribute has this name"),
    ("define attribute { id 1; name rage; max rage; }", "lead back to it"),
    ("define attribute { id 1; name rage; min 5; max 1; }", "least value is above"),
    ("define fighter { id 1; health 0; }", "above 0"),
    ("define fighter { id 1; speed 1; base speed, 2; }", "given twice"),
    ("define fighter { id 1; abilities Glow; } define status { id 2 as Glow; }", "ability"),
];

#[test]
fn each_problem_is_named_once() {
    let misses = PROBLEMS.iter().filter_map(|&(content, expected)| {
        let problems = try_compile(content).err().map_or(Vec::new(), |report| report.diagnostics);
        let said: Vec<_> = problems.iter().map(|problem| format!("{} {:?}", problem.message, problem.help)).collect();
        (said.len() != 1 || !said[0].contains(expected)).then(|| format!("{content}\n  gives {said:?}\n"))
    });
    let misses: String = misses.collect();
    assert!(misses.is_empty(), "{misses}");
}

#[test]
fn a_later_pack_may_redefine_an_id_but_not_as_another_sort_of_thing() {
    let with_patch = |patch| {
        let base = "define status { id 1 as Ward; } define fighter { id 2; statuses Ward; }";
        Rules::compile(&[base, patch].map(|text| Pack { sources: vec![Source::new("pack.gts", text)] }))
    };
    let patched = with_patch("define status { id 1 as Barrier; }").unwrap();
    assert_eq!(patched.statuses().map(|status| status.name).collect::<Vec<_>>(), ["Barrier"]);
    let report = with_patch("define fighter { id 1; }").map(drop).unwrap_err();
    assert!(report.to_string().contains("Ward, an earlier pack's status"), "{report}");
}

#[test]
fn a_fault_names_its_definition_and_its_line() {
    let (mut fight, hero, _) = Fight::new("define status {\n id 1 as Hex;\n on selfEnter {\n :move(NaN, 0);\n }\n}");
    let error = fight.add_status(hero, 1, None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::CallbackFailure);
    assert!(["test.gts:4", "Hex", "finite"].iter().all(|part| error.message().contains(part)), "{error}");
}
