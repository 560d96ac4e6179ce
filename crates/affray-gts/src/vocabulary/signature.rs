//! Reads the signatures that vocabularies are declared with. They look like TypeScript:
//!
//! ```text
//! health: number
//! mut push(...items: T[]): number
//! drawCards(count: number, options?: {who?: 'my' | 'opp', filter?: (Entity) => any}): void
//! ```
//!
//! They are written by the provider, never by content, so a malformed one panics.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::types::{Callback, Type, Words};

#[derive(Debug)]
pub(crate) struct Signature {
    pub name: &'static str,
    /// As it is written, and the line that documents it.
    pub text: &'static str,
    pub doc: &'static str,
    /// `None` for a property.
    pub parameters: Option<Vec<Parameter>>,
    /// The type of the items that the last parameter gathers, if it does.
    pub rest: Option<Type>,
    pub result: Type,
    /// Whether it changes its receiver.
    pub mutates: bool,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub name: &'static str,
    pub ty: Type,
    pub is_optional: bool,
}

impl Signature {
    /// The parameters, without a rest parameter.
    pub fn fixed(&self) -> &[Parameter] {
        self.parameters.as_deref().unwrap_or_default()
    }

    pub fn takes(&self, count: usize) -> bool {
        let required = self.fixed().iter().filter(|parameter| !parameter.is_optional).count();
        count >= required && (self.rest.is_some() || count <= self.fixed().len())
    }

    /// The type of the argument at `index`.
    pub fn argument(&self, index: usize) -> &Type {
        self.fixed().get(index).map(|parameter| &parameter.ty).or(self.rest.as_ref()).unwrap_or(&Type::Any)
    }

    /// The parameters' names, for messages.
    pub fn outline(&self) -> String {
        let fixed = self.fixed().iter().map(|each| format!("{}{}", each.name, if each.is_optional { "?" } else { "" }));
        fixed.chain(self.rest.as_ref().map(|_| "...".into())).collect::<Vec<_>>().join(", ")
    }
}

pub(super) struct Parser<'a> {
    pub rest: &'static str,
    pub named: &'a FxHashMap<&'static str, Type>,
}

impl Parser<'_> {
    fn eat(&mut self, mark: &str) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, mark: &str) {
        assert!(self.eat(mark), "a signature lacks `{mark}` before `{}`", self.rest);
    }

    fn until(&mut self, ends: impl Fn(char) -> bool) -> &'static str {
        let text = self.rest.trim_start();
        let (taken, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        self.rest = rest;
        taken
    }

    fn name(&mut self) -> &'static str {
        self.until(|c| !c.is_alphanumeric())
    }

    fn separated<T>(&mut self, end: &str, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while !self.eat(end) {
            items.push(item(self));
            self.eat(",");
        }
        items
    }

    pub fn signature(mut self) -> Signature {
        let mutates = self.eat("mut ");
        let text = self.rest;
        let name = self.until(|c| c == '(' || c == ':');
        let mut rest = None;
        let parameters = self.eat("(").then(|| {
            let parameters = self.separated(")", |parser| {
                let (is_rest, name, is_optional) = (parser.eat("..."), parser.name(), parser.eat("?"));
                parser.expect(":");
                let ty = parser.union();
                rest = is_rest.then(|| ty.item());
                (!is_rest).then_some(Parameter { name, ty, is_optional })
            });
            parameters.into_iter().flatten().collect()
        });
        let result = if self.eat(":") { self.union() } else { Type::Nothing };
        assert!(self.rest.is_empty(), "the signature of `{name}` ends in `{}`", self.rest);
        Signature { name, text, doc: "", parameters, rest, result, mutates }
    }

    pub fn union(&mut self) -> Type {
        let (mut choices, mut members) = (Vec::new(), Vec::new());
        loop {
            if self.eat("'") {
                members.push(self.until(|c| c == '\''));
                self.expect("'");
            } else {
                choices.extend_from_slice(self.list().choices());
            }
            if !self.eat("|") {
                break;
            }
        }
        if !members.is_empty() {
            choices.push(Type::Words(Rc::new(Words { noun: "word", members, are_numbers: false })));
        }
        if choices.len() == 1 { choices.remove(0) } else { Type::Union(choices.into()) }
    }

    fn list(&mut self) -> Type {
        let mut ty = self.primary();
        while self.eat("[]") {
            ty = Type::list(ty);
        }
        ty
    }

    fn primary(&mut self) -> Type {
        if self.eat("(") {
            let mut parameters = self.separated(")", Self::union);
            if !self.eat("=>") {
                return parameters.remove(0);
            }
            return Type::Function(Rc::new(Callback { parameters, result: self.union() }));
        }
        if self.eat("{[") {
            let key = self.union();
            self.expect("]:");
            let value = self.union();
            self.expect("}");
            return Type::Table((key, value).into());
        }
        if self.eat("{") {
            let option = |parser: &mut Self| {
                let name = parser.name();
                parser.eat("?");
                parser.expect(":");
                (name, parser.union())
            };
            return Type::Options(self.separated("}", option).into());
        }
        match self.name() {
            "Set" => {
                self.expect("<");
                let item = self.union();
                self.expect(">");
                Type::Set(item.into())
            }
            letter if letter.len() == 1 => Type::Parameter(letter.as_bytes()[0]),
            name => self.named.get(name).unwrap_or_else(|| panic!("a signature names no type `{name}`")).clone(),
        }
    }
}
