//! Code means what it means in JavaScript, or else it fails.

use crate::toy::{file, statements};

const CASES: &str = include_str!("meaning.txt");

fn constant(body: &str) -> String {
    file(&format!("const Result = (() => {{ {body} }})();\ndefine probe {{ show Result }}"))
}

/// Each case as the body of a function, and its result.
fn cases(text: &str) -> Vec<(String, &str)> {
    let lines: Vec<_> = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let body = |code: &str| if code.ends_with([';', '}']) { code.to_owned() } else { format!("return {code};") };
    lines.chunks(2).map(|case| (body(case[0]), case[1].strip_prefix("  => ").expect("a result follows"))).collect()
}

fn assert_all_agree(text: &str, run: impl Fn(&str) -> String) {
    let differs = |(body, expected): (String, &str)| {
        let found = run(&body);
        (found != expected).then(|| format!("{body}\n  expected {expected}\n  found    {found}"))
    };
    let differences: Vec<_> = cases(text).into_iter().filter_map(differs).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn handlers_agree_with_javascript() {
    assert_all_agree(CASES, statements);
}

#[test]
fn top_level_constants_agree_with_javascript() {
    assert_all_agree(CASES, constant);
}

/// `SEED` and `COUNT` in the environment give other handlers.
#[test]
#[ignore = "needs Node"]
fn random_handlers_agree_with_node() {
    let arguments = [("SEED", "1"), ("COUNT", "2000")].map(|(name, usual)| std::env::var(name).unwrap_or(usual.into()));
    let generator = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fuzz/handlers.mjs");
    let output = std::process::Command::new("node").arg(generator).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let reprint = |(at, part): (usize, &str)| match at % 2 {
        0 => part.to_owned(),
        _ => part.parse::<f64>().unwrap().to_string().replace("inf", "Infinity"),
    };
    let text: String = String::from_utf8(output.stdout).unwrap().split('§').enumerate().map(reprint).collect();
    assert_all_agree(&text, statements);
    assert_all_agree(&text.replace(":one", "1").replace(":two", "2"), constant);
}

#[test]
fn operands_and_arguments_run_from_left_to_right() {
    assert_eq!(statements("const f = (a, b) => a - b; return f(:log(1), :log(2)) * :log(3);"), "1 2 3 -3");
    assert_eq!(statements("return `${:log(1)}${:log(2)}${:log(3)}`;"), "1 2 3 '123'");
    assert_eq!(statements(":log([0])[:log(0)] = :log(5);"), "[0] 0 5");
}

#[test]
fn what_the_machine_cannot_match_is_a_fault() {
    for (code, fault) in [
        ("return [:one] + '';", "expected text, but found an array"),
        ("const a = []; a[2] = 1;", "setting item 2 would leave a hole in the array"),
        ("const a = [1, 2]; return a.map(() => a.pop());", "the array has shrunk while `map` went through it"),
        ("return [][0].length;", "cannot read `length` of undefined"),
        ("return [].reduce((a) => a);", "an empty array cannot be reduced without a first value"),
        ("const s = new Set([1, 2]); for (const x of s) s.delete(x);", "a loop cannot delete from its set"),
        ("while (true) {}", "the step did more than"),
        ("let s = 'ab'; for (;;) s += s;", "the step did more than"),
        ("const f = () => f(); f();", "calls nest more than"),
    ] {
        let log = statements(code);
        assert!(log.starts_with(&format!("fault: {fault}")), "{code}: {log}");
    }
}

#[test]
fn a_top_level_constant_cannot_keep_state() {
    for change in ["List.push(1)", "List[0] = 1", "Count()"] {
        let constants = "const List = [0]; const Count = (() => { let n = 0; return () => n++; })();";
        let log = file(&format!("{constants} define probe {{ ask :( {change} ) }}"));
        assert!(log.starts_with("fault: a top-level constant cannot be changed"), "{change}: {log}");
    }
}
