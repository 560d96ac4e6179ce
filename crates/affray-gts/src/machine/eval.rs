//! The interpreter. `base` is always where the running function's slots start on the heap's stack.

use affray_core::{Flow, Span, Stop, fail};
use oxc_syntax::operator::LogicalOperator;

use super::code::RecordEntry;
use super::{Args, ClassId, Element, Expr, Function, FunctionId, Heap, Place, Program, Stmt, Value, members};
use super::{binary, iterate, unary};
use crate::Native;

/// How deep calls may nest.
const CALL_DEPTH: u32 = 400;
/// More than the deepest function body needs.
const STACK_RESERVE: usize = 256 << 10;
const STACK_SEGMENT: usize = 4 << 20;

const DONE: Value = Value::object(ClassId::SIGNAL, 0);
const BREAK: Value = Value::object(ClassId::SIGNAL, 1);
const CONTINUE: Value = Value::object(ClassId::SIGNAL, 2);

/// What code runs against. `'r` is the lifetime of the compiled content.
pub trait Host<'r> {
    /// The provider's handle for a native.
    type Native: Copy + 'r;

    /// The code.
    fn program(&self) -> &'r Program<Self::Native>;
    /// The memory, which began as a clone of the program's constants.
    fn heap(&mut self) -> &mut Heap;
    /// Runs a native.
    fn native(&mut self, native: Self::Native, args: &Args) -> Flow<Value>;
    /// Gives the argument that [`Value::DEFERRED`] was passed for. It must be the same each time within a call.
    fn deferred(&mut self) -> Flow<Value> {
        Ok(Value::UNDEFINED)
    }
    /// Gives `list.filter(test)` if the host has a quicker way to it. The list is long, and `test` takes only the item.
    fn sift(&mut self, _list: Value, _test: Value) -> Flow<Option<Value>> {
        Ok(None)
    }
}

/// Makes sure that there is stack enough for one more function body.
#[inline]
pub(super) fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_RESERVE, STACK_SEGMENT, work)
}

/// Runs a function that captures nothing, such as a handler.
#[inline(never)]
pub fn run<'r, H: Host<'r>>(host: &mut H, function: FunctionId) -> Flow<Value> {
    let function = &host.program().functions[function.0 as usize];
    let base = host.heap().stack.len();
    host.heap().open_frame(base + function.slots);
    enter(host, function, base, false)
}

/// Calls a function value.
#[inline]
pub fn call<'r, H: Host<'r>>(host: &mut H, closure: Value, args: &[Value]) -> Flow<Value> {
    let base = host.heap().stack.len();
    args.iter().for_each(|&arg| host.heap().stack.push(arg));
    call_with_stack(host, closure, base)
}

/// Calls a function value whose arguments are on the stack above `base`.
pub(super) fn call_with_stack<'r, H: Host<'r>>(host: &mut H, closure: Value, base: usize) -> Flow<Value> {
    let function = &host.program().functions[host.heap().function(closure)?.0 as usize];
    open_frame(host.heap(), function, closure, base);
    enter(host, function, base, false)
}

/// A function value that is called again and again, by a caller that has made [room](with_stack) for it.
pub(super) struct Callback<'r, N> {
    closure: Value,
    function: &'r Function<N>,
}

impl<'r, N: Copy> Callback<'r, N> {
    pub fn new(host: &mut impl Host<'r, Native = N>, closure: Value) -> Flow<Self> {
        Ok(Self { closure, function: &host.program().functions[host.heap().function(closure)?.0 as usize] })
    }

    pub fn parameters(&self) -> usize {
        self.function.parameters
    }

    #[inline(always)]
    pub fn call(&self, host: &mut impl Host<'r, Native = N>, args: &[Value]) -> Flow<Value> {
        let (heap, function) = (host.heap(), self.function);
        let base = heap.stack.len();
        args.iter().take(function.parameters).for_each(|&arg| heap.stack.push(arg));
        open_frame(heap, function, self.closure, base);
        enter(host, function, base, true)
    }
}

/// Turns the arguments that are on the stack above `base` into a function's slots.
#[inline(always)]
fn open_frame<N>(heap: &mut Heap, function: &Function<N>, closure: Value, base: usize) {
    heap.stack.truncate(base + function.parameters);
    heap.open_frame(base + function.slots);
    for (index, &slot) in function.captures.iter().enumerate() {
        heap.stack[base + usize::from(slot)] = heap.slots(closure)[1 + index];
    }
}

#[inline(always)]
fn enter<'r, H: Host<'r>>(host: &mut H, function: &'r Function<H::Native>, base: usize, has_room: bool) -> Flow<Value> {
    let heap = host.heap();
    heap.depth += 1;
    let is_nested = heap.depth > if has_room { CALL_DEPTH } else { 1 };
    let result = match (heap.spend(1 + function.slots), &function.body) {
        (Err(stop), _) => Err(stop),
        (_, body) if is_nested => execute_nested(host, body, base),
        (_, Stmt::Return(value)) => eval(host, value, base),
        (_, body) => execute(host, body, base),
    };
    // A host may end the unwinding and go on, so the frame goes however the function ends.
    let heap = host.heap();
    heap.depth -= 1;
    heap.stack.truncate(base);
    let result = at(host, &function.span, result)?;
    Ok(if result == DONE { Value::UNDEFINED } else { result })
}

#[inline(never)]
fn execute_nested<'r, H: Host<'r>>(host: &mut H, body: &'r Stmt<H::Native>, base: usize) -> Flow<Value> {
    if host.heap().depth > CALL_DEPTH {
        return fail(format!("calls nest more than {CALL_DEPTH} deep, so they may never end"));
    }
    with_stack(|| execute(host, body, base))
}

#[inline(always)]
fn at<'r, H: Host<'r>, T>(host: &H, span: &Span, result: Flow<T>) -> Flow<T> {
    result.map_err(|stop| locate(host.program(), *span, stop))
}

#[cold]
#[inline(never)]
fn locate<N>(program: &Program<N>, span: Span, stop: Stop) -> Stop {
    stop.at(|| program.locate(span))
}

/// Gives the returned value, or the signal that says how else the statement ended.
fn execute<'r, H: Host<'r>>(host: &mut H, stmt: &'r Stmt<H::Native>, base: usize) -> Flow<Value> {
    match stmt {
        Stmt::Expr(expr) => eval(host, expr, base).map(|_| DONE),
        Stmt::Return(expr) => eval(host, expr, base),
        Stmt::Block(body) => execute_all(host, body, base),
        Stmt::If(test, then, otherwise) => match (eval(host, test, base)?.is_truthy(), otherwise) {
            (true, _) => execute(host, then, base),
            (false, Some(otherwise)) => execute(host, otherwise, base),
            (false, None) => Ok(DONE),
        },
        Stmt::Break => Ok(BREAK),
        Stmt::Continue => Ok(CONTINUE),
        Stmt::Loop(..) | Stmt::ForOf(..) | Stmt::Switch { .. } => execute_breakable(host, stmt, base),
    }
}

#[inline]
fn execute_all<'r, H: Host<'r>>(host: &mut H, body: &'r [Stmt<H::Native>], base: usize) -> Flow<Value> {
    for stmt in body {
        if let Stmt::Expr(expr) = stmt {
            eval(host, expr, base)?;
            continue;
        }
        let signal = execute(host, stmt, base)?;
        if signal != DONE {
            return Ok(signal);
        }
    }
    Ok(DONE)
}

#[inline(never)]
fn execute_breakable<'r, H: Host<'r>>(host: &mut H, stmt: &'r Stmt<H::Native>, base: usize) -> Flow<Value> {
    let mut signal = DONE;
    let goes_on = |signal| signal == DONE || signal == CONTINUE;
    match stmt {
        Stmt::Loop(parts, span) => {
            for part in parts.iter().cycle() {
                let spent = host.heap().spend(1);
                at(host, span, spent)?;
                signal = execute(host, part, base)?;
                if !goes_on(signal) {
                    break;
                }
            }
        }
        Stmt::ForOf(slot, list, body, span) => {
            let list = eval(host, list, base)?;
            let mut last = None;
            for index in 0.. {
                let heap = host.heap();
                // The items after a deleted one have moved up, so one of them would be skipped.
                if list.is(ClassId::SET) && index > 0 && heap.slots(list).get(index - 1).copied() != last {
                    return at(host, span, fail("a loop cannot delete from its set: loop over `[...set]`"));
                }
                let item = heap.spend(1).and_then(|()| Ok(heap.items(list)?.get(index).copied()));
                let Some(item) = at(host, span, item)? else { return Ok(DONE) };
                last = Some(item);
                host.heap().stack[base + usize::from(*slot)] = item;
                signal = execute(host, body, base)?;
                if !goes_on(signal) {
                    break;
                }
            }
        }
        Stmt::Switch { subject, cases, default, body } => {
            let subject = eval(host, subject, base)?;
            let mut start = *default;
            for (test, first) in cases {
                if eval(host, test, base)?.equals(subject) {
                    start = *first;
                    break;
                }
            }
            signal = execute_all(host, &body[start..], base)?;
        }
        _ => unreachable!("`execute` runs the other statements"),
    }
    Ok(if signal == BREAK { DONE } else { signal })
}

#[inline(always)]
fn eval<'r, H: Host<'r>>(host: &mut H, expr: &'r Expr<H::Native>, base: usize) -> Flow<Value> {
    match expr {
        Expr::Const(value) => Ok(*value),
        Expr::Local(slot) => match host.heap().stack[base + usize::from(*slot)] {
            value if value.is_indirect() => resolve(host, value),
            value => Ok(value),
        },
        Expr::Word(native, span) => {
            let result = host.native(*native, &[Value::UNDEFINED; 4]);
            at(host, span, result)
        }
        Expr::Host(native, args, span) => eval_host(host, *native, args, span, base),
        _ => eval_common(host, expr, base),
    }
}

#[inline(never)]
fn eval_host<'r, H: Host<'r>>(
    host: &mut H,
    native: H::Native,
    args: &'r [Expr<H::Native>],
    span: &Span,
    base: usize,
) -> Flow<Value> {
    let mut values = [Value::UNDEFINED; 4];
    if let [first, others @ ..] = args {
        values[0] = eval(host, first, base)?;
        if let [second, others @ ..] = others {
            values[1] = eval(host, second, base)?;
            for (value, expr) in values[2..].iter_mut().zip(others) {
                *value = eval(host, expr, base)?;
            }
        }
    }
    let result = host.native(native, &values);
    at(host, span, result)
}

#[inline(never)]
fn resolve<'r, H: Host<'r>>(host: &mut H, value: Value) -> Flow<Value> {
    let value = if value.is(ClassId::CELL) { host.heap().slots(value)[0] } else { value };
    if value == Value::DEFERRED { host.deferred() } else { Ok(value) }
}

#[inline(always)]
fn eval_args<'r, H: Host<'r>>(host: &mut H, exprs: &'r [Expr<H::Native>], base: usize) -> Flow<Args> {
    let mut args = [Value::UNDEFINED; 4];
    for (arg, expr) in args.iter_mut().zip(exprs) {
        *arg = eval(host, expr, base)?;
    }
    Ok(args)
}

#[inline(never)]
fn eval_common<'r, H: Host<'r>>(host: &mut H, expr: &'r Expr<H::Native>, base: usize) -> Flow<Value> {
    match expr {
        Expr::Not(operand) => Ok((!eval(host, operand, base)?.is_truthy()).into()),
        Expr::Equals(pair) => Ok(eval(host, &pair[0], base)?.equals(eval(host, &pair[1], base)?).into()),
        Expr::Logical(operator, pair) => {
            let left = eval(host, &pair[0], base)?;
            let is_settled = match operator {
                LogicalOperator::And => !left.is_truthy(),
                LogicalOperator::Or => left.is_truthy(),
                LogicalOperator::Coalesce => !left.is_nullish(),
            };
            if is_settled { Ok(left) } else { eval(host, &pair[1], base) }
        }
        Expr::Binary(operator, pair, span) => {
            let (left, right) = (eval(host, &pair[0], base)?, eval(host, &pair[1], base)?);
            let result = binary(host.heap(), *operator, left, right);
            at(host, span, result)
        }
        Expr::Declare(slot, value) => {
            let value = eval(host, value, base)?;
            host.heap().stack[base + usize::from(*slot)] = value;
            Ok(value)
        }
        _ => eval_rare(host, expr, base),
    }
}

/// Apart from [`eval_common`], so that its large frame is not paid for by every node.
#[inline(never)]
fn eval_rare<'r, H: Host<'r>>(host: &mut H, expr: &'r Expr<H::Native>, base: usize) -> Flow<Value> {
    let (result, span) = match expr {
        Expr::Native(native, args, span) => {
            let args = eval_args(host, args, base)?;
            (invoke(host, *native, &args), span)
        }
        Expr::Global(index, span) => match host.program().globals[*index as usize] {
            value if value.is(ClassId::SIGNAL) => (fail("this constant is defined in terms of itself"), span),
            value => return Ok(value),
        },
        Expr::Unary(operator, operand, span) => {
            let operand = eval(host, operand, base)?;
            (unary(host.heap(), *operator, operand), span)
        }
        Expr::Conditional(parts) => {
            let branch = if eval(host, &parts[0], base)?.is_truthy() { 1 } else { 2 };
            return eval(host, &parts[branch], base);
        }
        Expr::Sequence(parts) => return parts.iter().try_fold(Value::UNDEFINED, |_, part| eval(host, part, base)),
        Expr::Optional(slot, pair) => {
            let object = eval(host, &pair[0], base)?;
            host.heap().stack[base + usize::from(*slot)] = object;
            return if object.is_nullish() { Ok(Value::UNDEFINED) } else { eval(host, &pair[1], base) };
        }
        Expr::Assign(parts, span) => (assign(host, &parts.0, &parts.1, base), span),
        Expr::List(elements, span) => {
            (push_all(host, elements, base).and_then(|first| host.heap().collect(ClassId::LIST, first)), span)
        }
        Expr::Record(entries, span) => (record(host, entries, base), span),
        Expr::Closure(function, captures) => {
            let heap = host.heap();
            let first = heap.stack.len();
            heap.stack.push(Value::from_bits(function.0.into()));
            for capture in captures {
                let slot = base + usize::from(capture.slot);
                if capture.shared && !heap.stack[slot].is(ClassId::CELL) {
                    heap.stack[slot] = heap.make(ClassId::CELL, [heap.stack[slot]])?;
                }
                heap.stack.push(heap.stack[slot]);
            }
            return heap.collect(ClassId::CLOSURE, first);
        }
        Expr::Member(object, name, span) => {
            let object = eval(host, object, base)?;
            (members::get(host, object, (*name).into()), span)
        }
        Expr::Index(pair, span) => {
            let (object, key) = (eval(host, &pair[0], base)?, eval(host, &pair[1], base)?);
            (host.heap().key(key).and_then(|key| members::get(host, object, key)), span)
        }
        Expr::Method(object, name, args, span) => {
            let object = eval(host, object, base)?;
            (push_all(host, args, base).and_then(|first| members::call_method(host, object, *name, first)), span)
        }
        Expr::Call(callee, args, span) => {
            let callee = eval(host, callee, base)?;
            (push_all(host, args, base).and_then(|first| call_with_stack(host, callee, first)), span)
        }
        _ => unreachable!("`eval` and `eval_common` give the other expressions"),
    };
    at(host, span, result)
}

#[inline]
pub(super) fn invoke<'r, H: Host<'r>>(host: &mut H, native: Native<H::Native>, args: &Args) -> Flow<Value> {
    match native {
        Native::Const(value) => Ok(value),
        Native::Pure(function) => function(host.heap(), args),
        Native::Iterate(iteration) => iterate::iterate(host, iteration, args),
        Native::Host(native) => host.native(native, args),
    }
}

/// Pushes values on the stack, and says where they start.
fn push_all<'r, H: Host<'r>>(host: &mut H, elements: &'r [Element<H::Native>], base: usize) -> Flow<usize> {
    let first = host.heap().stack.len();
    for element in elements {
        let value = eval(host, &element.value, base)?;
        if element.spread {
            host.heap().spread(value)?;
        } else {
            host.heap().stack.push(value);
        }
    }
    Ok(first)
}

fn assign<'r, H: Host<'r>>(
    host: &mut H,
    place: &'r Place<H::Native>,
    value: &'r Expr<H::Native>,
    base: usize,
) -> Flow<Value> {
    match place {
        Place::Local(slot) => {
            let value = eval(host, value, base)?;
            let heap = host.heap();
            match &mut heap.stack[base + usize::from(*slot)] {
                &mut cell if cell.is(ClassId::CELL) => heap.slots_mut(cell)?[0] = value,
                slot => *slot = value,
            }
            Ok(value)
        }
        Place::Index(object, key) => {
            let (object, key, value) = (eval(host, object, base)?, eval(host, key, base)?, eval(host, value, base)?);
            members::set(host, object, key, value).map(|()| value)
        }
    }
}

fn record<'r, H: Host<'r>>(host: &mut H, entries: &'r [RecordEntry<H::Native>], base: usize) -> Flow<Value> {
    let record = host.heap().make(ClassId::RECORD, [])?;
    for (key, value) in entries {
        let key = key.as_ref().map(|key| eval(host, key, base)).transpose()?;
        let value = eval(host, value, base)?;
        let heap = host.heap();
        match key {
            Some(key) => heap.set_property(record, key, value)?,
            None if value.is_nullish() => {}
            None => {
                value.expect(ClassId::RECORD, "a plain object to spread")?;
                for pair in (0..heap.slots(value).len()).step_by(2) {
                    heap.set_property(record, heap.slots(value)[pair], heap.slots(value)[pair + 1])?;
                }
            }
        }
    }
    Ok(record)
}
