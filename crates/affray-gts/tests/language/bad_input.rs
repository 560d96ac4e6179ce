//! However large or deep a file is, it gets a result or a diagnostic.

use crate::toy::{file, load, messages, statements};

/// What goes before, what nests, the core, and what closes.
const NESTINGS: [[&str; 4]; 35] = [
    ["return ", "(", ":one", ")"],
    ["return ", "[", ":one", "][0]"],
    ["return ", "({a:", " :one", "}).a"],
    ["return ", ":log(", "1", ")"],
    ["return ", "+`${", ":one", "}${''}${''}${''}`"],
    ["return ", "!", ":one", ""],
    ["return ", "- ", ":one", ""],
    ["return ", "void\n", ":one", ""],
    ["return ", "new\n", "Set", ""],
    ["return ", "await\n", "1", ""],
    ["return ", "<T>", "1", ""],
    ["return ", "() => ", "1", ""],
    ["return ", "(a = ", "1", ") => 1"],
    ["return ", "0 ? 0 : ", "1", ""],
    ["return ", "1 ** ", ":one", ""],
    ["return ", "", ":one", " + 1"],
    ["return ", "", ":one", "\nas\nT"],
    ["return ", "", "[]", ".slice()"],
    ["return ", "", "null", "?.[0]"],
    ["return ", "1 < ", "1", ""],
    ["return ", "f<(a = ", "1", ")"],
    ["return ", "f<{[", "1", "]: 1}"],
    ["let a; ", "a = ", "1", ""],
    ["let a; ", "(a = ", "1", ")"],
    ["const a = [0]; ", "a[", "0", "] *= 1"],
    ["", "{", "", "}"],
    ["", "if (1)\n", ";", ""],
    ["", "if (0) 1, 2; else ", ";", ""],
    ["", "for (const a of [1]) ", ";", ""],
    ["", "a:\n", ";", ""],
    ["", "function f() {", "", "}"],
    ["const ", "[", "a", "]"],
    ["let a: ", "A<B, ", "C", ">"],
    ["let a: ", "keyof\n", "C", ""],
    ["// \u{2028}", "(", "1", ")"],
];

fn nest([before, open, core, close]: [&str; 4], depth: usize) -> String {
    [before, &open.repeat(depth), core, &close.repeat(depth)].concat()
}

#[test]
fn endless_nesting_is_refused() {
    for nesting in NESTINGS {
        let text = format!("define probe {{ ask :{{ {} }} }}", nest(nesting, 200_000));
        assert!(!messages(&text).is_empty(), "{nesting:?}");
    }
    assert_eq!(messages(&nest(["define probe ", "{ part ", "{}", "}"], 200_000)), ["this code nests too deeply"]);
}

#[test]
fn nesting_near_the_limits_runs_or_is_refused() {
    for nesting in NESTINGS {
        for depth in [60, 120, 170, 245, 1900] {
            let log = statements(&nest(nesting, depth));
            assert!(!log.starts_with("fault"), "{nesting:?} {depth}: {log}");
        }
    }
}

#[test]
fn deep_code_in_deep_calls_has_stack_enough() {
    let body = nest(["return ", "+`${", "(n ? f(n - 1) : 7)", "}`"], 78);
    assert_eq!(statements(&format!("function f(n) {{ {body} }} return f(390);")), "7");
}

#[test]
fn long_flat_code_is_fine() {
    assert_eq!(file(&("define probe {} ".repeat(5000) + "define probe { show 1 }")), "1");
    assert_eq!(statements(&format!("return [{}].length;", "1, ".repeat(100_000))), "100000");
    assert_eq!(statements(&format!("let n = 0\n{}return n", "n += 1\n".repeat(20_000))), "20000");
    assert_eq!(statements(&format!("return '{}'.length;", "é".repeat(1_000_000))), "1000000");
    assert_eq!(statements(&format!("return `{}`.length;", "${:one}".repeat(1000))), "1000");
    assert_eq!(statements(&format!("return {};", "9".repeat(5000))), "Infinity");
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn a_function_has_a_limited_number_of_names() {
    let names = numbered(70_000, |index| format!("let a{index};"));
    assert_eq!(messages(&format!("function f() {{ {names} }}")), ["this function has more than 2000 local names"]);
}

#[test]
fn constants_may_wrap_each_other_without_end() {
    let chain = numbered(20_000, |index| format!("const A{} = [A{index}];", index + 1));
    assert_eq!(file(&format!("const A0 = 1; {chain} define probe {{ show A20000.length }}")), "1");
}

#[test]
fn a_long_chain_of_forward_references_is_refused() {
    let chain = numbered(5000, |index| format!("const A{index} = A{};", index + 1));
    assert_eq!(messages(&format!("{chain} const A5000 = 1;"))[0], "this code nests more than 250 levels deep");
}

#[test]
fn constants_share_one_budget() {
    for value in ["(() => { for (;;); })()", "Array.from({ length: 900000 })"] {
        let problems = messages(&numbered(2000, |index| format!("const A{index} = {value};")));
        assert!(problems.len() < 10 && problems.last().unwrap().starts_with("the constants up to"), "{problems:?}");
    }
}

#[test]
fn thousands_of_problems_are_all_reported_and_only_the_first_get_suggestions() {
    let text = numbered(20_000, |index| format!("const Name{index} = Nmae{index};"));
    let problems = load(&[&[("a.gts", &text)]]).unwrap_err().diagnostics;
    assert_eq!(problems.len(), 20_000);
    assert_eq!(problems[0].help.as_deref(), Some("did you mean `Name0`?"));
    assert_eq!(problems[19_999].help, None);
}
