//! The methods of an attribute set.

use std::cell::RefCell;

use super::argument::{name, time};
use super::method::methods;
use super::reply::{applied_if, done, ok};
use super::value::{record, shown_as};
use super::{Charge, List, Meter, Method, Reply};
use crate::attributes::{Attribute, AttributeEvent, AttributeEventKind, AttributeEvents, Attributes};
use crate::{Nanos, Result, Tag};

/// A script's set of [`Attributes`].
#[derive(Clone)]
pub struct AttributeSet {
    attributes: RefCell<Attributes>,
    charge: Charge,
}

impl AttributeSet {
    pub(super) fn new(meter: &Meter) -> Self {
        Self { attributes: RefCell::default(), charge: meter.charge(size_of::<Self>()) }
    }
}

pub(super) const METHODS: &[Method] = methods! { Attributes(set), _ =>
    /// Adds an attribute.
    fn registerAttribute(tag: &str, initial: f64, min: f64, max: f64, regenPerSecond: f64) {
        let attribute = Attribute { value: initial, min, max, regen_per_second: regenPerSecond };
        set.attributes.borrow_mut().register(name(tag, "tag")?, attribute)?;
        // The nodes of a tree are about half full.
        set.charge.set(set.charge.bytes() + tag.len() + 2 * size_of::<(Tag, Attribute)>());
        done()
    }

    /// Gives an attribute's value.
    fn value(tag: &str) {
        ok(set.attributes.borrow().value(&name(tag, "tag")?)?)
    }

    /// Sets an attribute, within its bounds.
    fn setValue(tag: &str, value: f64) {
        let events = set.attributes.borrow_mut().set_value(&name(tag, "tag")?, value)?;
        changes(!events.is_empty(), events)
    }

    /// Adds to an attribute, within its bounds.
    fn modify(tag: &str, delta: f64) {
        let events = set.attributes.borrow_mut().modify(&name(tag, "tag")?, delta)?;
        changes(!events.is_empty(), events)
    }

    /// Lets every attribute regenerate.
    fn advance(seconds: f64) {
        let time = time(seconds, "delta")?;
        changes(time != Nanos::ZERO, set.attributes.borrow_mut().advance(time)?)
    }
};

fn changes(changed: bool, events: AttributeEvents) -> Result<Reply> {
    let events = List::from_iter(events);
    applied_if(changed, record! { events: events })
}

shown_as! {
    AttributeEvent => |event| record! {
        tag: event.tag, kind: event.kind, previousValue: event.previous, value: event.value, delta: event.delta(),
    };
    AttributeEventKind => |kind| match kind {
        AttributeEventKind::Gain => "gain",
        AttributeEventKind::Loss => "loss",
        AttributeEventKind::Depleted => "depleted",
    };
}
