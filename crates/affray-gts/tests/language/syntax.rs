//! What GamingTS adds to TypeScript, and what it erases.

use crate::toy::{file, load, statements};

#[track_caller]
fn assert_logs(run: fn(&str) -> String, cases: &[(&str, &str)]) {
    for (code, log) in cases {
        assert_eq!(run(code), *log, "{code}");
    }
}

#[test]
fn a_colon_is_a_shortcut_where_an_operand_may_start() {
    let cases = [
        ("return :one ? :two : :one;", "2"),
        ("return 0 ? :one:two; function two() {}", "function"),
        ("return 0 ?:one ::two;", "2"),
        ("return 0\n  ? :one\n  : :two;", "2"),
        (
            "return [-:one, !:one, typeof :one, :one+:two, ...[:two], ...:log([3])];",
            "[3] [-1, false, 'number', 3, 2, 3]",
        ),
        ("return { a: :one, b::two, [:two]: :one };", "{2: 1, a: 1, b: 2}"),
        ("return `${:one}:two`;", "'1:two'"),
        ("if (:one) :log(1); else :log(2);", "1"),
        ("if (0) {} :log(1)", "1"),
        ("for (const x of :log([1])) :log(x);", "[1] 1"),
        ("do :log(1); while (0)\n:log(2)", "1 2"),
        ("switch (2) { case :one: :log(1); case :two: :log(2); default: :log(3) }", "2 3"),
        ("const a = 1 ? 2 : 3\n:log(a)\n:log(a)", "2 2"),
        ("const a = null ?? 1\n:log(a)", "1"),
        ("let a = [1]?.length\na++\n:log(a)", "2"),
        ("return [1].map(() => () => :two)[0]();", "2"),
        ("const one = 5; return [one, :one];", "[5, 1]"),
        ("return :two / :one / 2;", "1"),
    ];
    assert_logs(statements, &cases);
}

#[test]
fn other_colons_are_left_alone() {
    let cases = [
        ("const one = 5; return [0 ? 1 :one, {a :one}, {in:one}];", "[5, {a: 5}, {in: 5}]"),
        ("const one = 5; return 0 ? 1\n:one;", "5"),
        ("const one = 5; return 0 ? {} :one;", "5"),
        ("const one = 5; switch (1) { case 1:one; default:return one }", "5"),
        ("const f = (a:number, b?:number):number => a; return f(7);", "7"),
        ("const {a}:Shape = {a: 1}; return (({a}:Shape) => a)({a});", "1"),
        ("// :nothing (\n/* :nothing ' */ return ':one';", "':one'"),
        ("// a line separator ends a comment\u{2028}:log(1)", "1"),
        ("return 0 ?.5 : 1;", "1"),
    ];
    assert_logs(statements, &cases);
}

#[test]
fn a_colon_never_vanishes() {
    for code in ["return :true;", "return :typeof(1);", "return Math.:abs(1);", "return [1]?.:length;"] {
        assert!(statements(code).starts_with("error"), "{code}");
    }
}

#[test]
fn types_are_erased() {
    let text = r#"
        import type { Gone } from "./nowhere";
        import { type Handle, Side } from "toy";
        export interface Shape<T = number> { size?: T; grow(by: T): void }
        type Sizes = Partial<Record<"a" | "b", Shape<number>[]>>;
        declare const ambient: number;
        function first<T>(items: readonly T[]): T;
        function first<T>(items: readonly T[], fallback?: T): T | undefined { return items[0] ?? fallback; }
        const Table: Readonly<{
          a: number;
        }> = { a: 4 } satisfies object;
        const isSet = <T,>(value: T | null): value is T => value !== null;
        define probe {
          show first<number>([3])!, (Side.Right as number as Handle);
          ask :<boolean>( isSet(:one) );
          ask :<Array<() => void>>{ return [...[1, 2] as const]; };
          let total: number;
          type Total = typeof total;
          total = <Total>Table.a!;
          const box = { size: 1 } as Shape;
          box.size! += total;
          (total as number)++;
          :log<number[]>([box.size!, total]);
        }"#;
    assert_eq!(file(text), "3 1 true [1, 2] [5, 5]");
}

#[test]
fn attributes_take_words_values_and_blocks() {
    let cases = [
        (
            "define probe { show word, _word, 'text', true, null, -1, Side.Right, [1][0], (1 + 1), `a${1}` }",
            "'word' '_word' 'text' true null -1 1 1 2 'a1'",
        ),
        ("const small = 1; define probe { show small, (small), ({ small }) }", "'small' 1 {small: 1}"),
        ("define probe { 'show' 1; part a, { show 2 }; part { part { :log(3) } } }", "1 2 3"),
        ("define probe { show Later; id 1_000 as Later }", "1000"),
        ("define probe { show 1; void 0; Math.abs(:log(2)); }", "1 2"),
        ("const define = [4]; const Four = define\n[0]; define probe { show Four }", "4"),
    ];
    assert_logs(file, &cases);
}

const BARE: &str = "\
const Base = 1
/** 冰 */
define probe {
  id 7 as Seven // no semicolon
  show Base,
    Seven
  show Side
    .Right
  part { show 2 } part {
    ask :( :two )
    :log(3)
    :log(`a
b`.length)
  }
}
define probe { show 5 } define probe {}
";

#[test]
fn semicolons_may_be_left_out() {
    assert_eq!(file(BARE), "1 7 1 2 2 3 3 5");
}

#[test]
fn line_ends_blanks_and_a_byte_order_mark_change_nothing() {
    let variants = [
        BARE.replace('\n', "\r\n"),
        BARE.replace('\n', "\r"),
        format!("\u{feff}{BARE}"),
        BARE.replace("  ", "\t"),
        BARE.replace("  ", "\u{a0}\u{3000}"),
        BARE.trim_end().into(),
    ];
    for text in variants {
        assert_eq!(file(&text), file(BARE), "{text:?}");
    }
}

#[test]
fn positions_count_characters_whatever_the_line_ends() {
    let report = load(&[&[("a.gts", "\u{feff}define probe {\r\n  :log('冰冰', :on);\r\n}")]]).unwrap_err();
    assert_eq!(report.locate(report.diagnostics[1].span).to_string(), "a.gts:2:15");
}
