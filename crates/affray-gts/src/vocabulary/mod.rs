//! The words that content may use: each declared once, with its types, a line of documentation and its native.

mod library;
mod signature;
mod types;

use std::rc::Rc;

use affray_core::{Flow, Symbols};
use rustc_hash::FxHashMap;

use crate::machine::{Dynamic, Iteration};
use crate::{Args, ClassId, Heap, Value};
pub(crate) use signature::Signature;
pub(crate) use types::{Bindings, Callback, Type, Words};

/// What a word does. `N` is the provider's handle for a function of the battle.
#[derive(Clone, Copy, Debug)]
pub enum Native<N> {
    /// It is always this value.
    Const(Value),
    /// It needs no battle, so with constant arguments it runs once, in the compiler.
    Pure(fn(&mut Heap, &Args) -> Flow<Value>),
    /// It is a library function that calls back into content.
    #[doc(hidden)]
    Iterate(Iteration),
    /// It reads or changes the battle.
    Host(N),
}

/// One row of a vocabulary.
#[derive(Clone, Copy, Debug)]
pub struct Entry<N> {
    /// Its name and types. A name like `hands.length` is a faster way to the same value, which the compiler picks
    /// where it can. `[](key: K)` and `[]=(key: K, value: V)` read and write every other property.
    pub signature: &'static str,
    /// What it does, in one line.
    pub doc: &'static str,
    /// How.
    pub native: Native<N>,
}

/// Lists [`Entry`]s. Each row is a doc comment, a signature and a closure, whose first parameter is the heap or the
/// host and whose others are [`FromValue`](crate::FromValue). `$wrap` turns that closure into a [`Native`].
#[macro_export]
macro_rules! natives {
    ($wrap:expr; $(#[doc = $doc:literal] $signature:literal =>
        |$host:pat_param $(, $arg:ident: $ty:ty)*| $body:expr;)*) => {
        [$($crate::Entry {
            signature: $signature,
            doc: $doc,
            native: $wrap(|$host, args| {
                let &[$($arg,)* ..] = args;
                $(let $arg = $arg.get::<$ty>()?;)*
                Ok($crate::Value::from($body))
            }),
        }),*]
    };
}

pub(crate) struct Member<N> {
    pub signature: Signature,
    pub native: Native<N>,
}

pub(crate) struct Class<N> {
    pub name: &'static str,
    /// Whether it is JavaScript's, and so the same for every provider.
    pub is_library: bool,
    /// As it reads in a message: "an entity", "`Math`".
    pub noun: &'static str,
    pub parent: Option<ClassId>,
    /// Whether there is only one, so that its natives take no receiver.
    pub is_singleton: bool,
    pub members: FxHashMap<&'static str, Vec<Member<N>>>,
}

/// A provider's words, on top of the JavaScript library that all share.
pub struct Vocabulary<N> {
    pub(crate) classes: FxHashMap<ClassId, Class<N>>,
    pub(crate) types: FxHashMap<&'static str, Type>,
    /// Named types, as they are written.
    pub(crate) aliases: FxHashMap<&'static str, &'static str>,
    /// The doc lines of words, by noun and word.
    pub(crate) explanations: FxHashMap<(&'static str, &'static str), &'static str>,
    next_namespace: u8,
    /// The class whose members are the `:shortcuts`.
    pub(crate) context: ClassId,
    /// The class whose members need no import.
    pub(crate) global: ClassId,
    /// Words that content may expect, with what to write instead.
    pub(crate) advice: FxHashMap<&'static str, &'static str>,
    pub(crate) predeclared: Vec<(&'static str, &'static str)>,
    pub(crate) symbols: Symbols,
}

impl<N: Copy> Vocabulary<N> {
    /// The library alone. `symbols` are the `NAMES` of the provider's [`symbols!`](affray_core::symbols), which come
    /// after [`symbol::END`](crate::symbol::END).
    pub fn new(symbols: &[&str]) -> Self {
        let types = [
            ("any", Type::Any),
            ("number", Type::Number),
            ("boolean", Type::Boolean),
            ("string", Type::Text),
            ("Code", Type::Code),
        ];
        let mut vocabulary = Self {
            classes: FxHashMap::default(),
            types: types.into_iter().collect(),
            aliases: FxHashMap::default(),
            explanations: FxHashMap::default(),
            next_namespace: ClassId::FIRST_NAMESPACE,
            context: ClassId::NOTHING,
            global: ClassId::NOTHING,
            advice: FxHashMap::default(),
            predeclared: Vec::new(),
            symbols: Symbols::new(&[crate::symbol::NAMES, symbols]),
        };
        vocabulary.global = vocabulary.singleton("Global", "the module");
        vocabulary.context = vocabulary.singleton("Context", "the context");
        library::declare(&mut vocabulary);
        vocabulary.classes.values_mut().for_each(|class| class.is_library = true);
        crate::entity::declare(&mut vocabulary);
        vocabulary
    }

    /// Declares a class. `noun` is how messages name one of its values.
    pub fn class(&mut self, name: &'static str, noun: &'static str, id: ClassId, parent: Option<ClassId>) {
        let members = FxHashMap::default();
        self.classes.insert(id, Class { name, is_library: false, noun, parent, is_singleton: false, members });
        self.types.insert(name, Type::Class(id));
    }

    /// Declares a class with one value, whose natives take no receiver.
    pub fn singleton(&mut self, name: &'static str, noun: &'static str) -> ClassId {
        let id = ClassId(self.next_namespace);
        self.next_namespace += 1;
        let members = FxHashMap::default();
        self.classes.insert(id, Class { name, is_library: false, noun, parent: None, is_singleton: true, members });
        self.types.insert(name, Type::Class(id));
        id
    }

    /// Declares a singleton that content reaches by its name, such as `Math`.
    pub fn namespace(&mut self, name: &'static str) {
        let id = self.singleton(name, name);
        self.constant(self.global, name, Type::Class(id), Value::object(id, 0));
    }

    /// Declares a namespace of numbers.
    pub fn enumeration(&mut self, name: &'static str, members: impl IntoIterator<Item = (&'static str, u32)>) {
        let id = ClassId(self.next_namespace);
        self.namespace(name);
        for (member, number) in members {
            self.constant(id, member, Type::Number, number.into());
        }
    }

    fn constant(&mut self, class: ClassId, name: &'static str, result: Type, value: Value) {
        let signature = Signature { name, text: name, doc: "", parameters: None, rest: None, result, mutates: false };
        self.insert(class, Member { signature, native: Native::Const(value) });
    }

    /// Declares a type whose values are these texts. With none, they are those that content
    /// [declares](crate::Reader::declare) under `noun`.
    pub fn words(&mut self, name: &'static str, noun: &'static str, members: impl IntoIterator<Item = &'static str>) {
        let words = Words { noun, members: members.into_iter().collect(), are_numbers: false };
        self.types.insert(name, Type::Words(Rc::new(words)));
    }

    /// Declares a type whose values are the ids that content [declares](crate::Reader::declare) under `noun`.
    pub fn ids(&mut self, name: &'static str, noun: &'static str) {
        self.types.insert(name, Type::Words(Rc::new(Words { noun, members: Vec::new(), are_numbers: true })));
    }

    /// Declares words under `noun` that need no definition.
    pub fn predeclare(&mut self, noun: &'static str, words: impl IntoIterator<Item = &'static str>) {
        self.predeclared.extend(words.into_iter().map(|word| (noun, word)));
    }

    /// Gives words of a noun, such as events, a line of documentation each.
    pub fn explain(&mut self, noun: &'static str, lines: &[(&'static str, &'static str)]) {
        self.explanations.extend(lines.iter().map(|&(word, doc)| ((noun, word), doc)));
    }

    /// Names a type.
    pub fn alias(&mut self, name: &'static str, ty: &'static str) {
        self.aliases.insert(name, ty);
        let ty = self.parse_type(ty);
        self.types.insert(name, ty);
    }

    /// Adds members to the class of this name. `Context` holds the `:shortcuts`, and `Global` the free names.
    pub fn members(&mut self, class: &str, entries: impl IntoIterator<Item = Entry<N>>) {
        let class = self.types[class].class().expect("members belong to a class");
        for Entry { signature, doc, native } in entries {
            self.insert(class, Member { signature: Signature { doc, ..self.parse(signature) }, native });
        }
    }

    /// Says what to write in place of a member, attribute or word that does not exist, or of text where a class with
    /// this noun is wanted.
    pub fn advise(&mut self, advice: impl IntoIterator<Item = (&'static str, &'static str)>) {
        self.advice.extend(advice);
    }

    fn insert(&mut self, class: ClassId, member: Member<N>) {
        let members = &mut self.classes.get_mut(&class).expect("the class is declared").members;
        members.entry(member.signature.name).or_default().push(member);
    }

    pub(crate) fn parse(&self, signature: &'static str) -> Signature {
        signature::Parser { rest: signature, named: &self.types }.signature()
    }

    pub(crate) fn parse_type(&self, ty: &'static str) -> Type {
        signature::Parser { rest: ty, named: &self.types }.union()
    }

    /// A class, then its ancestors.
    pub(crate) fn lineage(&self, class: ClassId) -> impl Iterator<Item = (ClassId, &Class<N>)> {
        let entry = |id| Some((id, self.classes.get(&id)?));
        std::iter::successors(entry(class), move |(_, class)| entry(class.parent?))
    }

    /// The overloads of a member.
    pub(crate) fn member(&self, class: ClassId, name: &str) -> Option<&[Member<N>]> {
        self.lineage(class).find_map(|(_, class)| class.members.get(name)).map(Vec::as_slice)
    }

    pub(crate) fn member_names(&self, class: ClassId) -> impl Iterator<Item = &'static str> {
        self.lineage(class)
            .flat_map(|(_, class)| class.members.keys().copied())
            .filter(|name| !name.contains(['.', '[']))
    }

    /// Whether a value of type `given` can stand where `wanted` is.
    pub(crate) fn fits(&self, given: &Type, wanted: &Type) -> bool {
        wanted.choices().iter().any(|wanted| match (given.class(), wanted.class()) {
            (Some(ClassId::LIST | ClassId::SET), Some(ClassId::LIST)) => self.fits(&given.item(), &wanted.item()),
            (Some(ClassId::CLOSURE), Some(ClassId::CLOSURE)) => (*given == Type::Code) == (*wanted == Type::Code),
            (Some(given), Some(wanted)) => given == wanted || self.lineage(given).any(|(class, _)| class == wanted),
            _ => true,
        })
    }

    /// A type as it reads in a message.
    pub(crate) fn describe(&self, ty: &Type) -> String {
        match ty {
            Type::Union(choices) => choices.iter().map(|choice| self.describe(choice)).collect::<Vec<_>>().join(" or "),
            Type::Words(words) if words.noun == "word" => format!("\"{}\"", words.members.join("\" or \"")),
            Type::Words(words) if words.are_numbers => "an id".into(),
            Type::Code => "code in `:( ... )` or `:{ ... }`".into(),
            Type::List(item) if item.class().is_some() => format!("an array (each {})", self.describe(item)),
            _ => ty.class().and_then(|class| self.classes.get(&class)).map_or("a value", |class| class.noun).into(),
        }
    }

    /// A type as a signature would have it.
    pub(crate) fn spell(&self, ty: &Type) -> String {
        let all = |types: &[Type], between| types.iter().map(|ty| self.spell(ty)).collect::<Vec<_>>().join(between);
        let name = || self.types.iter().filter(|(_, named)| *named == ty).map(|(name, _)| *name).min();
        match ty {
            Type::Any | Type::Broken | Type::Parameter(_) => "any".into(),
            Type::Nothing => "undefined".into(),
            Type::Class(class) => self.classes[class].name.into(),
            _ if let Some(name) = name() => name.into(),
            Type::Words(words) => format!("'{}'", words.members.join("' | '")),
            Type::List(item) if matches!(**item, Type::Union(_)) => format!("({})[]", self.spell(item)),
            Type::List(item) => format!("{}[]", self.spell(item)),
            Type::Set(item) => format!("Set<{}>", self.spell(item)),
            Type::Function(function) => {
                format!("({}) => {}", all(&function.parameters, ", "), self.spell(&function.result))
            }
            Type::Union(choices) => all(choices, " | "),
            _ => "object".into(),
        }
    }

    /// Every member by class and name, for calls that are resolved at run time.
    pub(crate) fn dynamic_members(&self, symbols: &mut Symbols) -> DynamicMembers<N> {
        let mut ids: Vec<_> = self.classes.keys().copied().collect();
        ids.sort_by_key(|id| id.0);
        let mut table = FxHashMap::default();
        for id in ids {
            for (_, class) in self.lineage(id) {
                for (name, overloads) in &class.members {
                    let dynamic = |Member { signature, native }: &Member<N>| Dynamic {
                        native: *native,
                        is_method: signature.parameters.is_some(),
                        takes_receiver: !class.is_singleton,
                        fixed: signature.fixed().len(),
                        has_rest: signature.rest.is_some(),
                    };
                    table.entry((id, symbols.intern(name))).or_insert_with(|| overloads.iter().map(dynamic).collect());
                }
            }
        }
        table
    }
}

type DynamicMembers<N> = FxHashMap<(ClassId, affray_core::Symbol), Vec<Dynamic<N>>>;
