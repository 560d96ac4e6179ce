//! Content on its way between a catalog and the prelude: the embedded goes out, and what packages define comes in.

use affray_core::symbol::EMPTY;
use affray_core::{DefId, Diagnostic, Location, Source, Span, Symbol};
use affray_table::{
    Callback, CardKind, CardType, Catalog, Code, Definition, Gender, General, Guard, Hook, Printing, Skill, Subtype,
    Suit, Topic,
};
use mlua::{Error, FromLua, Lua, Result, Table};

/// The prelude knows each callback, sort and role by the name of its variant.
fn named<T: std::str::FromStr>(name: &str) -> Result<T> {
    name.parse().map_err(|_| Error::runtime(format!("the rules know no `{name}`")))
}

macro_rules! entry {
    ($lua:expr, { $($key:literal: $value:expr),* $(,)? }) => {{
        let entry = $lua.create_table()?;
        $(entry.raw_set($key, $value)?;)*
        Ok::<_, Error>(entry)
    }};
}

/// What `content/embedded.lua` makes objects of.
pub(super) fn describe_embedded(lua: &Lua, catalog: &Catalog) -> Result<Table> {
    let text = |symbol: Symbol| catalog.symbols.text(symbol);
    let texts = |symbols: &[Symbol]| symbols.iter().copied().map(text).collect::<Vec<_>>();
    let key = |skill: DefId| text(catalog.skills[skill.index()].details.key);
    let keys = |skills: &[DefId]| skills.iter().copied().map(key).collect::<Vec<_>>();
    let skills = catalog.skills[1..].iter().map(|Definition { name, triggers, details: skill, .. }| {
        let callbacks = Callback::ALL.iter().filter(|&&each| skill.code(each).is_some());
        entry!(lua, {
            "key": text(skill.key), "name": name.as_str(), "sort": format!("{:?}", skill.sort),
            "parent": skill.parent.map(key), "related": keys(&skill.related), "limits": skill.limits,
            "is_trigger": triggers.iter().any(|trigger| trigger.hook.topic.0 < Topic::Distance.0),
            "callbacks": lua.create_table_from(callbacks.map(|each| (<&str>::from(each), true)))?,
            "pattern": text(skill.pattern), "distance_limit": skill.distance_limit,
            "equipment": skill.equipment.map(text), "animation": text(skill.animation), "is_global": skill.is_global,
            "is_compulsory": skill.is_compulsory, "is_lords": skill.is_lords, "kingdoms": texts(&skill.kingdoms),
        })
    });
    let kinds = catalog.kinds.iter().map(|kind| {
        let range = if let Code::Const(range) = kind.range { range.as_number() } else { None };
        entry!(lua, {
            "name": text(kind.key), "shown": kind.name.as_str(), "type": kind.card_type.0, "sub_type": kind.subtype.0,
            "skill": (kind.skill != DefId::ZONE).then(|| key(kind.skill)),
            "special_skills": (!kind.other_uses.is_empty()).then(|| keys(&kind.other_uses)),
            "equip_skill": keys(&kind.equip_skills), "attack_range": range.map(|range| range as i32),
            "is_passive": kind.is_passive, "multiple_targets": kind.is_for_all, "is_damage_card": kind.deals_damage,
        })
    });
    let deck = catalog.deck.iter().map(|card| {
        entry!(lua, {
            "name": text(catalog.kinds[card.kind].key), "suit": card.suit.0, "number": card.number,
            "set": text(card.set), "is_derived": card.is_derived,
        })
    });
    let generals = catalog.generals.iter().map(|general| {
        entry!(lua, {
            "key": text(general.key), "name": general.name.as_str(), "package": text(general.package),
            "kingdoms": texts(&general.kingdoms), "gender": general.gender.0, "hp": general.hp,
            "max_hp": general.max_hp, "shield": general.shield, "skills": keys(&general.skills),
            "is_hidden": general.is_hidden,
        })
    });
    entry!(lua, {
        "skills": skills.collect::<Result<Vec<_>>>()?, "kinds": kinds.collect::<Result<Vec<_>>>()?,
        "deck": deck.collect::<Result<Vec<_>>>()?, "generals": generals.collect::<Result<Vec<_>>>()?,
    })
}

/// Lays what `registry.lua` describes over a catalog, and gives the positions of the generals among that.
pub(super) fn register(catalog: &mut Catalog, description: &Table) -> Result<Vec<usize>> {
    let (skills, mut generals) = (description.get::<Vec<Table>>("skills")?, Vec::new());
    for entry in &skills {
        let key = catalog.symbols.intern(&entry.get::<String>("key")?);
        catalog.declare_skill(key);
    }
    for entry in skills {
        let mut reader = Reader { catalog, entry };
        let (id, definition) = (reader.skill("key")?, reader.definition()?);
        reader.caption("skill")?;
        catalog.skills[id.index()] = definition;
    }
    for entry in description.get::<Vec<Table>>("kinds")? {
        let mut reader = Reader { catalog, entry };
        let kind = reader.kind()?;
        reader.caption("card")?;
        catalog.put_kind(kind);
    }
    let deck = description.get::<Vec<Table>>("deck")?.into_iter().map(|entry| Reader { catalog, entry }.printing());
    catalog.deck = deck.collect::<Result<_>>()?;
    for entry in description.get::<Vec<Table>>("generals")? {
        let mut reader = Reader { catalog, entry };
        let general = reader.general()?;
        reader.caption("general")?;
        generals.push(catalog.put_general(general));
    }
    Ok(generals)
}

/// Reads one entry of a description. An error names the entry and its field.
struct Reader<'a> {
    catalog: &'a mut Catalog,
    entry: Table,
}

impl Reader<'_> {
    fn problem(&self, problem: impl std::fmt::Display) -> Error {
        Error::runtime(format!("in `{}`, {problem}", self.entry.get::<String>("key").unwrap_or_default()))
    }

    fn get<T: FromLua>(&self, field: &str) -> Result<T> {
        self.read(&self.entry, field)
    }

    fn read<T: FromLua>(&self, table: &Table, field: &str) -> Result<T> {
        table.get(field).map_err(|_| self.problem(format_args!("`{field}` is missing or of the wrong type")))
    }

    fn optional_text(&mut self, field: &str) -> Result<Option<Symbol>> {
        Ok(self.get::<Option<String>>(field)?.map(|text| self.catalog.symbols.intern(&text)))
    }

    fn text(&mut self, field: &str) -> Result<Symbol> {
        Ok(self.optional_text(field)?.unwrap_or(EMPTY))
    }

    fn texts(&mut self, field: &str) -> Result<Vec<Symbol>> {
        let texts = self.get::<Option<Vec<String>>>(field)?.unwrap_or_default();
        Ok(texts.iter().map(|text| self.catalog.symbols.intern(text)).collect())
    }

    fn find(&self, name: &str) -> Result<DefId> {
        let found = self.catalog.symbols.get(name).and_then(|key| self.catalog.find_skill(key));
        found.ok_or_else(|| self.problem(format_args!("there is no skill `{name}`")))
    }

    fn skill(&self, field: &str) -> Result<DefId> {
        self.find(&self.get::<String>(field)?)
    }

    fn optional_skill(&self, table: &Table, field: &str) -> Result<Option<DefId>> {
        self.read::<Option<String>>(table, field)?.map(|name| self.find(&name)).transpose()
    }

    fn skills(&self, field: &str) -> Result<Vec<DefId>> {
        self.get::<Option<Vec<String>>>(field)?.iter().flatten().map(|name| self.find(name)).collect()
    }

    fn code(&self, table: &Table, field: &str) -> Result<Code> {
        let code = match table.get(field)? {
            mlua::Value::Nil => Some(Code::None),
            mlua::Value::Boolean(constant) => Some(Code::Const(constant.into())),
            mlua::Value::Integer(constant) => Some(Code::Const((constant as f64).into())),
            mlua::Value::Number(constant) if !constant.is_nan() => Some(Code::Const(constant.into())),
            mlua::Value::Table(hosted) => hosted.get("hosted").ok().map(Code::Hosted),
            _ => None,
        };
        code.ok_or_else(|| self.problem(format_args!("`{field}` must be a function")))
    }

    fn hook(&self, listener: &Table) -> Result<Hook> {
        let guard = Guard {
            owner_of: self.optional_skill(listener, "owner")?,
            is_target: listener.get("is_target")?,
            is_of_second: listener.get("is_of_second")?,
            ignores_target: listener.get("ignores_target")?,
        };
        Ok(Hook {
            topic: Topic(listener.get("topic")?),
            role: named(&listener.get::<String>("role")?)?,
            priority: self.read::<Option<f64>>(listener, "priority")?.filter(|it| it.is_finite()).unwrap_or(1.0),
            guard,
            condition: self.code(listener, "condition")?,
            times: self.code(listener, "times")?,
            offer: self.code(listener, "offer")?,
            cost: self.code(listener, "cost")?,
            effect: self.code(listener, "effect")?,
            ..Hook::default()
        })
    }

    fn definition(&mut self) -> Result<Definition> {
        let place = self.get::<Option<String>>("path")?.zip(self.get::<Option<usize>>("line")?);
        let mut details = Skill {
            key: self.text("key")?,
            location: place.map(|(path, line)| Location { path, line, column: 1 }),
            sort: named(&self.get::<String>("sort")?)?,
            parent: self.optional_skill(&self.entry, "parent")?,
            related: self.skills("related")?,
            counts_as: self.texts("counts_as")?.into(),
            switch: self.optional_text("switch")?,
            pattern: self.text("pattern")?,
            distance_limit: self.get::<Option<i32>>("distance_limit")?.unwrap_or(0),
            equipment: self.optional_text("equipment")?,
            animation: self.text("animation")?,
            is_mute: self.get("is_mute")?,
            is_global: self.get("is_global")?,
            is_compulsory: self.get("is_compulsory")?,
            is_permanent: self.get("is_permanent")?,
            is_lords: self.get("is_lords")?,
            is_legacy: self.get("is_legacy")?,
            kingdoms: self.texts("kingdoms")?,
            ..Skill::default()
        };
        if let Some(limits) = self.get::<Option<Table>>("limits")? {
            for (scope, limit) in (1..).zip(&mut details.limits) {
                *limit = limits.get(scope).map_err(|_| self.problem("a limit of uses must be a number"))?;
            }
        }
        let callbacks: Table = self.get("callbacks")?;
        for pair in callbacks.pairs::<String, mlua::Value>() {
            let (name, _) = pair?;
            details.callbacks[named::<Callback>(&name)? as usize] = self.code(&callbacks, &name)?;
        }
        let listeners: Vec<Table> = self.get("listeners")?;
        let triggers = listeners.iter().map(|each| self.hook(each).map(Hook::into_trigger)).collect::<Result<_>>()?;
        Ok(Definition { name: self.get("name")?, triggers, details, ..Definition::default() })
    }

    /// What was embedded keeps its text, which Lua never sees.
    fn caption(&mut self, kind: &'static str) -> Result<()> {
        let (key, name) = (self.get::<String>("key")?, self.get("name")?);
        let earlier = self.catalog.glossary.by_key(kind, &key).filter(|earlier| earlier.name == name);
        let text = self.get::<Option<String>>("text")?.or_else(|| Some(earlier?.text.clone())).unwrap_or_default();
        self.catalog.glossary.insert(affray_table::Caption { kind, id: None, key, name, text });
        Ok(())
    }

    fn kind(&mut self) -> Result<CardKind> {
        Ok(CardKind {
            key: self.text("key")?,
            name: self.get("name")?,
            true_name: self.text("true_name")?,
            card_type: CardType(self.get("type")?),
            subtype: Subtype(self.get("sub_type")?),
            skill: self.skill("skill")?,
            other_uses: self.skills("other_uses")?,
            equip_skills: self.skills("equip_skills")?,
            range: self.code(&self.entry, "range")?,
            on_install: self.code(&self.entry, "on_install")?,
            on_uninstall: self.code(&self.entry, "on_uninstall")?,
            is_passive: self.get("is_passive")?,
            is_for_all: self.get("is_for_all")?,
            deals_damage: self.get("deals_damage")?,
        })
    }

    fn printing(&mut self) -> Result<Printing> {
        let key = self.text("key")?;
        Ok(Printing {
            kind: self.catalog.find_kind(key).ok_or_else(|| self.problem("there is no such kind of card"))?,
            suit: Suit(self.get("suit")?),
            number: self.get("number")?,
            set: self.text("set")?,
            is_derived: self.get("is_derived")?,
        })
    }

    fn general(&mut self) -> Result<General> {
        let (key, package): (String, String) = (self.get("key")?, self.get("package")?);
        for skill in self.get::<Vec<String>>("missing_skills")? {
            self.warn(&package, format!("`{key}` plays without `{skill}`, which no loaded package defines"));
        }
        Ok(General {
            key: self.text("key")?,
            name: self.get("name")?,
            true_name: self.text("true_name")?,
            package: self.text("package")?,
            kingdoms: self.texts("kingdoms")?,
            gender: Gender(self.get("gender")?),
            hp: self.get("hp")?,
            max_hp: self.get("max_hp")?,
            shield: self.get("shield")?,
            skills: self.skills("skills")?,
            is_hidden: self.get("is_hidden")?,
        })
    }

    fn warn(&mut self, package: &str, message: String) {
        let warnings = &mut self.catalog.warnings;
        let span = Span { file: warnings.sources.len() as u32, start: 0, end: 0 };
        warnings.sources.push(Source::new(package, ""));
        warnings.diagnostics.push(Diagnostic::warning(span, message));
    }
}
