//! The tags and the text of a `/** */` comment.

fn lines(comment: &str) -> impl Iterator<Item = &str> {
    let inside = comment.trim_start_matches('/').trim_end_matches("*/");
    inside.lines().map(|line| line.trim().trim_start_matches('*').trim())
}

fn up_to_a_tag<'a>(first: &str, rest: impl Iterator<Item = &'a str>) -> Option<String> {
    let text = rest.take_while(|line| !line.starts_with('@')).fold(first.to_owned(), |all, line| all + "\n" + line);
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// The text after a tag such as `@name`, unless that is empty.
pub(crate) fn tagged(comment: &str, tag: &str) -> Option<String> {
    let mut lines = lines(comment);
    let first = lines.find_map(|line| line.strip_prefix(tag).filter(|rest| !rest.starts_with(char::is_alphabetic)))?;
    up_to_a_tag(first, lines)
}

/// The `@description`, or else the text before the first tag.
pub(crate) fn description(comment: &str) -> Option<String> {
    tagged(comment, "@description").or_else(|| up_to_a_tag("", lines(comment)))
}
