//! Completion, hover and go to definition.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use affray::gts::{Inspection, Intent, Item, ItemKind, Pack};
use affray::scenario::Suite;
use affray::{Packs, RulesetName, Source};
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionTextEdit, Documentation, Hover, HoverContents,
    Location, MarkupContent, MarkupKind, TextDocumentPositionParams, TextEdit,
};

use crate::document::Document;
use crate::reference::dialect;
use crate::uri;
use crate::workspace::Workspace;

/// A place in an open document, and what the compiler knows about it.
struct Answer<'w> {
    document: &'w Document,
    /// The document's path, as imports see it.
    path: String,
    packs: Vec<Pack>,
    inspection: Inspection,
}

fn ask<'w>(workspace: &'w Workspace, place: &TextDocumentPositionParams, intent: Intent) -> Option<Answer<'w>> {
    let file = uri::to_path(&place.text_document.uri)?;
    let document = &workspace.open.get(&file)?.document;
    let (own, ruleset) = workspace.load(&workspace.pack_of(&file)).ok()?;
    let starter = (ruleset == RulesetName::Table).then(|| Packs::starter_of(ruleset));
    let mut packs: Vec<Pack> = starter.iter().chain([&own]).flat_map(Packs::code).collect();
    let is_asked = |source: &&Source| {
        let path = Path::new(&source.path);
        path.file_name() == file.file_name() && path.is_absolute() && uri::resolved(path) == file
    };
    let mut dialect = dialect(ruleset);
    if own.test_files().iter().any(|test| is_asked(&test)) {
        packs.push(Pack { sources: own.test_files().to_vec() });
        dialect = Suite::dialect(ruleset).about(dialect);
    }
    let path = packs.iter().flat_map(|pack| &pack.sources).find(is_asked)?.path.clone();
    let inspection = dialect.inspect(&packs, &path, document.offset(place.position), intent);
    Some(Answer { document, path, packs, inspection })
}

pub fn complete(workspace: &Workspace, place: &TextDocumentPositionParams) -> Option<CompletionList> {
    let Answer { document, path, inspection: Inspection { word, items }, .. } =
        ask(workspace, place, Intent::Complete)?;
    let range = document.range(word.clone());
    let mut seen = HashSet::new();
    let is_reachable = |item: &&Item| item.import_from.as_ref().is_none_or(|file| Path::new(file).is_absolute());
    let offered = items.iter().filter(is_reachable).filter(|item| seen.insert((&item.label, &item.import_from)));
    let convert = |item: &Item| {
        let import = item.import_from.as_ref().map(|file| specifier(&path, file));
        let notes = notes(item);
        CompletionItem {
            label: item.label.clone(),
            kind: Some(completion_kind(item.kind)),
            detail: Some(
                item.signature.clone() + &import.as_ref().map(|file| format!(" from {file}")).unwrap_or_default(),
            ),
            documentation: (!notes.is_empty()).then(|| Documentation::MarkupContent(markdown(notes))),
            sort_text: Some(format!("{}{}{}", u8::from(!item.fits), u8::from(import.is_some()), item.label)),
            filter_text: Some(item.label.trim_matches('"').into()),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, item.label.clone()))),
            additional_text_edits: import.map(|file| vec![import_edit(document, &item.label, &file)]),
            ..CompletionItem::default()
        }
    };
    // The first letter brings in more of the other files' names.
    Some(CompletionList { is_incomplete: word.is_empty(), items: offered.map(convert).collect() })
}

pub fn hover(workspace: &Workspace, place: &TextDocumentPositionParams) -> Option<Hover> {
    let Answer { document, inspection: Inspection { word, items }, .. } = ask(workspace, place, Intent::Explain)?;
    let mut parts: Vec<String> = Vec::new();
    for item in &items {
        let part = format!("```typescript\n{}\n```\n{}", item.signature, notes(item)).trim_end().to_owned();
        parts.extend((!parts.contains(&part)).then_some(part));
    }
    let contents = HoverContents::Markup(markdown(parts.join("\n\n")));
    (!items.is_empty()).then(|| Hover { contents, range: Some(document.range(word)) })
}

pub fn definition(workspace: &Workspace, place: &TextDocumentPositionParams) -> Option<Location> {
    let Answer { packs, inspection, .. } = ask(workspace, place, Intent::Explain)?;
    let (path, bytes) = inspection.items.into_iter().next()?.origin?;
    let source = packs.iter().flat_map(|pack| &pack.sources).find(|source| source.path == path)?;
    workspace.with_file(source, |uri, document| Location::new(uri, document.range(bytes)))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// What the vocabulary says about a word, or what its author does.
fn notes(Item { doc, caption: [name, text], .. }: &Item) -> String {
    let own = [name.as_deref().map(|name| format!("**{}**", escaped(name))), text.as_deref().map(escaped)];
    own.into_iter().flatten().chain((!doc.is_empty()).then(|| doc.clone())).collect::<Vec<_>>().join("\n\n")
}

/// An author's text stays text: it brings no link, picture or HTML into the editor.
fn escaped(text: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>#|~&".contains(c) { format!("\\{c}") } else { c.into() };
    let line = |line| affray::printable(line).chars().map(escape).collect::<String>();
    text.lines().map(line).collect::<Vec<_>>().join("  \n")
}

fn completion_kind(kind: ItemKind) -> CompletionItemKind {
    match kind {
        ItemKind::Attribute => CompletionItemKind::KEYWORD,
        ItemKind::Method => CompletionItemKind::METHOD,
        ItemKind::Property => CompletionItemKind::PROPERTY,
        ItemKind::Namespace => CompletionItemKind::ENUM,
        ItemKind::EnumMember => CompletionItemKind::ENUM_MEMBER,
        ItemKind::Event => CompletionItemKind::EVENT,
        ItemKind::Word => CompletionItemKind::VALUE,
        ItemKind::Local => CompletionItemKind::VARIABLE,
        ItemKind::Constant => CompletionItemKind::CONSTANT,
        ItemKind::Definition => CompletionItemKind::CLASS,
        ItemKind::File => CompletionItemKind::FILE,
    }
}

/// The relative path by which one file imports another.
fn specifier(importer: &str, file: &str) -> String {
    let folder = Path::new(importer).parent().unwrap_or(Path::new(""));
    let (ups, shared) =
        folder.ancestors().enumerate().find(|(_, up)| Path::new(file).starts_with(up)).unwrap_or((0, folder));
    let down: PathBuf = Path::new(file).strip_prefix(shared).unwrap_or(Path::new(file)).into();
    let up = if ups == 0 { "./".into() } else { "../".repeat(ups) };
    up + &down.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Adds an import before the document's first, or else at its top.
fn import_edit(document: &Document, name: &str, specifier: &str) -> TextEdit {
    let text = document.text();
    let offset = text.find("\nimport ").filter(|_| !text.starts_with("import ")).map_or(0, |newline| newline + 1);
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let line = format!("import {{ {name} }} from {};{ending}", serde_json::Value::from(specifier));
    TextEdit::new(document.range(offset..offset), line)
}
