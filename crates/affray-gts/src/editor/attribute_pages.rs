//! The reference's sections on attributes and events. Which attributes a block takes is decided by the provider's code,
//! so they are found by trying: each attribute is written into each block, and the compiler says what it opens.

use std::collections::BTreeMap;

use super::reference::{cell, code_list, link};
use crate::compile::{Opening, Row, openings, rows};
use crate::vocabulary::Type;
use crate::{Provider, Vocabulary};

const NO_VALUE: &str = "";

/// An attribute, written out with sample values inside the attributes around it.
struct Trial {
    /// The text of each, outermost first.
    path: Vec<String>,
    /// How the page names it, and the attribute that it is in.
    name: String,
    parent: String,
    /// Its first value, if that is one of a fixed list, and the noun of the list.
    word: Option<(&'static str, &'static str)>,
    opening: Opening,
}

/// How an attribute is written, with the types of its values.
pub(crate) fn attribute_form(signature: &str) -> String {
    let (name, values) = signature.strip_suffix(')').and_then(|form| form.split_once('(')).unwrap_or((signature, ""));
    format!("{name} {values}").trim_end().into()
}

fn sample(ty: &Type) -> String {
    match &ty.choices()[0] {
        Type::Words(words) if !words.are_numbers => words.members.first().unwrap_or(&"sample").to_string(),
        Type::Text => "sample".into(),
        Type::Boolean => "true".into(),
        Type::Code => ":(1)".into(),
        Type::Function(_) => "(() => 1)".into(),
        _ => "1".into(),
    }
}

/// One trial of an attribute, or one for each word that its first value may be.
fn trials<N: Copy>(vocabulary: &Vocabulary<N>, outer: Option<&Trial>, &(signature, _): &Row) -> Vec<Trial> {
    let signature = vocabulary.parse(signature);
    let required = signature.fixed().iter().filter(|parameter| !parameter.is_optional);
    let values: Vec<_> = required.map(|parameter| sample(&parameter.ty)).collect();
    let mut words: Vec<_> = match &signature.argument(0).choices()[0] {
        Type::Words(words) => words.members.iter().map(|&word| Some((word, words.noun))).collect(),
        _ => Vec::new(),
    };
    words.extend((words.is_empty() || values.is_empty()).then_some(None));
    let name = format!("{}{}", if outer.is_some() { "" } else { "define " }, signature.name);
    let trial = |word: Option<(&'static str, &'static str)>| {
        let first = word.map(|(word, _)| format!("\"{word}\""));
        let values: Vec<_> = first.into_iter().chain(values.iter().skip(word.is_some().into()).cloned()).collect();
        // Quotes keep a name that is also a keyword from starting an action.
        let text = format!("\"{}\" {}", signature.name, values.join(", "));
        let path = outer.into_iter().flat_map(|outer| outer.path.clone()).chain([text]).collect();
        let parent = outer.map(|outer| outer.name.clone()).unwrap_or_default();
        Trial { path, name: name.clone(), parent, word, opening: Opening::default() }
    };
    words.into_iter().map(trial).collect()
}

/// Tries every attribute of every different block, from the outside in.
fn explore<P: Provider + Default>(vocabulary: &Vocabulary<P::Native>) -> Vec<Trial> {
    let mut waiting: Vec<_> = rows(P::KINDS).iter().flat_map(|row| trials(vocabulary, None, row)).collect();
    let (mut done, mut blocks) = (Vec::new(), Vec::new());
    while !waiting.is_empty() {
        let (mut text, mut offsets) = (String::new(), Vec::new());
        for Trial { path, .. } in &waiting {
            text += &format!("define {}", path.join(" { "));
            offsets.push(text.len() - path.last().map_or(0, String::len) + 1);
            text += &(" }".repeat(path.len() - 1) + ";\n");
        }
        let mut openings = openings::<P>(&text);
        for (mut trial, offset) in std::mem::take(&mut waiting).into_iter().zip(offsets) {
            trial.opening = openings.remove(&(offset as u32)).unwrap_or_default();
            let block = (trial.name.clone(), trial.opening.tables.clone());
            if !blocks.contains(&block) {
                blocks.push(block);
                let inner = trial.opening.tables.iter().flatten().filter(|(signature, _)| !signature.starts_with('~'));
                waiting.extend(inner.flat_map(|row| trials(vocabulary, Some(&trial), row)));
            }
            done.push(trial);
        }
    }
    done
}

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// Says which of all cases something holds in, by the shorter of the two lists.
fn restriction(preposition: &str, holding: Vec<&str>, mut others: Vec<&str>) -> Option<String> {
    others.retain(|case| !holding.contains(case));
    let is_exception = holding.contains(&NO_VALUE) || others.len() < holding.len() && !others.contains(&NO_VALUE);
    match others.len() {
        0 => None,
        _ if is_exception => Some(format!("not {preposition} {}", code_list(others))),
        _ => Some(format!("only {preposition} {}", code_list(holding))),
    }
}

/// The attributes whose blocks take a table: a heading that names them, and the conditions under which they do.
fn places(all: &[Trial], table: &[Row]) -> (String, String) {
    let takes = |trial: &&Trial| trial.opening.tables.iter().any(|other| other == table);
    let names = distinct(all.iter().filter(takes).map(|trial| &*trial.name));
    let mut conditions: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for &name in &names {
        let named = || all.iter().filter(|trial| trial.name == name);
        let first_word = |trial: &Trial| trial.word.map_or(NO_VALUE, |(word, _)| word);
        let (taking, all_words) = (named().filter(takes).map(first_word), named().map(first_word));
        let parents = [named().filter(takes).collect(), named().collect::<Vec<_>>()];
        let [taking_parents, all_parents] = parents.map(|trials| distinct(trials.iter().map(|trial| &*trial.parent)));
        let inside = restriction("inside", taking_parents, all_parents);
        let parts: Vec<_> =
            inside.into_iter().chain(restriction("with", distinct(taking), distinct(all_words))).collect();
        if !parts.is_empty() {
            conditions.entry(parts.join("; ")).or_default().push(name);
        }
    }
    let note = |(condition, names): (String, Vec<&str>)| format!("In {}, {condition}.\n", code_list(names));
    (code_list(names), conditions.into_iter().map(note).collect())
}

fn table_of(heading: &str, rows: &[Row]) -> String {
    let line = |&(signature, doc): &Row| match signature.starts_with('~') {
        true => format!("| Statements | {} |\n", cell(doc)),
        false => format!("| `{}` | {} |\n", cell(&attribute_form(signature)), cell(doc)),
    };
    format!("| {heading} | Meaning |\n|---|---|\n{}\n", rows.iter().map(line).collect::<String>())
}

pub(super) fn sections<P: Provider + Default>(vocabulary: &Vocabulary<P::Native>) -> String {
    let all = explore::<P>(vocabulary);
    let mut page = format!("## Definitions\n\n{}## Attributes\n\n", table_of("`define`", &rows(P::KINDS)));
    let tables = distinct(all.iter().flat_map(|trial| &trial.opening.tables));
    let placed: Vec<_> = tables.into_iter().map(|table| (places(&all, table), table)).collect();
    for heading in distinct(placed.iter().map(|((heading, _), _)| heading)) {
        page += &format!("### In {heading}\n\n");
        let mut places = distinct(placed.iter().map(|(place, _)| place).filter(|(other, _)| other == heading));
        places.sort_by_key(|(_, notes)| notes.len());
        for place @ (_, notes) in places {
            let rows = placed.iter().filter(|(other, _)| other == place).flat_map(|(_, table)| table.iter().copied());
            page += &format!(
                "{notes}{}{}",
                if notes.is_empty() { "" } else { "\n" },
                table_of("Attribute", &distinct(rows))
            );
        }
    }
    page + &events(vocabulary, &all)
}

fn events<N: Copy>(vocabulary: &Vocabulary<N>, all: &[Trial]) -> String {
    let event_of = |trial: &Trial| trial.word.filter(|&(_, noun)| noun == "event").map(|(word, _)| word);
    let (mut page, mut listed) = (String::new(), Vec::new());
    for name in distinct(all.iter().filter(|trial| event_of(trial).is_some()).map(|trial| &*trial.name)) {
        let mut lines = String::new();
        for trial in all.iter().filter(|trial| trial.name == name) {
            let Some(event) = event_of(trial).filter(|event| !listed.contains(event)) else { continue };
            listed.push(event);
            let class = trial.opening.event.as_ref().map(|ty| link(vocabulary, ty)).unwrap_or_default();
            let doc = vocabulary.explanations.get(&("event", event)).copied().unwrap_or_default();
            lines += &format!("| `{event}` | {class} | {} |\n", cell(doc));
        }
        if !lines.is_empty() {
            page += &format!("| `{name}` | `:e` | When |\n|---|---|---|\n{lines}\n");
        }
    }
    if page.is_empty() { page } else { format!("## Events\n\n{page}") }
}
