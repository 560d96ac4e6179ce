//! The vocabulary, read from the source that declares it, so that a new word is tried without being listed here.

const SOURCES: [&str; 11] = [
    include_str!("../../src/words/context_cards.rs"),
    include_str!("../../src/words/context_entities.rs"),
    include_str!("../../src/words/context_world.rs"),
    include_str!("../../src/words/entity.rs"),
    include_str!("../../src/words/event/action.rs"),
    include_str!("../../src/words/event/damage.rs"),
    include_str!("../../src/words/event/entity.rs"),
    include_str!("../../src/words/event/mod.rs"),
    include_str!("../../src/words/globals.rs"),
    include_str!("../../src/words/query.rs"),
    include_str!("../../src/words/table.rs"),
];

pub struct Word {
    pub class: &'static str,
    pub name: &'static str,
    /// Each parameter as `name: type`, or `None` for a property.
    pub parameters: Option<Vec<&'static str>>,
}

pub fn all() -> Vec<Word> {
    let (mut words, mut class) = (Vec::new(), "");
    for line in SOURCES.iter().flat_map(|source| source.lines()).map(str::trim) {
        let Some(quoted) = line.split('"').nth(1) else { continue };
        if line.starts_with('"') && line.contains("\" =>") && quoted.contains([':', '(']) {
            let (name, rest) = quoted.split_at(quoted.find([':', '(']).unwrap());
            words.push(Word { class, name, parameters: rest.strip_prefix('(').map(parameters) });
        } else if line.contains("members(\"") || line.starts_with("for class in") || line == format!("\"{quoted}\",") {
            class = quoted;
        }
    }
    words.retain(|word| !word.name.starts_with('['));
    assert!(words.len() > 400, "only {} words were found", words.len());
    words
}

/// Splits what follows the opening parenthesis.
fn parameters(text: &str) -> Vec<&str> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0, 0);
    for (index, letter) in text.char_indices() {
        match letter {
            '(' | '{' => depth += 1,
            ',' | ')' if depth == 0 => {
                found.extend(Some(text[start..index].trim()).filter(|each| !each.is_empty()));
                start = index + 1;
                if letter == ')' {
                    break;
                }
            }
            ')' | '}' => depth -= 1,
            _ => {}
        }
    }
    found
}

/// The events that handlers can name, with the name of the constant for the class of each one's `:e`.
pub fn events() -> Vec<(&'static str, &'static str)> {
    let rows = include_str!("../../src/content/events.rs").lines().filter_map(|line| {
        let (name, rest) = line.trim().strip_prefix("(\"")?.split_once("\", c::")?;
        Some((name, rest.split(',').next()?))
    });
    rows.collect()
}
