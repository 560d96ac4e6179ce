//! The wording and the place of every kind of problem.

use std::fmt::Write;

use insta::assert_snapshot;

use crate::toy::{file, files, load};

/// Each file, followed by its problems: the text at fault, the message and the help.
fn problems(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut out = String::new();
    for text in texts {
        let text = text.as_ref();
        writeln!(out, "{text}").unwrap();
        for problem in load(&[&[("a.gts", text)]]).expect_err(text).diagnostics {
            let place = &text[problem.span.start as usize..problem.span.end as usize];
            let help = problem.help.map(|help| format!(" ({help})")).unwrap_or_default();
            writeln!(out, "    «{place}» {}{help}", problem.message).unwrap();
        }
    }
    out
}

fn in_code<const N: usize>(codes: [&str; N]) -> String {
    problems(codes.map(|code| format!("define probe {{ ask :{{ {code} }} }}")))
}

#[test]
fn a_report_quotes_the_line() {
    assert_snapshot!(file("define probe {\n  shwo 1;\n  :log(:oen);\n}\n"));
}

#[test]
fn tokens() {
    assert_snapshot!(problems([
        "define probe {",
        "define probe { show (1] }",
        "}",
        "/* open",
        "const A = 'open",
        "const A = `open",
        "const A = / 2",
        "define probe { show 1； }",
        "const A = 1 +;",
        "define probe { ask :( 1 2 ) }",
    ]));
}

#[test]
fn definitions() {
    assert_snapshot!(problems([
        "define prob { id 1 }",
        "define probe { colour 1 }",
        "define probe { 5 }",
        "define probe { id }",
        "define probe { id one }",
        "define probe { id 1.5 }",
        "define probe { id 1 as; }",
        "define probe { id (1) as A }",
        "define probe { show 1 as A }",
        "define probe { id 1 { show 1 } }",
        "define probe { show 1 + 2 }",
        "define probe { show A < 2 }",
        "define probe { show * }",
        "define probe { ask :one }",
        "define probe { ask (1) }",
        "define probe { show (:one) }",
        "define probe { Math.abs(1) }",
        "define probe { run(1) }",
        "define probe { :log(1); show 2; }",
        "define label { :log(1) }",
    ]));
}

#[test]
fn top_level() {
    assert_snapshot!(problems([
        "let a = 1;",
        "const [A] = [1];",
        "const A = 1; define probe { id 1 as A }",
        "Math.abs(1);",
        "export default 1;",
        "enum E { A }",
        "class C {}",
        "const A = B, B = A;",
        "const A = [][0].length;",
        "const A = (() => { for (;;); })();",
        "type T = 1; const A = T;",
        "import * as toy from 'toy';",
    ]));
}

#[test]
fn imports() {
    let user = "import { Alpah } from './a.gts';\nimport { X } from './aa.gts';\nconst B = [Alpha, Alpah, X];";
    assert_snapshot!(files(&[("a.gts", "export const Alpha = 1;"), ("b.gts", user)]));
}

#[test]
fn names_and_types() {
    assert_snapshot!(in_code([
        "const total = 1; totl;",
        "log(1);",
        ":lgo(1).a.b;",
        ":print(1);",
        "Side.Rihgt;",
        "Math.random();",
        "console.log(1);",
        "[1].lenght;",
        "({ size: 1 }).szie;",
        ":one();",
        ":log;",
        ":log(1, 2);",
        "const n = 1; n();",
        ":turn('lfet');",
        ":turn(1);",
        ":turn('left', { sped: 1 });",
        ":poke(9);",
        "const a = 1; a = 2;",
        "let a; let a;",
        "a; let a;",
        "Side.Left = 1;",
        "break;",
    ]));
}

#[test]
fn outside_the_subset() {
    assert_snapshot!(in_code([
        "var a;",
        "try {} finally {}",
        "throw 1;",
        "for (const key in {});",
        "let a; for (a of []);",
        "outer: for (;;);",
        "class C {}",
        "this;",
        "new Map();",
        "[] instanceof Array;",
        "delete [][0];",
        "/['(]/;",
        "1n;",
        "010;",
        "return '\\ud800';",
        "String`a`;",
        "[1, , 2];",
        "async () => 1;",
        "function* f() {}",
        "(...all) => 1;",
        "({ get a() {} });",
        "({ __proto__: null });",
        "const { ...all } = {};",
        "let a; [a] = [1];",
    ]));
}
