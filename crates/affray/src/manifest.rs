//! `affray.toml`: a pack's ruleset, and the packs that it builds on.

use std::path::{Path, PathBuf};

use affray_core::{Diagnostic, Report, Source, Span};
use toml::de::DeValue;

use crate::RulesetName;
use crate::toml_reader::{self, TomlReader, report, span};

pub(crate) const FILE_NAME: &str = "affray.toml";

/// How long a chain of packs that extend each other may be.
const MAX_DEPTH: usize = 100;

/// One entry of `extends`.
pub(crate) struct Base {
    /// The path from the extending pack, as it is written.
    pub written: PathBuf,
    /// Its canonical path.
    pub identity: PathBuf,
}

/// A manifest's word on which ruleset its pack is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub ruleset: RulesetName,
    pub manifest: Source,
    span: Span,
}

impl Claim {
    /// Refuses any other ruleset. `why` says what makes that one wanted.
    pub fn require(&self, wanted: RulesetName, why: &str) -> Result<(), Report> {
        if self.ruleset == wanted {
            return Ok(());
        }
        let message = format!("this pack is for `{}`, but {why} `{wanted}`", self.ruleset);
        Err(report(&self.manifest, vec![Diagnostic::error(self.span, message)]))
    }
}

/// What a manifest says.
pub(crate) struct Manifest {
    pub claim: Option<Claim>,
    pub bases: Vec<Base>,
}

/// Reads the manifest of the pack in `folder`. `loading` holds the canonical paths of the packs that wait for it.
/// With an `own_game`, it may name no other ruleset.
pub(crate) fn read(
    source: &Source,
    folder: &Path,
    loading: &[PathBuf],
    own_game: Option<&str>,
) -> Result<Manifest, Report> {
    let table = toml_reader::parse(source)?;
    let mut reader = TomlReader::default();
    reader.refuse_unknown_keys(&table, &["ruleset", "extends"]);
    let mut claim = None;
    if let Some(value) = table.get("ruleset")
        && let Some(name) = reader.expect(value, "a ruleset's name in quotes", DeValue::as_str)
        && own_game != Some(name)
    {
        let span = span(value.span());
        claim = RulesetName::find(name).map(|ruleset| Claim { ruleset, manifest: source.clone(), span });
        if let Some(game) = own_game {
            let message = format!("this pack is for `{name}`, but it is being loaded for `{game}`");
            reader.problems.push(Diagnostic::error(span, message));
        } else if claim.is_none() {
            let known = RulesetName::ALL.map(RulesetName::as_str).join("`, `");
            let unknown = Diagnostic::error(span, format!("unknown ruleset `{name}`"));
            reader.problems.push(unknown.help(format!("the rulesets are `{known}`")));
        }
    }

    let mut bases = Vec::new();
    let wanted = r#"a list of folders, such as ["../base"]"#;
    for value in table.get("extends").map_or(&[][..], |value| reader.list(value, wanted)) {
        if let Some(written) = reader.expect(value, "a folder's path in quotes", DeValue::as_str) {
            match find_base(folder, written, span(value.span()), loading) {
                Ok(base) => bases.push(base),
                Err(problem) => reader.problems.push(problem),
            }
        }
    }
    reader.finish(source, Manifest { claim, bases })
}

fn find_base(folder: &Path, written: &str, span: Span, loading: &[PathBuf]) -> Result<Base, Diagnostic> {
    if loading.len() > MAX_DEPTH {
        return Err(Diagnostic::error(span, format!("packs extend each other more than {MAX_DEPTH} deep")));
    }
    // A manifest that was written on Windows must work elsewhere too.
    let path = PathBuf::from(written.replace('\\', "/"));
    let identity = folder.join(&path).canonicalize().map_err(|cause| {
        Diagnostic::error(span, format!("cannot read `{written}`: {cause}"))
            .help(format!("the path starts from the folder that holds this {FILE_NAME}"))
    })?;
    if loading.contains(&identity) {
        let cycle = Diagnostic::error(span, format!("`{written}` leads back to this pack"));
        return Err(cycle.help("packs cannot extend each other in a cycle"));
    }
    Ok(Base { written: path, identity })
}

/// A folder's manifest. Its name counts in any letter case, as it does on Windows and macOS.
pub(crate) fn find(folder: &Path) -> Option<PathBuf> {
    let namesakes = || {
        let entries =
            folder.read_dir().ok()?.flatten().filter(|entry| entry.file_name().eq_ignore_ascii_case(FILE_NAME));
        entries.map(|entry| entry.path()).filter(|path| path.is_file()).min()
    };
    Some(folder.join(FILE_NAME)).filter(|exact| exact.is_file()).or_else(namesakes)
}
