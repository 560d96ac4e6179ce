//! Past each limit of `docs/limits.md` the refusal names it. Runaway content has further tests beside each ruleset.

use std::sync::Arc;

use affray::arena::{Amounts, Arena, DamageKind, FighterSpec, Nanos, Projectile, Subject, Vec2};
use affray::save::{MAX_SAVE_BYTES, Recording};
use affray::scenario::Suite;
use affray::{DeckFile, MAX_SETUPS_BYTES, Packs, RulesetName, Source, read_setups};

use crate::Folder;

/// `count` copies of a text, in which `#` counts from 1.
fn numbered(count: usize, text: &str) -> String {
    (1..=count).map(|number| text.replace('#', &number.to_string())).collect()
}

/// Why some content does not compile, or else why the test that it comes with fails.
fn refusal(ruleset: RulesetName, content: &str, test: &str) -> String {
    let test = if test.is_empty() { String::new() } else { format!("define test 'it' {{ {test} }}") };
    let packs = Packs::of([Source::new("a.gts", content), Source::new("a.test.gts", &test)]);
    match Suite::compile(&packs, ruleset) {
        Ok(suite) => suite.run(0).expect_err(content).message,
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn assert_says(refusal: impl ToString, reason: &str) {
    let refusal = refusal.to_string();
    assert!(refusal.contains(reason), "`{reason}` is not in: {refusal:.600}");
}

#[test]
fn files_that_are_too_large() {
    let (folder, rules) = (Folder::with(&[]), Packs::starter().compile().unwrap());
    let sparse = |name, bytes: u64| {
        std::fs::File::create(folder.path(name)).unwrap().set_len(bytes + 1).unwrap();
        folder.path(name)
    };
    assert_says(Recording::read(&sparse("a.affray", MAX_SAVE_BYTES)).unwrap_err(), "limit of 256 MiB");
    assert_says(read_setups(sparse("a.json", MAX_SETUPS_BYTES), &rules).unwrap_err(), "limit of 256 MiB");
    #[cfg(feature = "lua")]
    {
        sparse("init.lua", 16 << 20);
        let loaded = Packs::read(&[folder.path("")]).and_then(|packs| packs.compile_table());
        assert_says(loaded.err().unwrap(), "larger than 16 MiB");
    }

    let deck = |text: String| DeckFile::new(Source::new("a.toml", &text)).resolve(&rules).unwrap_err();
    assert_says(deck("#".repeat((1 << 20) + 1)), "limit of 1 MiB");
    assert_says(deck(format!("characters = []\n[cards]\n{}", numbered(1001, "# = 1\n"))), "at most 1000 names");
    assert_says(deck(format!("characters = [{}]", numbered(1001, "#,"))), "at most 1000 names");
}

#[test]
fn chains_of_packs_and_of_re_exports() {
    let folder = Folder::with(&[("101/a.gts", "")]);
    (0..101).for_each(|at| folder.write(&format!("{at}/affray.toml"), format!("extends = ['../{}']", at + 1)));
    assert!(Packs::read(&[folder.path("1")]).is_ok());
    assert_says(Packs::read(&[folder.path("0")]).unwrap_err(), "more than 100 deep");

    for link in ["export { A } from", "export * from"] {
        let chain = |length| {
            let links = (0..length).map(|at| Source::new(format!("{at}.gts"), &format!("{link} './{}';", at + 1)));
            let ends = [
                Source::new("a.gts", "import { A } from './0';"),
                Source::new(format!("{length}.gts"), "export const A = 1;"),
            ];
            Packs::of(links.chain(ends)).compile_arena()
        };
        assert!(chain(100).is_ok());
        assert_says(chain(101).unwrap_err(), "more than 100 re-exports");
    }
}

#[test]
fn code_that_is_too_large() {
    let status = |body: String| format!("define status {{ id 1; {body} }}");
    let busy = "(() => { for (let i = 0; i < 1e6; i++); })()";
    for (content, reason) in [
        (";".repeat(2_000_001), "at most 2000000 tokens"),
        (status(numbered(1001, "variable v#, 0;")), "at most 1000 variables"),
        (status(numbered(1001, "defineSnippet s# {}")), "at most 1000 snippets"),
        (numbered(12, &format!("const A# = {busy};")), "more than 10000000 units of work"),
        (numbered(1200, "const A# = nothing;\n"), "200 more problems are not shown"),
    ] {
        assert_says(refusal(RulesetName::Arena, &content, ""), reason);
    }
}

#[test]
fn too_many_definitions() {
    let content = numbered(65_001, "define status { id # as S#; }");
    for (ruleset, most) in [(RulesetName::Duel, 65_000), (RulesetName::Arena, 65_000), (RulesetName::Table, 50_000)] {
        assert_says(refusal(ruleset, &content, ""), &format!("more than {most} definitions"));
    }
}

#[test]
fn in_a_duel() {
    let skills = numbered(251, "define skill { id #; skillType normal; }");
    let selecting = "define card { id 1 as Wish; :selectAndCreateHandCard([...Many, 1]); }";
    let many = format!("const Many = [{}]; {selecting}", "1,".repeat(10_000));
    for (content, test, reason) in [
        (
            format!("{skills} define character {{ id 999; skills {} 1; }}", numbered(251, "#,")),
            "",
            "at most 250 skills",
        ),
        (format!("define status {{ id 1; {} }}", "on endPhase {}".repeat(10_001)), "", "10000 handlers"),
        (format!("define card {{ id 1; {} }}", "addTarget $.my.active;".repeat(5)), "", "at most 4 targets"),
        (many, "my { hand 'Wish'; } :my.play('Wish');", "at most 10000 definitions"),
    ] {
        assert_says(refusal(RulesetName::Duel, &content, test), reason);
    }
}

#[test]
fn at_a_table() {
    let long = "let text = 'x'; for (let i = 0; i < 15; i++) text += text;";
    for (action, reason) in [
        (":player.draw(1000001);".into(), "within a million of 0"),
        (format!(":damage(1, 1, [{}]);", ":player,".repeat(4097)), "at most 4096 items"),
        (":player.chooseOption([[[[[[[[[1]]]]]]]]]);".into(), "a shallow array"),
        (format!("{long} :player.setMark(text, 1);"), "of 16384 bytes each"),
    ] {
        let content = format!("define skill wild {{ active {{ {action} }} }}");
        assert_says(refusal(RulesetName::Table, &content, "my { skills wild; } :my.use('wild');"), reason);
    }
}

#[test]
fn in_arena_content() {
    let bounds: String =
        (1..8).map(|at| format!("define attribute {{ id {at}; name a{at}; max a{}; }}", at + 1)).collect();
    let giver = format!("define status {{ id 5000; on selfEnter {{ {} }} }}", numbered(1000, ":characterStatus(#);"));
    let echo = "define status { id 5000; on selfEnter { :characterStatus(5000); } }";
    let give = "fighter a; :fighter('a').addStatus(5000);";
    for (content, test, reason) in [
        (numbered(257, "define attribute { id #; name a#; }"), "", "more than 256 attributes"),
        (bounds + "define attribute { id 8; name a8; }", "", "more than 6 attributes"),
        (numbered(1000, "define status { id #; }") + &giver, give, "at most 1000 statuses"),
        (echo.into(), give, "more than 100 deep"),
    ] {
        assert_says(refusal(RulesetName::Arena, &content, test), reason);
    }
}

#[test]
fn in_an_arena() {
    let rules = Arc::new(Packs::of([Source::new("a.gts", "define fighter { id 1; }")]).compile_arena().unwrap());
    let team = DeckFile::new(Source::new("a.toml", &format!("fighters = [{}]", "1,".repeat(6000))));
    assert_says(team.resolve_team(&rules).unwrap_err(), "from 1 to 5,000 fighters");

    let mut arena = Arena::with_rules(&rules, 1);
    let mut entries = (1..).map(|subject| arena.register(&FighterSpec::new(Subject(subject), "crowd")));
    let source = entries.nth(999_999).unwrap().unwrap();
    assert_says(entries.next().unwrap().unwrap_err(), "at most 1,000,000 fighters");

    let (kind, amounts) = (DamageKind::PHYSICAL, Amounts::default());
    let (position, velocity) = (Vec2::ZERO, Vec2::ZERO);
    let dart = Projectile { source, position, velocity, radius: 0.0, lifetime: Nanos::SECOND, kind, amounts };
    let mut launches = std::iter::repeat_with(|| arena.launch(&dart));
    assert!(launches.nth(999_999).unwrap().is_ok());
    assert_says(launches.next().unwrap().unwrap_err(), "at most 1000000 projectiles");
}
