//! The part of JavaScript's standard library that content can use.

use affray_core::{Flow, Symbol};

use super::{Entry, Native, Type, Vocabulary};
use crate::machine::Iteration;
use crate::{ClassId, Heap, Value, natives};

pub(super) fn declare<N: Copy>(vocabulary: &mut Vocabulary<N>) {
    for (name, noun, class) in [
        ("Numbers", "a number", ClassId::NUMBER),
        ("Booleans", "a boolean", ClassId::BOOLEAN),
        ("Texts", "text", ClassId::TEXT),
        ("Arrays", "an array", ClassId::LIST),
        ("Sets", "a set", ClassId::SET),
        ("Objects", "an object", ClassId::RECORD),
        ("Functions", "a function", ClassId::CLOSURE),
    ] {
        vocabulary.class(name, noun, class, None);
    }
    let global = vocabulary.global;
    vocabulary.constant(global, "undefined", Type::Nothing, Value::UNDEFINED);
    vocabulary.constant(global, "NaN", Type::Number, f64::NAN.into());
    vocabulary.constant(global, "Infinity", Type::Number, f64::INFINITY.into());
    for namespace in ["Math", "Object", "Array"] {
        vocabulary.namespace(namespace);
    }
    vocabulary.advise([
        ("random", "use `:random(list)`, which draws from the battle's generator"),
        ("console", "content has no console: read the trace instead"),
    ]);
    numbers(vocabulary);
    arrays(vocabulary);
    callbacks(vocabulary);
    collections(vocabulary);
}

fn numbers<N: Copy>(vocabulary: &mut Vocabulary<N>) {
    vocabulary.members(
        "Global",
        natives! { Native::Pure;
            /// The value as a number.
            "Number(value: any): number" => |heap, value: Value| heap.to_number(value)?;
            /// The value as text.
            "String(value: any): string" => |heap, value: Value| heap.to_text(value)?;
            /// Whether the value is truthy.
            "Boolean(value: any): boolean" => |_, value: bool| value;
        },
    );
    vocabulary.members(
        "Math",
        natives! { Native::Pure;
            /// The smaller number.
            "min(a: number, b: number): number" => |heap, a: Value, b: Value| extreme(heap, &[a, b], -1.0)?;
            /// The smallest number.
            "min(...numbers: number[]): number" => |heap, all: Value| extreme(heap, heap.slots(all), -1.0)?;
            /// The larger number.
            "max(a: number, b: number): number" => |heap, a: Value, b: Value| extreme(heap, &[a, b], 1.0)?;
            /// The largest number.
            "max(...numbers: number[]): number" => |heap, all: Value| extreme(heap, heap.slots(all), 1.0)?;
            /// Rounds down.
            "floor(x: number): number" => |heap, x: Value| heap.to_number(x)?.floor();
            /// Rounds up.
            "ceil(x: number): number" => |heap, x: Value| heap.to_number(x)?.ceil();
            /// Rounds towards zero.
            "trunc(x: number): number" => |heap, x: Value| heap.to_number(x)?.trunc();
            /// Rounds to the nearest whole number, and halves up.
            "round(x: number): number" => |heap, x: Value| {
                let x = heap.to_number(x)?;
                if x - x.floor() >= 0.5 { x.ceil() } else { x.floor() }
            };
            /// The distance from zero.
            "abs(x: number): number" => |heap, x: Value| heap.to_number(x)?.abs();
            /// -1, 0 or 1.
            "sign(x: number): number" => |heap, x: Value| {
                let x = heap.to_number(x)?;
                if x == 0.0 { x } else { x.signum() }
            };
            /// The square root.
            "sqrt(x: number): number" => |heap, x: Value| heap.to_number(x)?.sqrt();
        },
    );
}

/// The largest number for a `sign` of 1, and the smallest for -1. NaN wins.
fn extreme(heap: &Heap, values: &[Value], sign: f64) -> Flow<f64> {
    values.iter().try_fold(-sign * f64::INFINITY, |best, &value| {
        let number = heap.to_number(value)?;
        let is_better = !best.is_nan() && (number.is_nan() || (sign * number).total_cmp(&(sign * best)).is_gt());
        Ok(if is_better { number } else { best })
    })
}

/// An index that counts from the end when it is negative, moved into `0..=length`.
fn relative(index: f64, length: usize) -> usize {
    if index.trunc() < 0.0 { (length as f64 + index.trunc()) as usize } else { (index as usize).min(length) }
}

fn arrays<N: Copy>(vocabulary: &mut Vocabulary<N>) {
    vocabulary.members(
        "Arrays",
        natives! { Native::Pure;
            /// How many items there are.
            "length: number" => |heap, list: Value| heap.items(list)?.len();
            /// Whether an item is the value.
            "includes(value: T): boolean" => |heap, list: Value, value: Value| contains(heap, list, value)?;
            /// The index of the first item that is the value, or -1.
            "indexOf(value: T): number" => |heap, list: Value, value: Value| {
                heap.scan(list)?.iter().position(|item| item.equals(value)).map_or(-1.0, |index| index as f64)
            };
            /// The item at an index, which counts from the end if it is negative.
            "at(index: number): T" => |heap, list: Value, index: f64| {
                let items = heap.items(list)?;
                let index = if index.trunc() < 0.0 { index.trunc() + items.len() as f64 } else { index.abs() };
                items.get(index as usize).copied().filter(|_| index.is_sign_positive())
            };
            /// The items from `start` up to `end`.
            "slice(start?: number, end?: number): T[]" => |heap, list: Value, start: Value, end: Value| {
                let items = heap.items(list)?;
                let end = if end == Value::UNDEFINED { f64::MAX } else { heap.to_number(end)? };
                let [start, end] = [heap.to_number(start)?, end].map(|at| relative(at, items.len()));
                let items = items[start..end.max(start)].to_vec();
                heap.list(items)?
            };
            /// These items, then those of the other arrays.
            "concat(...more: any[]): any[]" => |heap, list: Value, more: Value| {
                let outer = heap.list([list])?;
                let parts = heap.slots(more).to_vec();
                let outer = heap.copy(ClassId::LIST, outer, &parts)?;
                flat(heap, outer)?
            };
            /// The items, with those that are arrays spread.
            "flat(): any[]" => |heap, list: Value| flat(heap, list)?;
            /// The items, last first.
            "toReversed(): T[]" => |heap, list: Value| {
                let items = heap.items(list)?.to_vec();
                heap.list(items.into_iter().rev())?
            };
            /// Pairs of an index and its item.
            "entries(): any[][]" => |heap, list: Value| {
                let items = heap.items(list)?.to_vec();
                pairs(heap, items.into_iter().enumerate().map(|(index, item)| [index.into(), item]))?
            };
            /// Puts the items last first.
            "mut reverse(): T[]" => |heap, list: Value| {
                heap.scan(list)?;
                heap.slots_mut(list)?.reverse();
                list
            };
            /// Adds items at the end, and gives the new length.
            "mut push(...items: T[]): number" => |heap, list: Value, items: Value| append(heap, list, items)?;
            /// Adds items at the start, and gives the new length.
            "mut unshift(...items: T[]): number" => |heap, list: Value, items: Value| {
                let (old, new) = (heap.scan(list)?.len(), append(heap, list, items)?);
                heap.slots_mut(list)?.rotate_left(old);
                new
            };
            /// Takes the last item out.
            "mut pop(): T" => |heap, list: Value| heap.remove(list, heap.items(list)?.len().saturating_sub(1))?;
            /// Takes the first item out.
            "mut shift(): T" => |heap, list: Value| {
                heap.items(list)?;
                heap.remove(list, 0)?
            };
            /// Takes the items from `start` on out, and gives them.
            "mut splice(start: number): T[]" => |heap, list: Value, start: f64| splice(heap, list, start, f64::MAX)?;
            /// Takes `count` items out from `start` on, and gives them.
            "mut splice(start: number, count: number): T[]" => |heap, list: Value, start: f64, count: Value| {
                splice(heap, list, start, heap.to_number(count)?)?
            };
        },
    );
    vocabulary.members(
        "Texts",
        natives! { Native::Pure;
            /// How many UTF-16 units there are.
            "length: number" => |heap, text: Symbol| heap.symbols.text(text).encode_utf16().count();
            /// Whether it starts with the other text.
            "startsWith(start: string): boolean" => |heap, text: Symbol, start: Symbol| {
                heap.symbols.text(text).starts_with(heap.symbols.text(start))
            };
        },
    );
}

fn splice(heap: &mut Heap, list: Value, start: f64, count: f64) -> Flow<Value> {
    let length = heap.items(list)?.len();
    let start = relative(start, length);
    let count = (count as usize).min(length - start);
    let taken = (0..count).map(|_| heap.remove(list, start)).collect::<Flow<Vec<_>>>()?;
    heap.list(taken)
}

fn contains(heap: &mut Heap, list: Value, value: Value) -> Flow<bool> {
    Ok(heap.scan(list)?.iter().any(|item| item.is_same(value)))
}

fn append(heap: &mut Heap, list: Value, items: Value) -> Flow<usize> {
    heap.items(list)?;
    for index in 0..heap.slots(items).len() {
        heap.push(list, heap.slots(items)[index])?;
    }
    Ok(heap.slots(list).len())
}

fn flat(heap: &mut Heap, list: Value) -> Flow<Value> {
    let first = heap.stack.len();
    for index in 0..heap.items(list)?.len() {
        match heap.slots(list)[index] {
            inner if inner.is(ClassId::LIST) => heap.spread(inner)?,
            item => heap.stack.push(item),
        }
    }
    heap.collect(ClassId::LIST, first)
}

fn pairs(heap: &mut Heap, pairs: impl IntoIterator<Item = [Value; 2]>) -> Flow<Value> {
    let pairs = pairs.into_iter().map(|pair| heap.list(pair)).collect::<Flow<Vec<_>>>()?;
    heap.list(pairs)
}

fn callbacks<N: Copy>(vocabulary: &mut Vocabulary<N>) {
    use Iteration as I;
    let entry = |(signature, doc, iteration)| Entry { signature, doc, native: Native::Iterate(iteration) };
    let methods = [
        ("map(f: (T, number, T[]) => U): U[]", "What `f` gives for each item.", I::Map),
        ("flatMap(f: (T, number, T[]) => U[] | U): U[]", "What `f` gives for each item, spread.", I::FlatMap),
        ("filter(f: (T, number, T[]) => any): T[]", "The items for which `f` holds.", I::Filter),
        ("forEach(f: (T, number, T[]) => any)", "Calls `f` with each item.", I::ForEach),
        ("some(f: (T, number, T[]) => any): boolean", "Whether `f` holds for an item.", I::Some),
        ("every(f: (T, number, T[]) => any): boolean", "Whether `f` holds for every item.", I::Every),
        ("find(f: (T, number, T[]) => any): T", "The first item for which `f` holds.", I::Find),
        ("findIndex(f: (T, number, T[]) => any): number", "The index of that item, or -1.", I::FindIndex),
        ("findLast(f: (T, number, T[]) => any): T", "The last item for which `f` holds.", I::FindLast),
        ("findLastIndex(f: (T, number, T[]) => any): number", "The index of that item, or -1.", I::FindLastIndex),
        ("reduce(f: (any, T, number, T[]) => any): any", "Folds the items into the first.", I::ReduceFromFirst),
        ("reduce(f: (any, T, number, T[]) => any, first: any): any", "Folds the items into `first`.", I::Reduce),
        ("toSorted(compare?: (T, T) => number): T[]", "The items in order. Ties keep theirs.", I::ToSorted),
        ("mut sort(compare?: (T, T) => number): T[]", "Puts the items in order. Ties keep theirs.", I::Sort),
    ];
    vocabulary.members("Arrays", methods.map(entry));
    let from = [
        ("from(items: T[] | {length: number}): T[]", "A new array of the items.", I::From),
        ("from(items: T[] | {length: number}, f: (T, number) => U): U[]", "What `f` gives for each item.", I::From),
    ];
    vocabulary.members("Array", from.map(entry));
    let group_by = ("groupBy(items: T[], key: (T, number) => any): any", "The items by their key.", I::GroupBy);
    vocabulary.members("Object", [entry(group_by)]);
}

fn collections<N: Copy>(vocabulary: &mut Vocabulary<N>) {
    vocabulary.members(
        "Global",
        natives! { Native::Pure;
            /// The distinct items, in order of first appearance.
            "new Set(items?: T[]): Set<T>" => |heap, items: Value| {
                let set = heap.make(ClassId::SET, [])?;
                for index in 0..if items.is_nullish() { 0 } else { heap.items(items)?.len() } {
                    add(heap, set, heap.slots(items)[index])?;
                }
                set
            };
        },
    );
    vocabulary.members(
        "Sets",
        natives! { Native::Pure;
            /// How many items there are.
            "size: number" => |heap, set: Value| heap.items(set)?.len();
            /// Whether an item is the value.
            "has(value: T): boolean" => |heap, set: Value, value: Value| contains(heap, set, value)?;
            /// Adds the value unless it is there.
            "mut add(value: T): Set<T>" => |heap, set: Value, value: Value| add(heap, set, value)?;
            /// Takes the value out, and says whether it was there.
            "mut delete(value: T): boolean" => |heap, set: Value, value: Value| {
                let index = heap.scan(set)?.iter().position(|item| item.is_same(value));
                heap.remove(set, index.unwrap_or(usize::MAX))?.is_some()
            };
        },
    );
    vocabulary.members(
        "Array",
        natives! { Native::Pure;
            /// Whether the value is an array.
            "isArray(value: any): boolean" => |_, value: Value| value.is(ClassId::LIST);
        },
    );
    vocabulary.members(
        "Object",
        natives! { Native::Pure;
            /// The keys: whole numbers ascending, then the others as they were added.
            "keys(object: any): string[]" => |heap, object: Value| {
                let entries = entries(heap, object)?;
                heap.list(entries.iter().map(|[key, _]| *key))?
            };
            /// The values, in the order of the keys.
            "values(object: any): any[]" => |heap, object: Value| {
                let entries = entries(heap, object)?;
                heap.list(entries.iter().map(|[_, value]| *value))?
            };
            /// Pairs of a key and its value.
            "entries(object: any): any[][]" => |heap, object: Value| {
                let entries = entries(heap, object)?;
                pairs(heap, entries)?
            };
            /// An object of these pairs of a key and its value.
            "fromEntries(pairs: any[]): any" => |heap, pairs: Value| {
                let record = heap.make(ClassId::RECORD, [])?;
                for index in 0..heap.items(pairs)?.len() {
                    let pair = heap.items(heap.slots(pairs)[index])?;
                    heap.set_property(record, pair.first().copied().into(), pair.get(1).copied().into())?;
                }
                record
            };
        },
    );
}

fn add(heap: &mut Heap, set: Value, value: Value) -> Flow<Value> {
    if !contains(heap, set, value)? {
        // A set holds -0 as 0.
        heap.push(set, value.as_number().map_or(value, |number| (number + 0.0).into()))?;
    }
    Ok(set)
}

fn entries(heap: &mut Heap, object: Value) -> Flow<Vec<[Value; 2]>> {
    object.expect(ClassId::RECORD, "a plain object")?;
    let slots = heap.slots(object).to_vec();
    slots.chunks_exact(2).map(|pair| Ok([heap.to_text(pair[0])?.into(), pair[1]])).collect()
}
