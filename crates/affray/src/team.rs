//! The arena's teams as people type them.

use affray_arena::{Listing, Rules, Skirmish};
use affray_core::{Diagnostic, Report, Source, Span};
use toml::de::DeValue;

use crate::lookup::{Entry, Index, name_or_id};
use crate::toml_reader::{self, TomlReader, span};

/// The ids of the kinds of fighter that a team file lists, or every problem in it.
pub(crate) fn resolve(source: &Source, rules: &Rules) -> Result<Vec<u32>, Report> {
    let table = toml_reader::parse(source)?;
    let mut reader = TomlReader::default();
    reader.refuse_unknown_keys(&table, &["name", "fighters"]);
    if let Some(name) = table.get("name") {
        reader.expect(name, "the team's name in quotes", DeValue::as_str);
    }
    let Some(list) = table.get("fighters") else {
        let missing = Diagnostic::error(Span::default(), "the team names no `fighters`");
        reader.problems.push(missing.help(r#"write `fighters = ["A", "B", "C"]`"#));
        return reader.finish(source, Vec::new());
    };

    let entries = rules.fighter_kinds().map(|Listing { id, name, binding }| Entry { id, name, binding });
    let (kinds, mut team) = (Index { noun: "fighter", entries: entries.collect() }, Vec::new());
    // One more than a team can have is enough to have it refused, and each is looked for among all kinds.
    for item in reader.list(list, r#"a list of fighters, such as ["A", "B", "C"]"#).iter().take(Skirmish::MAX_TEAM + 1)
    {
        if let Some(name) = reader.expect(item, "a fighter's id, or its name in quotes", name_or_id) {
            match kinds.find(&name, span(item.span())) {
                Ok(id) => team.push(id),
                Err(problem) => reader.problems.push(problem),
            }
        }
    }
    if reader.problems.is_empty()
        && let Err(error) = Skirmish::check_team(&team, rules)
    {
        reader.problems.push(Diagnostic::error(span(list.span()), error.message()));
    }
    reader.finish(source, team)
}
