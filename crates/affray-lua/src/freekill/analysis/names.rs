//! The names that a file expects others to provide, and those that it defines.

use rustc_hash::FxHashSet;

use super::tree::{Block, Expression, Name, Statement, Tree};

/// What a method is called on, where its name makes that plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Receiver {
    Room,
    Player,
    Unknown,
}

/// How a name is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Member {
    /// `name`
    Global,
    /// `Global.name` or `Global:name(...)`
    OfGlobal(String),
    /// `receiver:name(...)`
    Method(Receiver),
}

/// One use of a name. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct MemberUse {
    pub member: Member,
    pub name: String,
    pub line: usize,
    pub column: usize,
}

/// The names that a file gives a value.
#[derive(Debug, Default)]
pub(super) struct DefinedNames {
    pub globals: FxHashSet<String>,
    /// The fields and methods that it assigns, whatever they belong to.
    pub members: FxHashSet<String>,
    /// The keys in its table constructors.
    pub keys: FxHashSet<String>,
}

#[derive(Debug, Default)]
pub(super) struct Names {
    pub uses: Vec<MemberUse>,
    pub defined: DefinedNames,
}

impl Names {
    pub fn of(tree: &Tree<'_>) -> Self {
        let mut walk = Walk { tree, names: Self::default() };
        walk.block(&tree.main);
        walk.names.uses.sort_by_key(|each| (each.line, each.column));
        walk.names
    }
}

struct Walk<'t> {
    tree: &'t Tree<'t>,
    names: Names,
}

impl Walk<'_> {
    fn block(&mut self, block: &Block<'_>) {
        for statement in block {
            match statement {
                Statement::Declare(_, values) | Statement::Return(values) => self.each(values),
                Statement::Assign(places, _) if places.iter().all(is_for_bots) => {}
                Statement::Assign(places, values) => {
                    places.iter().for_each(|place| self.place(place));
                    self.each(values);
                }
                Statement::Call(call) => self.expression(call),
                Statement::If(branches, otherwise) => {
                    for (condition, block) in branches {
                        self.expression(condition);
                        self.block(block);
                    }
                    self.block(otherwise);
                }
                Statement::NumericFor(inputs, body) | Statement::GenericFor(inputs, body) => {
                    self.each(inputs);
                    self.block(body);
                }
                Statement::Loop(condition, body) => {
                    self.expression(condition);
                    self.block(body);
                }
                Statement::Break | Statement::Goto => {}
            }
        }
    }

    fn place(&mut self, place: &Expression<'_>) {
        let (object, name) = match place {
            Expression::Global(name) => return define(&mut self.names.defined.globals, name.text),
            Expression::Field(object, name) => (object, name.text),
            Expression::Index(object, key) if let Expression::Text(name) = **key => (object, name),
            _ => return self.expression(place),
        };
        let is_global = matches!(**object, Expression::Global(table) if table.text == "_G");
        define(if is_global { &mut self.names.defined.globals } else { &mut self.names.defined.members }, name);
        self.expression(object);
    }

    fn each(&mut self, expressions: &[Expression<'_>]) {
        expressions.iter().for_each(|expression| self.expression(expression));
    }

    fn expression(&mut self, expression: &Expression<'_>) {
        match expression {
            Expression::Call(..) | Expression::Method(..) if is_for_bots(expression) => {}
            Expression::Global(name) => self.note(Member::Global, *name),
            Expression::Field(object, name) => {
                self.expression(object);
                if let Expression::Global(global) = **object {
                    self.note(Member::OfGlobal(global.text.to_owned()), *name);
                }
            }
            Expression::Method(object, name, arguments) => {
                self.expression(object);
                let member = match **object {
                    Expression::Global(global) => Member::OfGlobal(global.text.to_owned()),
                    _ => Member::Method(self.receiver(object)),
                };
                self.note(member, *name);
                self.each(arguments);
            }
            Expression::Call(callee, arguments) => {
                self.expression(callee);
                self.each(arguments);
            }
            Expression::Index(left, right) | Expression::Binary(_, left, right) => {
                self.expression(left);
                self.expression(right);
            }
            Expression::Not(inner) | Expression::Unary(inner) => self.expression(inner),
            Expression::Function(function) => self.block(&self.tree.functions[*function].body),
            Expression::Table(keys, parts) => {
                keys.iter().for_each(|key| define(&mut self.names.defined.keys, key));
                self.each(parts);
            }
            Expression::NilOrFalse
            | Expression::Zero
            | Expression::Text(_)
            | Expression::Constant
            | Expression::Varargs
            | Expression::Local(_) => {}
        }
    }

    fn receiver(&self, object: &Expression<'_>) -> Receiver {
        match object {
            Expression::Local(local) => match self.tree.locals[*local].name {
                "room" => Receiver::Room,
                "player" | "target" => Receiver::Player,
                _ => Receiver::Unknown,
            },
            Expression::Field(_, field) if field.text == "room" => Receiver::Room,
            Expression::Method(_, method, _) if method.text == "currentRoom" => Receiver::Room,
            _ => Receiver::Unknown,
        }
    }

    fn note(&mut self, member: Member, name: Name<'_>) {
        self.names.uses.push(MemberUse { member, name: name.text.to_owned(), line: name.line, column: name.column });
    }
}

fn define(names: &mut FxHashSet<String>, name: &str) {
    if !names.contains(name) {
        names.insert(name.to_owned());
    }
}

/// Whether a chain such as `skill:addAI(...)` or `fk.ai_use_card[name]` concerns FreeKill's bots, which never run here.
fn is_for_bots(chain: &Expression<'_>) -> bool {
    let is_bots = |name: &Name<'_>| {
        matches!(name.text, "addAI" | "SmartAI" | "RandomAI" | "TrustAI" | "AI") || name.text.starts_with("ai_")
    };
    match chain {
        Expression::Global(name) => is_bots(name),
        Expression::Method(object, name, _) => is_bots(name) || is_for_bots(object),
        Expression::Field(object, name) if matches!(**object, Expression::Global(_)) => {
            is_bots(name) || is_for_bots(object)
        }
        Expression::Field(object, _) | Expression::Index(object, _) | Expression::Call(object, _) => {
            is_for_bots(object)
        }
        _ => false,
    }
}
