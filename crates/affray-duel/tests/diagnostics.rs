//! What `check` says about duel content.

use std::path::Path;

use affray_core::{Report, Source, SplitMix};
use affray_duel::{Duel, Pack};
use insta::assert_snapshot;

fn report(text: &str) -> Report {
    let pack = Pack { sources: vec![Source::new("pack.gts", text)] };
    Duel::compile(&[pack]).expect_err("the file has problems")
}

/// One line for each problem: its line, the text at fault, the message and the help.
fn problems(text: &str) -> String {
    let report = report(text);
    let lines = report.diagnostics.iter().map(|problem| {
        let place = &text[problem.span.start as usize..problem.span.end as usize];
        let help = problem.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        format!("{}: «{place}» {}{help}\n", report.locate(problem.span).line, problem.message)
    });
    lines.collect()
}

#[test]
fn one_run_reports_each_misspelling_once() {
    let report = report(
        r#"define status {
  id 10 as Kindling;
  duraton 2;
  tags barier;
  variable sparks, 0;
  on endPhaze {
    :addVariable("spraks", :getVariable("duration"));
  }
  on increaseSkillDamage {
    when :( :variables.sparsk > 0 && :query($.my.status.tag("sheild")) );
    :e.increaseDamge(1);
    :characterStatus(Kindlin);
  }
}"#,
    );
    let is_suggestion = |help: &String| help.starts_with("did you mean");
    assert_eq!(report.diagnostics.len(), 8, "{report}");
    assert!(report.diagnostics.iter().all(|problem| problem.help.as_ref().is_some_and(is_suggestion)), "{report}");
    assert_snapshot!(report);
}

#[test]
fn older_forms_are_answered_with_the_form_to_use() {
    assert_snapshot!(problems(
        r#"import { card } from "@gi-tcg/core/builder";
        const Chained = card(9).done();
        define summon {
          id 10;
          hintForeground 1;
          onHpChange { :dispose(); }
          onDispose { :dispose(); }
          defineSnippet tidy, :{ :dispose(); }
          on enter { :heal(1, "my active"); }
          on dispose { :$("opp active"); :$$(`my summons`); }
          on disposeCard { :gainEnergy(1, $.macros.myEnergyNotFull); }
          on endPhase { :addVariableWithMax("usage", 1, 2); }
        }"#
    ));
}

#[test]
fn definitions_that_cannot_be_played() {
    assert_snapshot!(problems(
        r#"define status { duration 1 }
        define status { id 10; id 11 }
        define skill { id 12 }
        define status { id 13; variable heat, 0; variable heat, 1 }
        define status { id 14; variable heat, 0 { range [3, 1] } }
        define status { id 15; variable heat, 0 { range 2; append 3 } }
        define status { id 16; on endPhase { usage 1; usage 2 } }
        define status { id 17; on endPhase { usage perRound } }
        define skill { id 18; skillType passive { on endPhase { usage 1 } } }
        define status { id 19; on staged {} on battleBegin {} }
        define card { id 20; support { on selfEnter {} } }
        define card { id 21; artifact {} support {} }
        define card { id 22; on endPhase { usage 1 } }
        define status { id 23; defineSnippet a {} defineSnippet a {} on endPhase { :callSnippet.b() } }
        define status { id 24 as Ember; until "v1.0.0"; on endPhase { :summon(Ember); :getVariable("heat") } }
        define status { id 25; on endPhase { :e.increaseDamage(1); :self.definition.type === "sumon" } }"#
    ));
}

fn read_folder(folder: &Path, sources: &mut Vec<Source>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            read_folder(&path, sources);
        } else if path.extension().is_some_and(|extension| extension == "gts") {
            sources
                .push(Source::new(path.to_string_lossy().replace('\\', "/"), &std::fs::read_to_string(&path).unwrap()));
        }
    }
}

/// Deletes, replaces or inserts a few words and marks, as a slip of the hand would.
fn mutate(text: &str, random: &mut SplitMix) -> String {
    const STRAYS: &str =
        ": :e ; , . ?. ... ( ) { } [ ] < > ! = => ? ' ` ${ / /* 冰 as define on usage -1 1e99 NaN null {} []";
    let strays: Vec<_> = STRAYS.split(' ').collect();
    let mut pieces = Vec::new();
    for run in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let (word, mark) = run.split_at(run.floor_char_boundary(run.len() - 1));
        pieces.extend([word, mark].into_iter().filter(|piece| !piece.is_empty()));
    }
    for _ in 0..=random.below(3) {
        let (at, other, stray) = (random.below(pieces.len()), random.below(pieces.len()), random.below(strays.len()));
        match random.below(4) {
            0 => pieces[at] = "",
            1 => pieces[at] = pieces[other],
            2 => pieces[at] = strays[stray],
            _ => pieces.insert(at, strays[stray]),
        }
    }
    pieces.concat()
}

/// `AFFRAY_MUTATIONS` sets the number of cases, for a longer run.
#[test]
fn slips_in_the_starter_pack_are_reported_in_place() {
    let mut sources = Vec::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packs/duel"), &mut sources);
    sources.sort_by(|left, right| left.path.cmp(&right.path));
    let cases = std::env::var("AFFRAY_MUTATIONS").map_or(200, |cases| cases.parse().unwrap());
    let mut refused = 0;
    for seed in 0..cases {
        let (mut random, mut sources) = (SplitMix::stream(seed, 0), sources.clone());
        let file = random.below(sources.len());
        sources[file].text = mutate(&sources[file].text, &mut random).into();
        let Err(report) = Duel::compile(&[Pack { sources }]) else { continue };
        refused += 1;
        for problem in &report.diagnostics {
            let length = report.sources[problem.span.file as usize].text.len();
            assert!(problem.span.end as usize <= length && !problem.message.is_empty(), "seed {seed}: {report}");
        }
        assert!(report.to_string().contains(".gts:"), "seed {seed}: {report}");
    }
    assert!(refused > cases / 3, "only {refused} of {cases} slips were noticed");
}
