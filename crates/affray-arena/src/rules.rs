//! Compiled content.

use std::sync::Arc;

use affray_core::{DefId, Report, Span, Symbol, Topics};
use affray_gts::entity::ListenTo;
use affray_gts::{FunctionId, Program, Value};
use rustc_hash::FxHashMap;

use crate::catalog::Catalog;
use crate::words::Native;
use crate::{AbilityId, Error, ErrorKind, Nanos, Result};

pub(crate) type Definition = affray_core::Definition<Details, Hook>;
pub(crate) type Trigger = affray_core::Trigger<Hook>;

/// The statuses, abilities, attributes and kinds of fighter that packs define. Arenas share it in an `Arc`.
#[derive(Debug)]
pub struct Rules {
    pub(crate) program: Program<Native>,
    pub(crate) definitions: Vec<Definition>,
    /// The topics that each definition hears about fighters. Its own events need no index.
    pub(crate) hears: Vec<Topics>,
    pub(crate) ids: FxHashMap<u32, DefId>,
    pub(crate) attributes: Vec<Attribute>,
    /// The abilities that an arena starts with.
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) glossary: affray_gts::Glossary,
    pub(crate) warnings: Report,
    pub(crate) definition_count: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    #[default]
    Status,
    Ability,
    Fighter,
    Attribute,
}

impl Sort {
    pub fn noun(self) -> &'static str {
        ["status", "ability", "kind of fighter", "attribute"][self as usize]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub sort: Sort,
    pub binding: String,
    /// The topics of all its triggers, and of those that listen beyond its fighter.
    pub topics: Topics,
    pub watches: Topics,
    pub period: Option<Nanos>,
    pub modifiers: Vec<Modifier>,
    /// The tags that a fighter must have, and must not, to get the status or use the ability.
    pub requires: Vec<Symbol>,
    pub blocked_by: Vec<Symbol>,
    /// What an ability takes from its fighter's attributes.
    pub costs: Vec<(Symbol, f64)>,
    /// An ability's place in the catalog, and from how far away the built-in policy uses it.
    pub ability: Option<AbilityId>,
    pub range: f64,
    pub kind: Kind,
}

/// What a kind of fighter starts with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    pub radius: Option<f64>,
    pub base: Vec<(Symbol, f64)>,
    pub abilities: Vec<u32>,
    pub statuses: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Modifier {
    pub attribute: Symbol,
    pub add: f64,
    pub multiply: f64,
    pub set: Option<f64>,
    /// The variable that says how many times it counts.
    pub per: Option<Symbol>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attribute {
    pub name: Symbol,
    pub initial: f64,
    pub min: Bound,
    pub max: Bound,
    /// What its base gains in a second.
    pub regen: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Bound {
    Number(f64),
    Attribute(Symbol),
}

/// Which fighter of an event a handler's `listenTo` is measured against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum About {
    #[default]
    Target,
    /// The source, unless that is the target too.
    Source,
    /// The same, for a blow that no status deals.
    Attacker,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hook {
    pub span: Span,
    pub about: About,
    pub listen_to: ListenTo,
    /// The custom event, or the type of mark, that it is for.
    pub only: Option<Value>,
    pub conditions: Box<[FunctionId]>,
    pub effect: Effect,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Effect {
    #[default]
    Nothing,
    Code(FunctionId),
    /// Unless an earlier handler has brought the fighter back.
    DisposeIfDead,
    Shield,
    Conflict {
        ids: Box<[u32]>,
        anywhere: bool,
    },
}

/// A definition that a game can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing<'a> {
    /// Its id.
    pub id: u32,
    /// The name that players see.
    pub name: &'a str,
    /// The name that code uses, if it has one.
    pub binding: &'a str,
}

impl Rules {
    /// The problems that did not stop the content from compiling.
    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// The name and the text of every definition.
    pub fn glossary(&self) -> &affray_gts::Glossary {
        &self.glossary
    }

    /// How many `define` statements the packs hold.
    pub fn definition_count(&self) -> usize {
        self.definition_count
    }

    /// Every status.
    pub fn statuses(&self) -> impl Iterator<Item = Listing<'_>> {
        self.listings(Sort::Status)
    }

    /// Every kind of fighter.
    pub fn fighter_kinds(&self) -> impl Iterator<Item = Listing<'_>> {
        self.listings(Sort::Fighter)
    }

    /// The ability that content defines with an id, in any arena with these rules.
    pub fn ability(&self, id: u32) -> Option<AbilityId> {
        self.definition(*self.ids.get(&id)?).details.ability
    }

    /// The name that players see of the ability with this key, if content defines it.
    pub fn ability_name(&self, key: &str) -> Option<&str> {
        let script = self.catalog.get(self.catalog.find(key)?).script;
        (script != DefId::ZONE).then(|| &*self.definition(script).name)
    }

    fn listings(&self, sort: Sort) -> impl Iterator<Item = Listing<'_>> {
        let definitions = self.definitions[1..].iter().filter(move |definition| definition.details.sort == sort);
        definitions.map(|each| Listing { id: each.id, name: &each.name, binding: &each.details.binding })
    }

    #[inline]
    pub(crate) fn definition(&self, def: DefId) -> &Definition {
        &self.definitions[def.index()]
    }

    #[inline]
    pub(crate) fn find(&self, sort: Sort, id: u32) -> Result<DefId> {
        let found = self.ids.get(&id).copied().filter(|&def| self.definition(def).details.sort == sort);
        found.ok_or_else(|| Error::new(ErrorKind::NotFound, "id", format!("no {} has the id {id}", sort.noun())))
    }

    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        self.program.constants().symbols.text(symbol)
    }

    #[inline]
    pub(crate) fn attribute(&self, name: Symbol) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}
