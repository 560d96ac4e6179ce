//! Interned text, so that a step compares numbers and never strings.

use std::sync::Arc;

use rustc_hash::FxHashMap;

/// A piece of text in a [`Symbols`] table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub u32);

/// Declares symbols that are known before any content is loaded, as constants, along with `NAMES`, their texts in
/// order, and `END`, where the next layer's symbols start.
#[macro_export]
macro_rules! symbols {
    (after $start:expr; $($name:ident = $text:literal),* $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name),* }
        $(
            #[doc = concat!("`", $text, "`")]
            pub const $name: $crate::Symbol = $crate::Symbol($start + Position::$name as u32);
        )*
        /// The texts of these symbols, in order.
        pub const NAMES: &[&str] = &[$($text),*];
        /// The first symbol that a later layer may declare.
        pub const END: u32 = $start + NAMES.len() as u32;
    };
}

symbols! {
    after 0;
    EMPTY = "", USAGE = "usage", DURATION = "duration", SHIELD = "shield",
}

/// A table of interned text.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    texts: Vec<Arc<str>>,
    index: FxHashMap<Arc<str>, Symbol>,
}

impl Symbols {
    /// A table that holds the core's symbols, then those of each layer's [`symbols!`](crate::symbols).
    ///
    /// # Panics
    /// If a text is declared twice, which would give it two symbols.
    pub fn new(layers: &[&[&str]]) -> Self {
        let mut symbols = Self::default();
        for text in NAMES.iter().chain(layers.iter().copied().flatten()) {
            assert!(symbols.get(text).is_none(), "`{text}` is declared twice");
            symbols.intern(text);
        }
        symbols
    }

    /// The symbol for `text`, added if it is new.
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.get(text).unwrap_or_else(|| {
            let symbol = Symbol(self.texts.len() as u32);
            let text: Arc<str> = text.into();
            self.texts.push(text.clone());
            self.index.insert(text, symbol);
            symbol
        })
    }

    /// The symbol for `text`, if it has one.
    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.index.get(text).copied()
    }

    /// The text of a symbol from this table.
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.texts[symbol.0 as usize]
    }

    /// The same text, to keep.
    pub fn shared(&self, symbol: Symbol) -> Arc<str> {
        self.texts[symbol.0 as usize].clone()
    }

    /// The symbol that the next new text will get.
    pub fn next(&self) -> Symbol {
        Symbol(self.texts.len() as u32)
    }

    /// Forgets `first` and every later symbol.
    #[inline]
    pub fn truncate(&mut self, first: Symbol) {
        while self.texts.len() > first.0 as usize {
            self.texts.pop().map(|text| self.index.remove(&text));
        }
    }
}
