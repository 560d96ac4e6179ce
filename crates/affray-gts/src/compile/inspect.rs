//! Turns a survey into the words that may stand at the cursor. What a word means is that list, cut down to the word.

use affray_core::Span;

use super::module::Known;
use super::scope::Local;
use super::survey::{Declaration, Row, Site, Surroundings, Survey};
use super::{Compiler, Provider, compile_files, sorted_files};
use crate::editor::Findings;
use crate::entity::{OWN_VARIABLE, VARIABLE};
use crate::syntax::{Node, Word, WordKind, comment, range, word_at};
use crate::vocabulary::{Bindings, Signature, Type, Words};
use crate::{ClassId, Inspection, Intent, Item, ItemKind, Native, Pack, Value};

const TOP_LEVEL_WORDS: [(&str, &str); 5] = [
    ("define", "Defines a piece of content."),
    ("import", "Brings in names that another file exports."),
    ("export", "Lets other files import a name."),
    ("const", "A constant, which the compiler evaluates once."),
    ("function", "A function, which has no context."),
];

pub(crate) fn inspect<P: Provider + Default>(packs: &[Pack], path: &str, offset: u32, intent: Intent) -> Findings {
    let files = sorted_files(packs);
    let mut findings = Findings::default();
    let Some(file) = files.iter().rposition(|(_, source)| source.path == path) else { return findings };
    let Some(word) = word_at(&files[file].1.text, offset) else { return findings };
    compile_files(&mut P::default(), &files, Some(Some((file as u32, word))), |compiler| {
        let survey = compiler.survey.take().unwrap_or_default();
        let items = Inspector { compiler, survey: &survey, file, word, intent, compiles: P::compiles }.items();
        let inspection = Inspection { word: word.start as usize..word.end as usize, items };
        findings = Findings { inspection, is_doubtful: survey.has_bad_syntax && survey.site.is_none() };
    });
    findings
}

struct Inspector<'c, 'a, N> {
    compiler: &'c Compiler<'a, N>,
    survey: &'c Survey<'a>,
    file: usize,
    word: Word,
    intent: Intent,
    compiles: fn(&str) -> bool,
}

fn item(kind: ItemKind, label: &str, signature: impl Into<String>, doc: &str) -> Item {
    Item { kind, label: label.into(), signature: signature.into(), doc: doc.trim().into(), ..Item::default() }
}

/// The types of word that a value may be, or hold as items.
fn word_types(wanted: &Type) -> Vec<&Words> {
    match wanted {
        Type::Words(words) => vec![words],
        Type::List(item) => word_types(item),
        Type::Union(choices) => choices.iter().flat_map(word_types).collect(),
        _ => Vec::new(),
    }
}

impl<'a, N: Copy> Inspector<'_, 'a, N> {
    fn typed(&self) -> &'a str {
        self.compiler.text(Span { file: self.file as u32, start: self.word.start, end: self.word.end })
    }

    fn items(&self) -> Vec<Item> {
        let is_explaining = self.intent == Intent::Explain;
        let mut items = match (&self.survey.site, self.word.kind) {
            (Some(Site::Import(file)), WordKind::Text) if is_explaining => {
                let path = self.compiler.modules[*file].path;
                vec![Item { origin: Some((path.into(), 0..0)), ..item(ItemKind::File, self.typed(), path, "") }]
            }
            (Some(Site::Import(file)), WordKind::Name) => self.names(self.compiler.exports_of(*file), &Type::Any),
            (Some(Site::Attribute(rows)), _) => rows.iter().filter_map(attribute).collect(),
            (Some(Site::Key(shape)), _) => self.keys(shape),
            (Some(Site::Declared(local)), _) if is_explaining => vec![self.local(local)],
            (Some(Site::Value(around)), _) => self.values(around),
            (None, WordKind::Name) if is_explaining => self.names(self.compiler.names_of(self.file), &Type::Any),
            (None, WordKind::Name) if self.word.opens_statement => {
                TOP_LEVEL_WORDS.map(|(word, doc)| item(ItemKind::Attribute, word, word, doc)).into()
            }
            _ => Vec::new(),
        };
        // A tag is declared by being typed, which makes it no suggestion.
        items.retain(|item| (item.label == self.typed()) == is_explaining);
        if is_explaining {
            let own = self.survey.own_definition.filter(|own| items.is_empty() && self.is_on_key(own));
            items.extend(own.map(|own| self.definition(own, self.typed(), self.typed())));
            // What comes first hides the rest, unless they are its overloads.
            let first = items.first().map(|first| (first.kind, first.origin.clone()));
            items.retain(|item| {
                first.as_ref().is_some_and(|(kind, origin)| (*kind, origin) == (item.kind, &item.origin))
            });
        }
        items
    }

    /// Whether the cursor is on the key or the title that follows a definition's kind.
    fn is_on_key(&self, definition: &Node) -> bool {
        definition.positionals.iter().any(|key| range(key.span).contains(&(self.word.start as usize)))
    }

    fn values(&self, around: &Surroundings<'a>) -> Vec<Item> {
        let vocabulary = self.compiler.vocabulary;
        match self.word.kind {
            WordKind::Text => [self.words(&around.wanted), self.lent(&around.wanted, true)].concat(),
            WordKind::Number if self.intent == Intent::Explain => self.numbered(&around.wanted),
            WordKind::Shortcut if around.has_context => {
                let mut items = self.members(&Type::Class(vocabulary.context), &around.bindings);
                let doc = "Runs one of the definition's snippets, in which `:e` is the argument.";
                let call = item(ItemKind::Method, "callSnippet", "callSnippet.name(argument?: any)", doc);
                items.extend((!around.snippets.is_empty()).then_some(call));
                items
            }
            WordKind::Snippet => around
                .snippets
                .iter()
                .map(|name| item(ItemKind::Method, name, format!("defineSnippet {name}"), ""))
                .collect(),
            WordKind::Member => self.survey.receiver.iter().flat_map(|ty| self.members(ty, &around.bindings)).collect(),
            WordKind::Name => self.free_names(around),
            WordKind::Number | WordKind::Shortcut => Vec::new(),
        }
    }

    fn free_names(&self, Surroundings { wanted, is_bare, locals, bindings, .. }: &Surroundings<'a>) -> Vec<Item> {
        let mut items = [self.words(wanted), self.lent(wanted, false)].concat();
        if !is_bare {
            items.iter_mut().for_each(|word| word.label = format!("\"{}\"", word.label));
        }
        let is_word = |choice: &Type| matches!(choice, Type::Words(words) if !words.are_numbers);
        if *is_bare && self.intent == Intent::Complete && wanted.choices().iter().all(is_word) {
            return items;
        }
        items.extend(locals.iter().rev().filter(|local| !local.name.starts_with(':')).map(|local| self.local(local)));
        let own = self.compiler.names_of(self.file);
        let foreign = self.foreign_names(&own, wanted);
        items.extend(self.names(own, wanted));
        items.extend(self.members(&Type::Class(self.compiler.vocabulary.global), bindings));
        items.extend(foreign);
        items
    }

    /// What other files export and this one has not imported. A pack has thousands, so they must fit or start alike.
    fn foreign_names(&self, own: &[Known<'a>], wanted: &Type) -> Vec<Item> {
        let initial = |name: &str| name.chars().next().map(|letter| letter.to_ascii_lowercase());
        let mut items = Vec::new();
        for file in
            (0..self.compiler.modules.len()).filter(|&file| file != self.file && self.intent == Intent::Complete)
        {
            let mut exports = self.compiler.exports_of(file);
            exports.retain(|known| known.span.file as usize == file && own.iter().all(|own| own.name != known.name));
            exports.retain(|known| self.fits(known, wanted) || initial(known.name) == initial(self.typed()));
            let import_from = Some(self.compiler.modules[file].path.to_owned());
            items.extend(
                self.names(exports, wanted).into_iter().map(|name| Item { import_from: import_from.clone(), ..name }),
            );
        }
        items
    }

    fn origin(&self, span: Span) -> Option<(String, std::ops::Range<usize>)> {
        (self.intent == Intent::Explain).then(|| (self.compiler.modules[span.file as usize].path.into(), range(span)))
    }

    fn local(&self, Local { name, ty, is_const, span, .. }: &Local<'a>) -> Item {
        let keyword = if *is_const { "const" } else { "let" };
        let signature = format!("{keyword} {name}: {}", self.compiler.vocabulary.spell(ty));
        Item { origin: self.origin(*span), ..item(ItemKind::Local, name, signature, "") }
    }

    fn fits(&self, known: &Known<'a>, wanted: &Type) -> bool {
        let is_id =
            |id: Value| word_types(wanted).iter().any(|words| self.compiler.mentions.is_declared(words.noun, id));
        known.number.is_some_and(|number| is_id(number.into()))
    }

    fn names(&self, names: Vec<Known<'a>>, wanted: &Type) -> Vec<Item> {
        let describe = |known: Known<'a>| {
            let Known { name, span, number, ref ty } = known;
            let definitions = self.compiler.modules[span.file as usize].definitions;
            let described = match (definitions.iter().rfind(|node| node.name.start <= span.start), number) {
                (Some(definition), Some(number)) if ty.is_none() => {
                    let holder = holder_of(definition, span).unwrap_or(definition);
                    self.definition(holder, name, &format!("{{ id {number} as {name} }}"))
                }
                (_, Some(number)) => item(ItemKind::Constant, name, format!("const {name} = {number}"), ""),
                (_, None) => {
                    let ty = self.compiler.vocabulary.spell(ty.as_ref().unwrap_or(&Type::Any));
                    item(ItemKind::Constant, name, format!("const {name}: {ty}"), "")
                }
            };
            Item { origin: self.origin(span), fits: self.fits(&known, wanted), ..described }
        };
        names.into_iter().map(describe).collect()
    }

    fn definition(&self, node: &Node, label: &str, identity: &str) -> Item {
        let comment = node.comment.map_or("", |span| self.compiler.text(span));
        // A mod has attributes for what others say in comments.
        let written = |name: &str| {
            let mut attributes = node.block.iter().flat_map(|block| &block.attributes);
            let value = attributes.find(|inner| self.compiler.text(inner.name) == name)?.positionals.first()?;
            Some(self.compiler.text(value.span).strip_prefix('"')?.strip_suffix('"')?.to_owned())
        };
        let name = written("name").or_else(|| comment::tagged(comment, "@name"));
        let caption = [name, written("description").or_else(|| comment::description(comment))];
        let signature = format!("define {} {identity}", self.compiler.text(node.name)).trim_end().to_owned();
        Item { caption, ..item(ItemKind::Definition, label, signature, "") }
    }

    /// The definition whose id is typed in digits. A later pack's comes first.
    fn numbered(&self, wanted: &Type) -> Vec<Item> {
        let (typed, types) = (self.typed(), word_types(wanted));
        let is_meant = |each: &&Declaration<'a>| {
            each.word.as_number() == typed.parse().ok()
                && types.iter().any(|words| words.are_numbers && words.noun == each.noun)
        };
        let describe = |each: &Declaration<'a>| Item {
            origin: self.origin(each.span),
            ..self.definition(each.definition, typed, &format!("{{ id {typed} }}"))
        };
        self.survey.declarations.iter().rev().filter(is_meant).map(describe).collect()
    }

    /// The keys, and perhaps the display names, of the definitions in files that only lend their names. They suit
    /// any text but the title of the definition at hand.
    fn lent(&self, wanted: &Type, with_names: bool) -> Vec<Item> {
        let is_text = |choice: &Type| *choice == Type::Text || choice.item().choices().contains(&Type::Text);
        let is_title = self.survey.own_definition.is_some_and(|own| self.is_on_key(own));
        let is_wanted = !is_title && wanted.choices().iter().any(is_text);
        let lenders = self.compiler.modules.iter().rev().filter(|module| is_wanted && !(self.compiles)(module.path));
        let mut items = Vec::new();
        for node in lenders.flat_map(|module| module.definitions) {
            let span = node.positionals.first().map(|key| key.span);
            let key = span.map_or("", |span| self.compiler.text(span).trim_matches('"'));
            let keyed =
                Item { origin: self.origin(span.unwrap_or(node.name)), fits: true, ..self.definition(node, key, key) };
            let name = keyed.caption[0].clone().filter(|name| with_names && !name.contains(['"', '\\', '\n']));
            items.extend(name.map(|label| Item { label, ..keyed.clone() }));
            items.extend(span.map(|_| keyed));
        }
        items
    }

    fn keys(&self, shape: &Type) -> Vec<Item> {
        let option = |(name, ty): &(&str, Type)| {
            item(ItemKind::Property, name, format!("{name}?: {}", self.compiler.vocabulary.spell(ty)), "")
        };
        match shape {
            Type::Options(options) => options.iter().map(option).collect(),
            Type::Table(table) => self.words(&table.0),
            _ => Vec::new(),
        }
    }

    fn words(&self, wanted: &Type) -> Vec<Item> {
        let vocabulary = self.compiler.vocabulary;
        let mut items = Vec::new();
        for words in word_types(wanted).into_iter().filter(|words| !words.are_numbers) {
            let noun = if words.noun == OWN_VARIABLE { VARIABLE } else { words.noun };
            let mut known = words.members.clone();
            if known.is_empty() {
                let is_shared = self.survey.own_definition.is_none() || words.noun != OWN_VARIABLE;
                items.extend(self.declared(noun, is_shared));
                let predeclared = vocabulary.predeclared.iter().filter(|(other, _)| is_shared && *other == noun);
                known.extend(predeclared.map(|&(_, word)| word));
            }
            for word in known {
                let doc = vocabulary.explanations.get(&(noun, word)).copied().unwrap_or_default();
                let mut known = item(ItemKind::Word, word, format!("{noun} {word}"), doc);
                if noun == "event" {
                    known.kind = ItemKind::Event;
                    if let Some(event @ Type::Class(_)) = self.survey.event.as_ref().filter(|_| word == self.typed()) {
                        known.signature += &format!("(e: {})", vocabulary.spell(event));
                    }
                }
                items.push(known);
            }
        }
        items.into_iter().map(|item| Item { fits: true, ..item }).collect()
    }

    /// The words that content declares under a noun: first the cursor's own definition's, then later packs' first.
    fn declared(&self, noun: &str, is_shared: bool) -> Vec<Item> {
        let is_own =
            |each: &Declaration<'a>| self.survey.own_definition.is_some_and(|own| std::ptr::eq(own, each.definition));
        let mut declarations: Vec<_> = self.survey.declarations.iter().rev().filter(|each| each.noun == noun).collect();
        declarations.retain(|each| is_shared || is_own(each));
        declarations.sort_by_key(|each| !is_own(each));
        let describe = |each: &Declaration<'a>| {
            let word = self.compiler.heap.symbols.text(each.word.as_text()?);
            let is_key = each.definition.positionals.first().is_some_and(|key| key.span == each.span);
            let described = match is_key {
                true => self.definition(each.definition, word, word),
                false => item(ItemKind::Word, word, format!("{noun} {word}"), ""),
            };
            Some(Item { origin: self.origin(each.span), ..described })
        };
        declarations.into_iter().filter_map(describe).collect()
    }

    fn members(&self, receiver: &Type, bindings: &Bindings) -> Vec<Item> {
        let vocabulary = self.compiler.vocabulary;
        let mut classes: Vec<ClassId> = receiver.choices().iter().filter_map(Type::class).collect();
        // A value of unknown type may have the members of any.
        if *receiver == Type::Any {
            classes.extend(vocabulary.classes.iter().filter(|(_, class)| !class.is_singleton).map(|(id, _)| id));
            classes.sort_by_key(|class| class.0);
        }
        let mut items = Vec::new();
        for class in classes {
            let mut names: Vec<_> = vocabulary.member_names(class).filter(|name| !name.contains(' ')).collect();
            names.sort_unstable();
            names.dedup();
            for member in names.into_iter().flat_map(|name| vocabulary.member(class, name)).flatten() {
                let Signature { name, text, doc, ref parameters, ref result, .. } = member.signature;
                let is_namespace = result.class().is_some_and(|class| vocabulary.classes[&class].is_singleton);
                let (kind, signature) = match (member.native, result) {
                    (Native::Const(_), _) if is_namespace => (ItemKind::Namespace, name.into()),
                    (Native::Const(value), _) => (ItemKind::EnumMember, format!("{name} = {}", value.describe())),
                    _ if parameters.is_some() => (ItemKind::Method, text.into()),
                    (_, Type::Parameter(_)) => {
                        (ItemKind::Property, format!("{name}: {}", vocabulary.spell(&result.resolve(bindings))))
                    }
                    _ => (ItemKind::Property, text.to_owned()),
                };
                items.push(item(kind, name, signature, doc));
            }
            if let Some([indexer]) = vocabulary.member(class, "[]").filter(|_| *receiver != Type::Any) {
                items.extend(self.words(indexer.signature.argument(0)));
            }
        }
        items
    }
}

fn attribute(&(signature, doc): &Row) -> Option<Item> {
    let name = signature.split('(').next().filter(|name| !name.starts_with('~'))?;
    Some(item(ItemKind::Attribute, name, crate::editor::attribute_form(signature), doc))
}

/// The attribute in whose block a name is bound.
fn holder_of(node: &Node, binding: Span) -> Option<&Node> {
    let mut attributes = node.block.iter().flat_map(|block| &block.attributes);
    attributes.find_map(|inner| match inner.binding {
        Some(bound) if bound.name == binding => Some(node),
        _ => holder_of(inner, binding),
    })
}
