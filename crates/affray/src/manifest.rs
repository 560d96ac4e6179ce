//! `affray.toml`: a pack's ruleset, and the packs that it builds on.

use std::path::{Path, PathBuf};

use affray_core::{Diagnostic, Report, Source, Span};
use toml::de::DeValue;

use crate::toml_reader::{self, TomlReader, span};

pub(crate) const FILE_NAME: &str = "affray.toml";

/// One entry of `extends`.
pub(crate) struct Base {
    /// The path from the extending pack, as it is written.
    pub written: PathBuf,
    /// Its canonical path.
    pub identity: PathBuf,
}

/// The packs that the one in `folder` extends. `loading` holds the canonical paths of those that wait for it.
pub(crate) fn bases(source: &Source, folder: &Path, loading: &[PathBuf]) -> Result<Vec<Base>, Report> {
    let table = toml_reader::parse(source)?;
    let mut reader = TomlReader::default();
    reader.refuse_unknown_keys(&table, &["ruleset", "extends"]);
    if let Some(value) = table.get("ruleset")
        && let Some(name) = reader.expect(value, "a ruleset's name in quotes", DeValue::as_str)
        && name != "duel"
    {
        let unknown = Diagnostic::error(span(value.span()), format!("unknown ruleset `{name}`"));
        reader.problems.push(unknown.help("the only ruleset is `duel`"));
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
    reader.finish(source, bases)
}

fn find_base(folder: &Path, written: &str, span: Span, loading: &[PathBuf]) -> Result<Base, Diagnostic> {
    let identity = folder.join(written).canonicalize().map_err(|cause| {
        Diagnostic::error(span, format!("cannot read `{written}`: {cause}"))
            .help(format!("the path starts from the folder that holds this {FILE_NAME}"))
    })?;
    if loading.contains(&identity) {
        let cycle = Diagnostic::error(span, format!("`{written}` leads back to this pack"));
        return Err(cycle.help("packs cannot extend each other in a cycle"));
    }
    Ok(Base { written: written.into(), identity })
}
