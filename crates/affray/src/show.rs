//! Content's names and texts, for people to read. They are an author's words, so escape them wherever they are shown.

use affray_duel::Duel;
use affray_gts::Caption;
use affray_table::Table;
use affray_table::view::{Datum, Face, Marks};
use serde::Serialize;

/// A name, and a rules text without markup, which may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Words {
    /// What it is called.
    pub name: String,
    /// What it does.
    pub text: String,
}

impl Words {
    /// Those of a caption, or without one just a name.
    pub fn of(caption: Option<&Caption>, otherwise: impl ToString) -> Self {
        match caption {
            Some(Caption { name, text, .. }) => Self { name: name.clone(), text: without_markup(text) },
            None => Self { name: otherwise.to_string(), text: String::new() },
        }
    }
}

/// A die's face or a phase, as the protocol writes it.
pub fn word(value: impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|word| word.as_str().map(String::from)).unwrap_or_default()
}

/// A duel's skill, which may share its id with something else.
pub fn duel_skill(rules: &Duel, id: u32) -> Words {
    let glossary = rules.glossary();
    Words::of(glossary.by_kind_and_id("skill", id).or(glossary.by_id(id)), id)
}

/// The skill or the card of a table that has a key, such as a question's reason.
pub fn table_source(rules: &Table, key: &str) -> Words {
    let glossary = &rules.catalog().glossary;
    let card = |key| glossary.by_key("card", key);
    Words::of(card(key).or(key.strip_suffix("_skill").and_then(card)).or(glossary.by_key("skill", key)), key)
}

/// A card's name, suit and number. Suits are words, because terminals disagree on how wide their signs are.
pub fn table_face(rules: &Table, Face { key, name, suit, number }: &Face) -> Words {
    let words = Words::of(rules.catalog().glossary.by_key("card", key), name);
    if *number == 0 { words } else { Words { name: format!("{} ({suit} {number})", words.name), ..words } }
}

/// Each mark, named with its value.
pub fn table_marks(rules: &Table, marks: &Marks) -> Vec<Words> {
    let mark = |(key, value): (&String, _)| {
        let Words { name, text } = table_source(rules, key.trim_start_matches(['@', '$', '&']));
        Words { name: format!("{name} {}", table_datum(rules, value)).trim_end().into(), text }
    };
    marks.iter().map(mark).collect()
}

/// A value of content's.
pub fn table_datum(rules: &Table, value: &Datum) -> String {
    match value {
        Datum::Hidden => String::new(),
        Datum::Boolean(flag) => flag.to_string(),
        Datum::Whole(number) => number.to_string(),
        Datum::Number(number) => number.to_string(),
        Datum::Text(text) => table_source(rules, text).name,
        Datum::Player { seat } => seat.to_string(),
        Datum::Card(card) => table_face(rules, card).name,
        Datum::Skill(skill) => skill.name.clone(),
        Datum::List(items) => items.iter().map(|item| table_datum(rules, item)).collect::<Vec<_>>().join(" "),
        Datum::Map(entries) => {
            let entries = entries.iter().map(|(key, item)| format!("{key}={}", table_datum(rules, item)));
            entries.collect::<Vec<_>>().join(" ")
        }
    }
}

/// FreeKill's texts are written for a window that draws a few HTML tags.
fn without_markup(text: &str) -> String {
    let mut parts = text.split('<');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let tag = part.split_once('>').map(|(tag, rest)| (tag.trim_matches('/').split(' ').next(), rest));
        match tag {
            Some((Some("br"), rest)) => plain.extend(["\n", rest]),
            Some((Some("a" | "b" | "font" | "i" | "s" | "span" | "strong" | "u"), rest)) => plain.push_str(rest),
            _ => plain.extend(["<", part]),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_goes_and_comparisons_stay() {
        let text = "<b>锁定技</b>，<font color='red'>摸牌</font><br/>if hp < 2 and x > 1<br />";
        assert_eq!(without_markup(text), "锁定技，摸牌\nif hp < 2 and x > 1\n");
    }
}
