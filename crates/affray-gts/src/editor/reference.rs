//! A provider's vocabulary as a Markdown page.

use std::collections::BTreeMap;

use super::attribute_pages;
use crate::entity::OWN_VARIABLE;
use crate::vocabulary::{Class, Member, Type};
use crate::{ClassId, Native, Provider, Vocabulary};

/// Text for a table's cell, in which a bar would start the next.
pub(super) fn cell(text: &str) -> String {
    text.trim().replace('|', "\\|")
}

pub(super) fn code_list<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    words.into_iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ")
}

/// A type's name, which leads to its members if it has any.
pub(super) fn link<N: Copy>(vocabulary: &Vocabulary<N>, ty: &Type) -> String {
    let name = vocabulary.spell(ty);
    let has_section = ty.class().is_some_and(|id| has_section(&vocabulary.classes[&id]));
    if has_section { format!("[`{name}`](#{})", name.to_lowercase()) } else { format!("`{name}`") }
}

fn has_section<N>(class: &Class<N>) -> bool {
    !class.members.is_empty() || class.parent.is_some()
}

pub(super) fn page<P: Provider + Default>() -> String {
    let vocabulary = P::vocabulary();
    let mut classes: Vec<_> = vocabulary.classes.iter().filter(|(_, class)| has_section(class)).collect();
    classes.sort_by_key(|(_, class)| class.name);
    classes.retain(|(id, _)| ![vocabulary.context, vocabulary.global].contains(id));
    let (enumerations, others): (Vec<_>, Vec<_>) =
        classes.into_iter().partition(|(_, class)| class.is_singleton && rows(class, "").is_empty());
    let (library, own): (Vec<_>, Vec<_>) = others.into_iter().partition(|(_, class)| class.is_library);

    let mut page = attribute_pages::sections::<P>(&vocabulary);
    page += &format!("## Shortcuts\n\n{}", members(&vocabulary.classes[&vocabulary.context], ":"));
    page += &format!("## Free names\n\n{}", members(&vocabulary.classes[&vocabulary.global], ""));
    page += "## Enumerations\n\n| Name | Members |\n|---|---|\n";
    enumerations.into_iter().for_each(|(_, class)| page += &format!("| `{}` | {} |\n", class.name, constants(class)));
    page += &format!("\n## Types\n\n{}", types(&vocabulary));
    page += &format!("## Members\n\n{}", sections(&vocabulary, &own));
    page += &format!("## Library\n\n{}", sections(&vocabulary, &library));
    page.trim_end().to_owned() + "\n"
}

fn sections<N: Copy>(vocabulary: &Vocabulary<N>, classes: &[(&ClassId, &Class<N>)]) -> String {
    let section = |(_, class): &(_, &Class<N>)| {
        let parent = class.parent.filter(|parent| has_section(&vocabulary.classes[parent]));
        let parent = parent.map(|id| format!("It has the members of {}.\n\n", link(vocabulary, &Type::Class(id))));
        format!("### {}\n\n{}{}", class.name, parent.unwrap_or_default(), members(class, ""))
    };
    classes.iter().map(section).collect()
}

fn members<N>(class: &Class<N>, prefix: &str) -> String {
    let rows = rows(class, prefix);
    if rows.is_empty() { rows } else { format!("| Word | Meaning |\n|---|---|\n{rows}\n") }
}

/// Constants have no line of their own, and a name such as `hands.length` is only a faster way to another member.
fn rows<N>(class: &Class<N>, prefix: &str) -> String {
    let mut members: Vec<_> = class.members.iter().filter(|(name, _)| !name.contains('.')).collect();
    members.sort_by_key(|(name, _)| *name);
    let signatures = members.into_iter().flat_map(|(_, overloads)| overloads).map(|member| &member.signature);
    let documented = signatures.filter(|signature| !signature.doc.is_empty());
    documented.map(|each| format!("| `{prefix}{}` | {} |\n", cell(each.text), cell(each.doc))).collect()
}

fn constants<N>(class: &Class<N>) -> String {
    let number = |Member { signature, native }: &Member<N>| match native {
        Native::Const(value) => Some((value.as_number()? as i64, signature.name)),
        _ => None,
    };
    let mut constants: Vec<_> = class.members.values().flatten().filter_map(number).collect();
    constants.sort_unstable();
    constants.iter().map(|(number, name)| format!("`{name}` {number}")).collect::<Vec<_>>().join(", ")
}

fn types<N: Copy>(vocabulary: &Vocabulary<N>) -> String {
    let mut lines = BTreeMap::new();
    for (name, ty) in &vocabulary.types {
        let meaning = match (vocabulary.aliases.get(name), ty) {
            (Some(written), _) => format!("`{}`", cell(written)),
            (_, Type::Code) => "`:( expression )` or `:{ statements }`".into(),
            (_, Type::Words(words)) if words.are_numbers => format!("The id of any {}", words.noun),
            (_, Type::Words(words)) if words.noun == OWN_VARIABLE => "A variable of the definition at hand".into(),
            (_, Type::Words(words)) if words.noun == "event" => "One of the [events](#events)".into(),
            (_, Type::Words(words)) if words.members.is_empty() => {
                let known = vocabulary.predeclared.iter().filter(|(noun, _)| *noun == words.noun);
                let known = code_list(known.map(|&(_, word)| word));
                format!(
                    "Any {} that content declares{}{known}",
                    words.noun,
                    if known.is_empty() { "" } else { ", or " }
                )
            }
            (_, Type::Words(words)) => code_list(words.members.iter().copied()),
            _ => continue,
        };
        lines.insert(name, format!("| `{name}` | {meaning} |\n"));
    }
    format!("| Type | Is |\n|---|---|\n{}\n", lines.into_values().collect::<String>())
}
