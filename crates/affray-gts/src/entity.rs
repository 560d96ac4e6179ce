//! The attributes that entities have in every ruleset. A definition that uses only these runs in all of them.
//!
//! A provider puts [`entity_attributes`] and [`trigger_attributes`] among its own tables, and says through
//! [`EntityModel`] what a handler, a shield and a conflict become. It must declare the type `Event`.

use affray_core::symbol::{DURATION, SHIELD, USAGE};
use affray_core::{Diagnostic, Flow, Recreate, Span, Symbol, Tags, Usage, VariableSpec, closest, fail};
use smallvec::SmallVec;

use crate::symbol::PER_ROUND;
use crate::{Attribute, ClassId, FunctionId, Reader, Value, Vocabulary, attributes};

/// The noun under which variables are declared. The type `Variable` is any of them.
pub const VARIABLE: &str = "variable";
/// The type `OwnVariable` is a variable of the definition that the code is in.
pub(crate) const OWN_VARIABLE: &str = "own variable";
/// The noun under which tags are declared. The type `Tag` is any of them.
pub const TAG: &str = "tag";

/// Each is looked for among the others, as it is declared and as it is read.
const MAX_VARIABLES: usize = 1000;

pub(crate) fn declare<N: Copy>(vocabulary: &mut Vocabulary<N>) {
    vocabulary.words("Variable", VARIABLE, []);
    vocabulary.words("OwnVariable", OWN_VARIABLE, []);
    vocabulary.words("Tag", TAG, []);
    vocabulary.predeclare(TAG, ["shield"]);
    vocabulary.predeclare(VARIABLE, ["usage", "duration", "shield"]);
}

/// The part of a definition that the common attributes fill in.
#[derive(Debug, Default)]
pub struct EntityDraft {
    /// Its tags.
    pub tags: Tags,
    /// Its variables.
    pub variables: Vec<VariableSpec>,
    /// Whether it goes when its `usage` reaches 0.
    pub expires: bool,
    /// Whether it cannot go that way, so that its limits need names of their own.
    pub is_permanent: bool,
    limits: Vec<(Symbol, Options)>,
    unnamed_per_round: usize,
}

/// How a variable is declared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// How much it stacks by and up to, if it stacks. The defaults are its first value and the top of its range.
    pub append: Option<(Option<f64>, Option<f64>)>,
    /// Its smallest and largest value.
    pub range: Option<(f64, f64)>,
    /// Whether reaching 0 disposes of the entity.
    pub auto_dispose: Option<bool>,
    /// A limit's name.
    pub name: Option<Symbol>,
    overwrites: bool,
    is_uncounted: bool,
    per_round: bool,
}

/// Whose events a handler hears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ListenTo {
    /// Its own entity's.
    Myself,
    /// Those of the place that it is in.
    #[default]
    SameArea,
    /// Its side's.
    SamePlayer,
    /// Everyone's.
    All,
}

/// The part of a handler that the common attributes fill in.
#[derive(Debug, Default)]
pub struct TriggerDraft {
    /// Its conditions, in order.
    pub conditions: Vec<FunctionId>,
    /// Its action.
    pub body: Option<FunctionId>,
    /// Whose events it hears.
    pub listen_to: ListenTo,
    limits: Vec<(f64, Options, Span)>,
}

impl TriggerDraft {
    /// Adds a limit of `count` uses.
    pub fn limit(&mut self, count: f64, options: Options, span: Span) {
        self.limits.push((count, options, span));
    }

    /// Whether one of its limits is per round.
    pub fn is_limited_per_round(&self) -> bool {
        self.limits.iter().any(|(_, options, _)| options.per_round)
    }
}

impl AsMut<Self> for TriggerDraft {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

/// A provider's model of an entity.
pub trait EntityModel<N>: 'static {
    /// The common part.
    fn entity(&mut self) -> &mut EntityDraft;
    /// Reads the event and the block of an `on`. For `once`, `trigger` has its limit already.
    fn on(&mut self, reader: &mut Reader<'_, '_, N>, trigger: TriggerDraft) -> Flow;
    /// Adds the handler that spends the variable `shield` on damage.
    fn shield(&mut self, span: Span);
    /// Adds the handler that disposes of these others when this one arrives, here or `anywhere` on its side.
    fn conflict(&mut self, others: Vec<u32>, anywhere: bool, span: Span);
}

impl EntityDraft {
    /// Adds a tag that the provider knows or that content makes up. A near miss of a known one is a misspelling.
    pub fn tag<N: Copy>(&mut self, reader: &mut Reader<'_, '_, N>, tag: Symbol) {
        let (text, known) = (reader.text(tag), reader.predeclared(TAG));
        let is_new = known.clone().all(|known| known != text);
        if let Some(meant) = is_new.then(|| closest(text, known)).flatten() {
            let problem = Diagnostic::error(reader.span(), format!("there is no tag `{text}`"));
            reader.report(problem.help(format!("did you mean `{meant}`? A tag of your own must differ more")));
        }
        reader.declare(TAG, tag);
        self.tags.insert(tag);
    }

    /// Declares a variable.
    pub fn variable<N: Copy>(
        &mut self,
        reader: &mut Reader<'_, '_, N>,
        name: Symbol,
        initial: f64,
        options: Options,
    ) -> Flow {
        reader.declare(VARIABLE, name);
        if self.variables.len() == MAX_VARIABLES {
            return fail(format!("a definition can have at most {MAX_VARIABLES} variables"));
        }
        if self.variables.iter().any(|variable| variable.name == name) {
            return fail(format!("the variable `{}` is declared twice", reader.text(name)));
        }
        let mut spec = VariableSpec::new(name, initial);
        spec.range = options.range.unwrap_or(spec.range);
        spec.per_round =
            reader.text(name).strip_prefix("usagePerRound").is_some_and(|n| n.bytes().all(|b| b.is_ascii_digit()));
        spec.recreate = match options.append {
            Some((amount, limit)) => {
                Recreate::Append { amount: amount.unwrap_or(initial), limit: limit.unwrap_or(spec.range.1) }
            }
            None if options.overwrites => Recreate::Overwrite,
            None => Recreate::TakeMax,
        };
        if !initial.is_finite() || spec.range.0.partial_cmp(&spec.range.1).is_none_or(|order| order.is_gt()) {
            return fail("a variable needs a finite first value, and a range that runs upwards");
        }
        if matches!(spec.recreate, Recreate::Append { limit, .. } if limit > spec.range.1) {
            return fail("`append` goes above the variable's range");
        }
        self.variables.push(spec);
        Ok(())
    }

    /// Declares a handler's limits, and gives them in the order they are counted: the one per round first.
    pub fn limits<N: Copy>(&mut self, reader: &mut Reader<'_, '_, N>, trigger: &TriggerDraft) -> SmallVec<[Usage; 2]> {
        let mut usages = SmallVec::new();
        for (index, &(count, options, span)) in trigger.limits.iter().enumerate() {
            let is_repeated = trigger.limits[..index].iter().any(|(_, other, _)| other.per_round == options.per_round);
            let declared =
                if is_repeated { fail("this limit is given twice") } else { self.limit(reader, count, options) };
            match declared {
                Ok(variable) => {
                    let place = if options.per_round { 0 } else { usages.len() };
                    usages.insert(place, Usage { variable, counted: !options.is_uncounted });
                }
                Err(mut stop) => {
                    let message = stop.fault_mut().map(|fault| fault.message.clone()).unwrap_or_default();
                    reader.report(Diagnostic::error(span, message));
                }
            }
        }
        usages
    }

    fn limit<N: Copy>(&mut self, reader: &mut Reader<'_, '_, N>, count: f64, options: Options) -> Flow<Symbol> {
        let name = match options.name {
            Some(name) => name,
            None if self.is_permanent => return fail("a limit needs a name here, as in `usage 1 { name myLimit }`"),
            None if options.per_round => {
                let number = self.unnamed_per_round;
                self.unnamed_per_round += 1;
                reader.symbol(&if number == 0 { "usagePerRound".into() } else { format!("usagePerRound{number}") })
            }
            None => USAGE,
        };
        let expires = name == USAGE && options.auto_dispose != Some(false);
        if expires && self.is_permanent {
            return fail("this cannot be disposed of when its `usage` is spent: add `autoDispose false`");
        }
        self.expires |= expires;
        // Handlers that declare the same limit share it.
        let options = Options { auto_dispose: Some(expires), name: None, ..options };
        let is_same_count = self.variables.iter().any(|variable| variable.name == name && variable.initial == count);
        if !(is_same_count && self.limits.contains(&(name, options))) {
            self.variable(reader, name, count, options)?;
            self.limits.push((name, options));
        }
        Ok(name)
    }
}

/// Reads the block of a variable. With `disposes`, it may also hold `autoDispose`.
pub fn options<N: Copy + 'static>(reader: &mut Reader<'_, '_, N>, mut options: Options, disposes: bool) -> Options {
    reader.block(&[variable_options(), if disposes { dispose_options() } else { &[] }], &mut options);
    options
}

fn variable_options<N: Copy + 'static>() -> &'static [Attribute<Options, N>] {
    const {
        attributes! {
            /// Creating the entity again adds to the variable, up to a limit.
            "append(limit?: number | boolean | {limit?: number, value?: number})" => |reader, options, limit: Value| {
                let keys = ["value", "limit"].map(|key| reader.symbol(key));
                let [amount, most] = keys.map(|key| reader.heap().property(limit, key));
                let mut append = (amount.get()?, limit.as_number().or(most.get()?));
                reader.block(&[append_options()], &mut append);
                options.append = (limit != false.into()).then_some(append);
            };
            /// Creating the entity again sets the variable, even to less than it holds.
            "forceOverwrite(on?: boolean)" => |_, options, on: Option<bool>| options.overwrites = on.unwrap_or(true);
            /// The variable stays from 0 to this, or between these two.
            "range(range: number | number[])" => |reader, options, range: Value| {
                options.range = Some(match reader.items(range)?[..] {
                    [most] if !range.is(ClassId::LIST) => (0.0, most),
                    [least, most] => (least, most),
                    _ => return fail("a range is a largest value, or a pair of the smallest and the largest"),
                });
            };
            /// Whether a client shows the variable on the entity's icon. It does not affect play.
            "visible(on?: boolean)" => |_, _, _on: Option<bool>| {};
        }
    }
}

type Append = (Option<f64>, Option<f64>);

fn append_options<N: Copy + 'static>() -> &'static [Attribute<Append, N>] {
    const {
        attributes! {
            /// How much is added each time.
            "value(amount: number)" => |_, append, amount: f64| append.0 = Some(amount);
            /// Where stacking stops.
            "limit(most: number)" => |_, append, most: f64| append.1 = Some(most);
        }
    }
}

fn dispose_options<N: Copy + 'static>() -> &'static [Attribute<Options, N>] {
    const {
        attributes! {
            /// Whether the entity goes when this reaches 0.
            "autoDispose(on?: boolean)" => |_, options, on: Option<bool>| options.auto_dispose = on.or(Some(true));
        }
    }
}

fn limit_options<N: Copy + 'static>() -> &'static [Attribute<Options, N>] {
    const {
        attributes! {
            /// Whether each use lowers the limit. If not, the action calls `:consumeUsage()`.
            "autoDecrease(on?: boolean)" => |_, options, on: Option<bool>| options.is_uncounted = on == Some(false);
            /// The variable that holds the limit.
            "name(variable: string)" => |_, options, name: Symbol| options.name = Some(name);
        }
    }
}

/// `tags`, which also suits what is no entity.
pub fn tag_attributes<M: EntityModel<N>, N: Copy + 'static>() -> &'static [Attribute<M, N>] {
    const {
        attributes! {
            /// Labels that queries and conditions can test.
            "tags(...tags: Tag[])" => |reader, model, tags: Value| {
                for tag in reader.items(tags)? {
                    M::entity(model).tag(reader, tag);
                }
            };
        }
    }
}

/// The attributes of every entity, besides its [tags](tag_attributes).
pub fn entity_attributes<M: EntityModel<N>, N: Copy + 'static>() -> &'static [Attribute<M, N>] {
    const {
        attributes! {
            /// A number that each instance keeps.
            "variable(name: string, value: number)" => |reader, model, name: Symbol, value: f64| {
                let options = options(reader, Options::default(), false);
                M::entity(model).variable(reader, name, value, options)?;
            };
            /// How many uses the entity has. Handlers spend them with `:consumeUsage()`.
            "usage(count: number)" => |reader, model, count: f64| {
                let options = options(reader, Options::default(), true);
                M::entity(model).limit(reader, count, options)?;
            };
            /// How long the entity lasts.
            "duration(length: number)" => |reader, model, length: f64| {
                let options = options(reader, Options::default(), false);
                M::entity(model).variable(reader, DURATION, length, options)?;
            };
            /// The entity lasts until the end of the round.
            "oneDuration()" => |reader, model| {
                let options = options(reader, Options::default(), false);
                M::entity(model).variable(reader, DURATION, 1.0, options)?;
            };
            /// Absorbs this much damage. Creating it again stacks up to `most`, or without limit for `open`.
            "shield(amount: number, most?: number | 'open')" => |reader, model, amount: f64, most: Value| {
                let limit = if most.is_nullish() { Some(amount) } else { most.as_number() };
                let entity = M::entity(model);
                entity.tags.insert(SHIELD);
                entity.variable(reader, SHIELD, amount, Options { append: Some((None, limit)), ..Options::default() })?;
                model.shield(reader.span());
            };
            /// On arrival, disposes of these others in its place. `crossCharacter` widens that to all of its side's.
            "conflictWith(...others: (number | 'crossCharacter')[])" => |reader, model, others: Value| {
                let others = reader.items::<Value>(others)?;
                let (words, ids): (Vec<_>, Vec<_>) = others.into_iter().partition(|other| other.is(ClassId::TEXT));
                let ids = ids.into_iter().map(Value::get).collect::<Flow<_>>()?;
                M::conflict(model, ids, !words.is_empty(), reader.span());
            };
            /// A handler: what the entity does when an event happens.
            "on(event: Event)" => |reader, model| M::on(model, reader, TriggerDraft::default())?;
            /// A handler with `usage 1`.
            "once(event: Event)" => |reader, model| {
                let mut trigger = TriggerDraft::default();
                trigger.limit(1.0, Options::default(), reader.span());
                M::on(model, reader, trigger)?;
            };
            /// Statements that handlers share through `:callSnippet.name(argument)`. In them, `:e` is the argument.
            "defineSnippet(name?: any, schema?: any)" => |reader, _, name: Value, schema: Value| {
                if name.is(ClassId::CLOSURE) || schema.is(ClassId::CLOSURE) {
                    return fail("a snippet's statements go in a block: write `defineSnippet name { ... }`");
                }
                reader.snippet(name.as_text())
            };
        }
    }
}

/// `usage`, for anything that is used a limited number of times.
pub fn limit_attributes<M: AsMut<TriggerDraft> + 'static, N: Copy + 'static>() -> &'static [Attribute<M, N>] {
    const {
        attributes! {
            /// How often this may be used: `usage 2` in all, or `usage perRound, 1`.
            "usage(count: number | 'perRound', each?: number)" => |reader, model, count: Value, each: Option<f64>| {
                let mut options = Options { per_round: count == PER_ROUND.into(), ..Options::default() };
                reader.block(&[variable_options(), dispose_options(), limit_options()], &mut options);
                let count = match (count.as_number(), each) {
                    (Some(count), None) | (None, Some(count)) => count,
                    _ => return fail("write `usage N` or `usage perRound, N`"),
                };
                M::as_mut(model).limit(count, options, reader.span());
            };
        }
    }
}

/// The attributes of every handler, besides its [limits](limit_attributes).
pub fn trigger_attributes<M: AsMut<TriggerDraft> + 'static, N: Copy + 'static>() -> &'static [Attribute<M, N>] {
    const {
        attributes! {
            /// The handler runs only if this holds. What the condition does to the battle is undone.
            "when(condition: Code)" => |reader, model, code: Value| {
                M::as_mut(model).conditions.push(reader.function(code)?)
            };
            /// Whose events the handler hears.
            "listenTo(who: 'myself' | 'sameArea' | 'samePlayer' | 'all')" => |reader, model, who: Symbol| {
                M::as_mut(model).listen_to = match reader.text(who) {
                    "myself" => ListenTo::Myself,
                    "sameArea" => ListenTo::SameArea,
                    "samePlayer" => ListenTo::SamePlayer,
                    _ => ListenTo::All,
                };
            };
            /// What the handler does.
            "~action(body: Code)" => |reader, model, code: Value| M::as_mut(model).body = Some(reader.function(code)?);
        }
    }
}
