//! Imports, exports and the order of files.

use crate::toy::{file, files, load};

#[test]
fn files_may_import_each_other() {
    let a = "import { B, odd } from './b.gts';
        export const even = (n) => n === 0 || odd(n - 1);
        define probe { id 1 as A; show B, (even(4)) }";
    let b = "import { A as First, even } from './a';
        export function odd(n) { return n !== 0 && even(n - 1); }
        define probe { id 2 as public B; show First, (odd(4)) }";
    assert_eq!(files(&[("a.gts", a), ("b.gts", b)]), "2 true 1 false");
}

#[test]
fn names_pass_through_re_exports() {
    let log = files(&[
        (
            "deep/one.gts",
            "const Hidden = 2; export { Hidden as Two }; type T = 1; export type { T }; define probe { id 1 as One }",
        ),
        ("deep/index.ts", "export * from './one.gts'; export * from '../all.ts';"),
        ("all.ts", "export * from './deep'; export { One as Uno } from './deep/one.js'; export { Side } from 'toy';"),
        (
            "use.gts",
            "import { One, Two, Uno, Side as S, T } from './all'; define probe { show One, Two, Uno, S.Right }",
        ),
    ]);
    assert_eq!(log, "1 2 1 1");
}

#[test]
fn a_private_name_stays_in_its_file() {
    let own = |id| format!("define probe {{ id {id} as private Own; show Own }}");
    assert_eq!(files(&[("a.gts", &own(1)), ("b.gts", &own(2))]), "1 2");
    let problems = files(&[("a.gts", &own(1)), ("b.gts", "import { Own } from './a.gts';")]);
    assert!(problems.contains("`a.gts` exports no `Own`") && problems.contains("private"), "{problems}");
}

#[test]
fn a_name_that_the_provider_lacks_fails_only_where_it_is_used() {
    let imports = "import { Missing } from 'toy'; import thing, { other } from 'package';";
    assert_eq!(file(&format!("{imports} define probe {{ show Side.Right }}")), "1");
    assert!(file(&format!("{imports} define probe {{ show Missing }}")).contains("there is no name `Missing`"));
    assert!(file(&format!("{imports} const X = other;")).contains("cannot use the package `package`"));
}

#[test]
fn a_file_may_reuse_a_global_name() {
    assert_eq!(file("const Side = { Right: 9 }; define probe { show Side.Right }"), "9");
}

const LETTERS: [(&str, &str); 4] = [
    ("d.gts", "define probe { show d }"),
    ("c.gts", "import './b.gts'; define probe { show c }"),
    ("b.gts", "import './c.gts'; define probe { show b }"),
    ("a.gts", "define probe { show a }"),
];

#[test]
fn without_an_index_files_load_by_path() {
    assert_eq!(files(&LETTERS), "'a' 'b' 'c' 'd'");
}

#[test]
fn an_index_loads_dependencies_first_and_its_own_code_is_ignored() {
    let host = [
        (
            "index.ts",
            "import './begin.ts'; import './d.gts'; import './b.gts'; import './generated.gts';
            export * from './end.ts'; export { default } from './end.ts';",
        ),
        ("begin.ts", "import { Registry } from 'engine'; export const all = new Registry(/[\"(]/);"),
        ("end.ts", "import { all } from './begin.ts'; all.close(); export default () => all;"),
    ];
    assert_eq!(files(&[&LETTERS[..], &host].concat()), "'d' 'c' 'b' 'a'");
}

#[test]
fn a_typescript_file_counts_only_if_content_imports_it() {
    let log = files(&[
        ("a.gts", "import { twice } from './lib/help.ts'; define probe { ask :( twice(:two) ) }"),
        ("lib/help.ts", "export const twice = (n: number): number => 2 * n;"),
        ("lib/tool.ts", "class Tool { broken("),
    ]);
    assert_eq!(log, "4");
}

#[test]
fn packs_load_in_the_order_given_and_may_import_from_each_other() {
    let base = [("z/base.gts", "define probe { id 1 as Base; show base }")];
    let extra = [("a/extra.gts", "import { Base } from '../z/base.gts'; define probe { show Base }")];
    assert_eq!(load(&[&base, &extra]).unwrap(), "'base' 1");
}
