//! What an editor and a manual ask of a provider. The answers come from the compiler itself, which notes what it knows
//! as it passes the cursor, so they cannot disagree with it.

mod attribute_pages;
mod reference;

use std::ops::Range;

use affray_core::Source;

use crate::compile::{STACK, inspect};
use crate::syntax::mend::{Repair, mend, repairs};
use crate::{Pack, Provider};
pub(crate) use attribute_pages::attribute_form;

/// A provider, as tools that serve every ruleset see it.
#[derive(Clone, Copy)]
pub struct Dialect {
    inspect: fn(&[Pack], &str, u32, Intent) -> Findings,
    reference: fn() -> String,
    built_in: fn() -> Pack,
}

/// Why a place is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// To list what may be written there.
    Complete,
    /// To learn what the word there means.
    Explain,
}

/// What is known about a place.
#[derive(Clone, Debug, Default)]
pub struct Inspection {
    /// The bytes of the word there, without a shortcut's colon or a text's quotes.
    pub word: Range<usize>,
    /// What may stand there, or what the word means. Each overload is an item.
    pub items: Vec<Item>,
}

/// A word and its meaning.
#[derive(Clone, Debug, Default)]
pub struct Item {
    /// What to write.
    pub label: String,
    /// What sort of word it is.
    pub kind: ItemKind,
    /// Its form and types, in one line.
    pub signature: String,
    /// What the vocabulary says about it, in Markdown.
    pub doc: String,
    /// The name and the text that its author gave it, which are plain text.
    pub caption: [Option<String>; 2],
    /// The file in which content declares it, and the bytes there. Only [`Intent::Explain`] gives this.
    pub origin: Option<(String, Range<usize>)>,
    /// The file that it must first be imported from.
    pub import_from: Option<String>,
    /// Whether it is of the type that is wanted there.
    pub fits: bool,
}

/// The sorts of word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ItemKind {
    /// What a block may hold, such as `usage`.
    Attribute,
    /// A member that is called.
    Method,
    /// A member that is read.
    Property,
    /// A free name with members, such as `Math`.
    Namespace,
    /// A named number, such as `Pyro` in `DamageType`.
    EnumMember,
    /// What may follow `on`.
    Event,
    /// One of the texts that a type allows, such as a tag.
    #[default]
    Word,
    /// A parameter or a local variable.
    Local,
    /// A top-level constant or function.
    Constant,
    /// The name that `as` gives a definition.
    Definition,
    /// A module to import.
    File,
}

/// What one compilation learnt about the cursor.
#[derive(Default)]
pub(crate) struct Findings {
    pub inspection: Inspection,
    /// Whether bad syntax may have kept the compiler from the cursor.
    pub is_doubtful: bool,
}

impl Dialect {
    /// The dialect of a provider.
    pub fn of<P: Provider + Default>() -> Self {
        Self { inspect: inspect::<P>, reference: reference::page::<P>, built_in: Pack::default }
    }

    /// The same, for a ruleset that has content of its own under every pack.
    #[must_use]
    pub fn with_built_in(self, built_in: fn() -> Pack) -> Self {
        Self { built_in, ..self }
    }

    /// The same, for files such as tests that are compiled apart from another dialect's content, and name it.
    #[must_use]
    pub fn about(self, content: Self) -> Self {
        self.with_built_in(content.built_in)
    }

    /// Every attribute, event, member and type, as the sections of a Markdown page.
    pub fn reference(&self) -> String {
        (self.reference)()
    }

    /// What is known about a byte offset in the file at `path`. The packs may have errors, and files be half typed.
    pub fn inspect(&self, packs: &[Pack], path: &str, offset: usize, intent: Intent) -> Inspection {
        stacker::grow(STACK, || self.inspect_repairs(packs, path, offset, intent))
    }

    fn inspect_repairs(&self, packs: &[Pack], path: &str, offset: usize, intent: Intent) -> Inspection {
        let mut packs: Vec<Pack> = [(self.built_in)()].into_iter().chain(packs.iter().cloned()).collect();
        let Some(Source { text, .. }) = sources(&mut packs).find(|source| source.path == path).cloned() else {
            return Inspection::default();
        };
        for source in sources(&mut packs).filter(|source| source.path != path) {
            mend(&source.text).into_iter().for_each(|mended| source.text = mended.into());
        }
        let mut best = Inspection::default();
        for repair in repairs(&text, text.floor_char_boundary(offset), intent == Intent::Complete) {
            sources(&mut packs).filter(|source| source.path == path).for_each(|own| own.text = (*repair.text).into());
            let Findings { inspection, is_doubtful } = (self.inspect)(&packs, path, repair.cursor as u32, intent);
            if !is_doubtful || best.items.is_empty() {
                best = as_typed(inspection, &repair, path);
            }
            if !is_doubtful {
                break;
            }
        }
        best
    }
}

fn sources(packs: &mut [Pack]) -> impl Iterator<Item = &mut Source> {
    packs.iter_mut().flat_map(|pack| &mut pack.sources)
}

/// Moves the ranges from a repaired text to the one that was typed.
fn as_typed(mut inspection: Inspection, repair: &Repair, path: &str) -> Inspection {
    let origins = inspection.items.iter_mut().filter_map(|item| item.origin.as_mut());
    for range in origins.filter(|(file, _)| file == path).map(|(_, range)| range).chain([&mut inspection.word]) {
        *range = repair.typed_offset(range.start)..repair.typed_offset(range.end);
    }
    inspection
}
