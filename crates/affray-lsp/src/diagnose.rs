//! A pack's problems, which are those that `affray check` reports.

use std::collections::BTreeMap;
use std::path::Path;

use affray::duel::Duel;
use affray::scenario::Suite;
use affray::{
    LoadError, Location, Packs, Playable, Report, RulesetName, Severity, Span, TableContent, TwoSided, arena,
};
use lsp_types::{Diagnostic, DiagnosticSeverity, Range, Uri};

use crate::workspace::Workspace;

/// An editor shows no more than this for a file, and slows down with them.
const MOST_IN_A_FILE: usize = 1000;

/// Problems by the text of their file's URI.
pub type Problems = BTreeMap<String, Vec<Diagnostic>>;

struct Collector<'w> {
    workspace: &'w Workspace,
    /// The document that shows the problems which have no place in a file.
    fallback: &'w Uri,
    problems: Problems,
}

pub fn diagnose(workspace: &Workspace, pack: &Path, fallback: &Uri) -> Problems {
    let mut collector = Collector { workspace, fallback, problems: Problems::new() };
    let checked = workspace.load(pack).and_then(|(packs, ruleset)| collector.check(&packs, ruleset));
    match checked {
        Ok(()) => {}
        Err(LoadError::Invalid(report)) => collector.add_report(&report),
        Err(LoadError::Table { location, message }) => collector.add_located(location, message),
        Err(other) => collector.add_located(None, other.to_string()),
    }
    collector.problems
}

fn diagnostic(range: Range, severity: Severity, message: String) -> Diagnostic {
    let severity = match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
    };
    Diagnostic { range, severity: Some(severity), source: Some("affray".into()), message, ..Diagnostic::default() }
}

impl Collector<'_> {
    fn check(&mut self, packs: &Packs, ruleset: RulesetName) -> Result<(), LoadError> {
        match ruleset {
            RulesetName::Duel => self.check_sides::<Duel>(packs)?,
            RulesetName::Arena => self.check_sides::<arena::Rules>(packs)?,
            RulesetName::Table => self.check_table(packs)?,
        }
        if packs.test_files().is_empty() { Ok(()) } else { Suite::compile(packs, ruleset).map(drop) }
    }

    fn check_sides<R: TwoSided>(&mut self, packs: &Packs) -> Result<(), LoadError> {
        let rules = R::from_packs(packs)?;
        self.add_report(rules.warnings());
        R::side_files(packs)
            .iter()
            .filter_map(|file| rules.side(file).err())
            .for_each(|report| self.add_report(&report));
        Ok(())
    }

    fn check_table(&mut self, packs: &Packs) -> Result<(), LoadError> {
        let content = TableContent::from_packs(packs)?;
        self.add_report(content.warnings());
        for member in content.packages().map(|packages| packages.unknown_members()).unwrap_or_default() {
            self.add_located(member.location, member.message);
        }
        Ok(())
    }

    fn add(&mut self, uri: &Uri, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.problems.entry(uri.as_str().into()).or_default().extend(diagnostics.into_iter().take(MOST_IN_A_FILE));
    }

    fn add_report(&mut self, report: &Report) {
        let text = |problem: &affray::Diagnostic| match &problem.help {
            Some(help) => format!("{}\nhelp: {help}", problem.message),
            None => problem.message.clone(),
        };
        for problems in report.diagnostics.chunk_by(|left, right| left.span.file == right.span.file) {
            let source = &report.sources[problems[0].span.file as usize];
            let placed = self.workspace.with_file(source, |uri, document| {
                let range = |Span { start, end, .. }| document.range(start as usize..end as usize);
                self.add(&uri, problems.iter().map(|each| diagnostic(range(each.span), each.severity, text(each))));
            });
            if placed.is_none() {
                let message = |each: &affray::Diagnostic| format!("{}: {}", report.locate(each.span), text(each));
                let unplaced = problems.iter().map(|each| diagnostic(Range::default(), each.severity, message(each)));
                self.add(self.fallback, unplaced);
            }
        }
    }

    /// Lua's problems have a line at most.
    fn add_located(&mut self, location: Option<Location>, message: String) {
        let place = location.as_ref().and_then(|Location { path, line, .. }| {
            let uri = self.workspace.with_file(&affray::Source::new(path, ""), |uri, _| uri)?;
            let start = |line: usize| lsp_types::Position::new(line as u32, 0);
            Some((uri, Range::new(start(line.saturating_sub(1)), start(*line))))
        });
        match place {
            Some((uri, range)) => self.add(&uri, [diagnostic(range, Severity::Error, message)]),
            None => {
                let message = location.map(|place| format!("{place}: ")).unwrap_or_default() + &message;
                self.add(self.fallback, [diagnostic(Range::default(), Severity::Error, message)]);
            }
        }
    }
}
