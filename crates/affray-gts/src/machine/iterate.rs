//! The library functions that call back into content.

use affray_core::{Flow, fail};

use super::eval::{Callback, with_stack};
use super::operators::compare_texts;
use super::{Args, ClassId, Host, Value, call};
use crate::symbol::LENGTH;

/// A host is offered the filtering of lists at least this long.
const LONG_LIST: usize = 32;

/// Which of those functions a native is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Iteration {
    Map,
    FlatMap,
    Filter,
    ForEach,
    Some,
    Every,
    Find,
    FindIndex,
    FindLast,
    FindLastIndex,
    GroupBy,
    Reduce,
    ReduceFromFirst,
    Sort,
    ToSorted,
    From,
}

pub(super) fn iterate<'r, H: Host<'r>>(host: &mut H, iteration: Iteration, args: &Args) -> Flow<Value> {
    let &[list, callback, initial, _] = args;
    match iteration {
        Iteration::From => from(host, list, callback),
        Iteration::Sort => sort(host, list, callback),
        Iteration::ToSorted => {
            host.heap().items(list)?;
            let copy = host.heap().copy(ClassId::LIST, list, &[])?;
            sort(host, copy, callback)
        }
        Iteration::Reduce => reduce(host, list, callback, initial, 0),
        Iteration::ReduceFromFirst => match host.heap().items(list)?.first() {
            Some(&first) => reduce(host, list, callback, first, 1),
            None => fail("an empty array cannot be reduced without a first value"),
        },
        _ => visit(host, iteration, list, callback),
    }
}

fn visit<'r, H: Host<'r>>(host: &mut H, iteration: Iteration, list: Value, callback: Value) -> Flow<Value> {
    with_stack(|| visit_items(host, iteration, list, callback))
}

fn visit_items<'r, H: Host<'r>>(host: &mut H, iteration: Iteration, list: Value, callback: Value) -> Flow<Value> {
    use Iteration::*;
    let (length, function) = (host.heap().items(list)?.len(), Callback::new(host, callback)?);
    if iteration == Filter
        && length >= LONG_LIST
        && function.parameters() <= 1
        && let Option::Some(kept) = host.sift(list, callback)?
    {
        return Ok(kept);
    }
    let first = host.heap().stack.len();
    let groups = if iteration == GroupBy { host.heap().make(ClassId::RECORD, [])? } else { Value::UNDEFINED };
    // These two go through an iterator, which also meets the items that are added on the way.
    let is_live = matches!(iteration, From | GroupBy);
    for turn in 0..if is_live { usize::MAX } else { length } {
        let index = if matches!(iteration, FindLast | FindLastIndex) { length - 1 - turn } else { turn };
        let item = match (host.heap().slots(list).get(index), iteration) {
            (Option::Some(&item), _) => item,
            (None, Find | FindIndex | FindLast | FindLastIndex) => Value::UNDEFINED,
            (None, Map) => return fail("the array has shrunk while `map` went through it, which would leave a hole"),
            (None, _) if list.is(ClassId::SET) && turn < length => return fail("a loop cannot delete from its set"),
            (None, _) => break,
        };
        let result = function.call(host, &[item, index.into(), list])?;
        let heap = host.heap();
        match (iteration, result.is_truthy()) {
            (FlatMap, _) if result.is(ClassId::LIST) => heap.spread(result)?,
            (Map | FlatMap | From, _) => heap.stack.push(result),
            (Filter, true) => heap.stack.push(item),
            (Some, true) | (Every, false) => return Ok((iteration == Some).into()),
            (Find | FindLast, true) => return Ok(item),
            (FindIndex | FindLastIndex, true) => return Ok(index.into()),
            (GroupBy, _) => {
                let key = heap.key(result)?;
                if heap.position(groups, key).is_none() {
                    let group = heap.make(ClassId::LIST, [])?;
                    heap.set_property(groups, key, group)?;
                }
                heap.push(heap.property(groups, key), item)?;
            }
            _ => {}
        }
    }
    match iteration {
        Map | FlatMap | Filter | From => host.heap().collect(ClassId::LIST, first),
        Some | Every => Ok((iteration == Every).into()),
        FindIndex | FindLastIndex => Ok((-1).into()),
        _ => Ok(groups),
    }
}

fn reduce<'r, H: Host<'r>>(host: &mut H, list: Value, callback: Value, mut total: Value, first: usize) -> Flow<Value> {
    for index in first..host.heap().items(list)?.len() {
        if let Some(&item) = host.heap().slots(list).get(index) {
            total = call(host, callback, &[total, item, index.into(), list])?;
        }
    }
    Ok(total)
}

fn from<'r, H: Host<'r>>(host: &mut H, source: Value, callback: Value) -> Flow<Value> {
    let heap = host.heap();
    let list = if source.is(ClassId::RECORD) {
        let length = heap.to_number(heap.property(source, LENGTH))? as usize;
        heap.spend(length)?;
        let items: Vec<_> = (0..length).map(|index| heap.property(source, index)).collect();
        heap.list(items)?
    } else {
        heap.items(source)?;
        if callback.is_nullish() { heap.copy(ClassId::LIST, source, &[])? } else { source }
    };
    if callback.is_nullish() { Ok(list) } else { visit(host, Iteration::From, list, callback) }
}

/// A stable binary insertion sort. The standard library's sorts may panic on a comparison that is not a total order,
/// which content is free to write.
fn sort<'r, H: Host<'r>>(host: &mut H, list: Value, callback: Value) -> Flow<Value> {
    let mut items = host.heap().scan(list)?.to_vec();
    for next in 1..items.len() {
        let (mut low, mut high) = (0, next);
        while low < high {
            let middle = (low + high) / 2;
            if goes_before(host, callback, items[next], items[middle])? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        host.heap().spend((next - low) / 64)?;
        items[low..=next].rotate_right(1);
    }
    host.heap().slots_mut(list)?.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
    Ok(list)
}

fn goes_before<'r, H: Host<'r>>(host: &mut H, callback: Value, left: Value, right: Value) -> Flow<bool> {
    if left == Value::UNDEFINED || right == Value::UNDEFINED {
        return Ok(left != Value::UNDEFINED);
    }
    if callback.is_nullish() {
        let heap = host.heap();
        let (left, right) = (heap.to_text(left)?, heap.to_text(right)?);
        return Ok(compare_texts(heap, left, right).is_lt());
    }
    let order = call(host, callback, &[left, right])?;
    Ok(host.heap().to_number(order)? < 0.0)
}
