//! Members of values whose class was not known when the code was compiled.

use affray_core::{Flow, Symbol, fail};

use super::eval::{call_with_stack, invoke};
use super::{ClassId, Dynamic, Host, Value};
use crate::symbol::{INDEX, SET_INDEX};

/// Reads a property. `key` is in the form that [`Heap::key`](super::Heap::key) gives.
pub(super) fn get<'r, H: Host<'r>>(host: &mut H, object: Value, key: Value) -> Flow<Value> {
    match (object.class(), key.as_number()) {
        (ClassId::RECORD, _) => {
            let heap = host.heap();
            heap.spend(heap.slots(object).len())?;
            return Ok(heap.property(object, key));
        }
        (ClassId::LIST, Some(index)) => return Ok(host.heap().slots(object).get(index as usize).copied().into()),
        (ClassId::LIST, None) if overloads(host, object, key).is_empty() => return Ok(Value::UNDEFINED),
        _ => {}
    }
    if let Some(member) = overloads(host, object, key).iter().find(|member| !member.is_method) {
        return invoke(host, member.native, &[object, Value::UNDEFINED, Value::UNDEFINED, Value::UNDEFINED]);
    }
    match overloads(host, object, INDEX.into()) {
        [indexer] => invoke(host, indexer.native, &[object, key, Value::UNDEFINED, Value::UNDEFINED]),
        _ => missing(host, object, key, "read"),
    }
}

pub(super) fn set<'r, H: Host<'r>>(host: &mut H, object: Value, key: Value, value: Value) -> Flow {
    let heap = host.heap();
    match (object.class(), heap.key(key)?.as_number().map(|index| index as usize)) {
        (ClassId::RECORD, _) => heap.set_property(object, key, value),
        (ClassId::LIST, Some(index)) => match heap.slots_mut(object)? {
            items if index < items.len() => {
                items[index] = value;
                Ok(())
            }
            items if index == items.len() => heap.push(object, value),
            _ => fail(format!("setting item {index} would leave a hole in the array")),
        },
        _ => match overloads(host, object, SET_INDEX.into()) {
            [setter] => invoke(host, setter.native, &[object, key, value, Value::UNDEFINED]).map(drop),
            _ => missing(host, object, key, "set"),
        },
    }
}

/// Calls a method whose arguments are on the stack above `first`.
pub(super) fn call_method<'r, H: Host<'r>>(host: &mut H, object: Value, name: Symbol, first: usize) -> Flow<Value> {
    if object.is(ClassId::RECORD) {
        let callee = host.heap().property(object, name);
        return call_with_stack(host, callee, first);
    }
    let given = host.heap().stack.len() - first;
    let fits = |member: &&Dynamic<_>| member.is_method && (member.has_rest || given <= member.fixed);
    let Some(member) = overloads(host, object, name.into()).iter().find(fits) else {
        return missing(host, object, name.into(), "call");
    };
    let heap = host.heap();
    let mut args = [object, Value::UNDEFINED, Value::UNDEFINED, Value::UNDEFINED];
    let parameters = &mut args[usize::from(member.takes_receiver)..];
    heap.stack.resize(first + given.max(member.fixed), Value::UNDEFINED);
    parameters[0] = Value::UNDEFINED;
    if member.has_rest {
        parameters[member.fixed] = heap.collect(ClassId::LIST, first + member.fixed)?;
    }
    parameters[..member.fixed].copy_from_slice(&heap.stack[first..]);
    heap.stack.truncate(first);
    invoke(host, member.native, &args)
}

fn overloads<'r, H: Host<'r>>(host: &H, object: Value, key: Value) -> &'r [Dynamic<H::Native>] {
    key.as_text().and_then(|name| host.program().members.get(&(object.class(), name))).map_or(&[], Vec::as_slice)
}

#[cold]
fn missing<'r, H: Host<'r>, T>(host: &mut H, object: Value, key: Value, verb: &str) -> Flow<T> {
    let heap = host.heap();
    let name = heap.to_text(key)?;
    fail(format!("cannot {verb} `{}` of {}", heap.symbols.text(name), object.describe()))
}
