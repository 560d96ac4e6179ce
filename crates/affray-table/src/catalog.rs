//! The content of a table, while packs are still being added to it.

use std::sync::Arc;

use affray_core::{DefId, Report, Symbol, Symbols};
use rustc_hash::FxHashMap;

use crate::content::Scripts;
use crate::data::LAYOUTS;
use crate::{CardType, Code, Definition, Gender, Skill, SkillHost, Subtype, Suit, Table, Topic};

/// The most skills, kinds of card, cards in the deck and topics.
const LIMITS: [(&str, usize); 4] = [("skills", 60_000), ("kinds of card", 4096), ("cards", 4096), ("timings", 4096)];

/// What all cards of one name share.
#[derive(Clone, Debug, Default)]
pub struct CardKind {
    /// Its name, such as `fire__slash`.
    pub key: Symbol,
    /// The name to show.
    pub name: String,
    /// What it counts as: its name from the last `__` on.
    pub true_name: Symbol,
    /// Its family.
    pub card_type: CardType,
    /// Where it stays.
    pub subtype: Subtype,
    /// What it does.
    pub skill: DefId,
    /// Active skills that it can be spent on instead, such as recasting.
    pub other_uses: Vec<DefId>,
    /// The skills that it gives while it is equipped.
    pub equip_skills: Vec<DefId>,
    /// `(card, player)`: a weapon's range.
    pub range: Code,
    /// `(card, player)`: it has been equipped. This replaces the giving of its skills.
    pub on_install: Code,
    /// `(card, player)`: it has been taken off. This replaces the taking of its skills.
    pub on_uninstall: Code,
    /// Whether it is only ever used against another card.
    pub is_passive: bool,
    /// Whether, needing no target to be picked, it goes to all whom it suits rather than to its user.
    pub is_for_all: bool,
    /// Whether it deals damage.
    pub deals_damage: bool,
}

/// One card of the deck.
#[derive(Clone, Copy, Debug)]
pub struct Printing {
    /// Its position among the [kinds](Catalog::kinds).
    pub kind: usize,
    /// Its suit.
    pub suit: Suit,
    /// Its number.
    pub number: i32,
    /// The set that it comes in. A package of that name replaces the set.
    pub set: Symbol,
    /// Whether it starts out of play.
    pub is_derived: bool,
}

/// Somebody to play.
#[derive(Clone, Debug, Default)]
pub struct General {
    /// The name that content and setups know it by.
    pub key: Symbol,
    /// The name to show.
    pub name: String,
    /// No two generals with the same one are dealt at one table.
    pub true_name: Symbol,
    /// The package that it comes from.
    pub package: Symbol,
    /// Its kingdom, or several for its player to choose from.
    pub kingdoms: Vec<Symbol>,
    /// Its gender.
    pub gender: Gender,
    /// What it starts with.
    pub hp: i32,
    /// Its maximum.
    pub max_hp: i32,
    /// The damage that it absorbs at first.
    pub shield: i32,
    /// Its skills.
    pub skills: Vec<DefId>,
    /// Whether it is only played when a setup names it.
    pub is_hidden: bool,
}

/// Skills, cards and generals. Whatever is added under a name that is taken replaces what had it.
#[derive(Clone)]
pub struct Catalog {
    /// The texts. Those interned here cost nothing to store in play.
    pub symbols: Symbols,
    /// The skills and statuses, by [`DefId`].
    pub skills: Vec<Definition>,
    /// The kinds of card.
    pub kinds: Vec<CardKind>,
    /// The cards. Their ids count from 1.
    pub deck: Vec<Printing>,
    /// The generals.
    pub generals: Vec<General>,
    /// The names and texts of cards, skills, statuses and generals.
    pub glossary: affray_gts::Glossary,
    /// The names of the topics.
    pub topics: Vec<String>,
    /// The problems that did not stop the content from compiling.
    pub warnings: Report,
    pub(crate) scripts: Scripts,
    skill_ids: FxHashMap<Symbol, DefId>,
    kind_positions: FxHashMap<Symbol, usize>,
    general_positions: FxHashMap<Symbol, usize>,
}

impl Catalog {
    /// A catalog of the game's rule alone. `symbols` starts with [`symbol::NAMES`](crate::symbol::NAMES).
    pub(crate) fn new(mut symbols: Symbols, scripts: Scripts) -> Self {
        LAYOUTS.iter().flat_map(|layout| layout.fields).for_each(|(name, _)| _ = symbols.intern(name));
        let mut catalog = Self {
            symbols,
            skills: vec![Definition::default()],
            kinds: Vec::new(),
            deck: Vec::new(),
            generals: Vec::new(),
            glossary: Default::default(),
            topics: Topic::NAMES.iter().map(|&name| name.into()).collect(),
            warnings: Report::default(),
            scripts,
            skill_ids: FxHashMap::default(),
            kind_positions: FxHashMap::default(),
            general_positions: FxHashMap::default(),
        };
        let rule = catalog.declare_skill(crate::symbol::GAME_RULE);
        catalog.skills[rule.index()] = crate::game::game_rule();
        catalog
    }

    /// The id of the skill with this name. A new one does nothing until its definition is put in [`Self::skills`].
    pub fn declare_skill(&mut self, key: Symbol) -> DefId {
        *self.skill_ids.entry(key).or_insert_with(|| {
            let (name, details) = (self.symbols.text(key).into(), Skill { key, ..Skill::default() });
            self.skills.push(Definition { name, details, ..Definition::default() });
            // Linking refuses a catalog long before its ids run out.
            DefId(u16::try_from(self.skills.len() - 1).unwrap_or(u16::MAX))
        })
    }

    /// The skill with this name.
    #[inline]
    pub fn find_skill(&self, key: Symbol) -> Option<DefId> {
        self.skill_ids.get(&key).copied()
    }

    /// Adds a kind of card, and gives its position.
    pub fn put_kind(&mut self, kind: CardKind) -> usize {
        put(&mut self.kinds, &mut self.kind_positions, kind.key, kind)
    }

    /// The position of the kind of card with this name.
    #[inline]
    pub fn find_kind(&self, key: Symbol) -> Option<usize> {
        self.kind_positions.get(&key).copied()
    }

    /// Adds a general, and gives its position.
    pub fn put_general(&mut self, general: General) -> usize {
        put(&mut self.generals, &mut self.general_positions, general.key, general)
    }

    /// The position of the general with this name.
    pub fn find_general(&self, key: Symbol) -> Option<usize> {
        self.general_positions.get(&key).copied()
    }

    /// The timing with this name, which is added if it is new.
    pub fn timing(&mut self, name: &str) -> Topic {
        let position = self.topics.iter().position(|topic| topic == name).unwrap_or_else(|| {
            self.topics.push(name.into());
            self.topics.len() - 1
        });
        Topic(u16::try_from(position).unwrap_or(u16::MAX))
    }

    /// Makes rules of it. With a host, games keep their finished events for its skills to search.
    ///
    /// # Errors
    /// If it has more of something than a table can hold.
    pub fn link(self, host: Option<Arc<dyn SkillHost>>) -> Result<Table, String> {
        let counts = [self.skills.len(), self.kinds.len(), self.deck.len(), self.topics.len()];
        match LIMITS.into_iter().zip(counts).find(|&((_, most), count)| count > most) {
            Some(((noun, most), count)) => Err(format!("there are {count} {noun}, and a table holds {most}")),
            None => Ok(Table::new(self, host)),
        }
    }
}

fn put<T>(items: &mut Vec<T>, positions: &mut FxHashMap<Symbol, usize>, key: Symbol, item: T) -> usize {
    let position = *positions.entry(key).or_insert(items.len());
    match items.get_mut(position) {
        Some(earlier) => *earlier = item,
        None => items.push(item),
    }
    position
}
