//! Bounded numbers that regenerate, such as stamina. A set stands alone: it belongs to no arena or fighter.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::error::{is_amount, require};
use crate::{Error, ErrorKind, Nanos, Result, Tag};

/// One bounded number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attribute {
    /// What it stands at.
    pub value: f64,
    /// The least that it can be.
    pub min: f64,
    /// The most that it can be.
    pub max: f64,
    /// What it gains in a second.
    pub regen_per_second: f64,
}

/// The sorts of [`AttributeEvent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeEventKind {
    /// It rose.
    Gain,
    /// It fell.
    Loss,
    /// The loss just before this took it to its minimum.
    Depleted,
}

/// A change of an attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct AttributeEvent {
    /// Which attribute changed.
    pub tag: Tag,
    /// How.
    pub kind: AttributeEventKind,
    /// Its value before.
    pub previous: f64,
    /// Its value now.
    pub value: f64,
}

impl AttributeEvent {
    /// By how much it changed.
    pub fn delta(&self) -> f64 {
        self.value - self.previous
    }
}

/// What a call changed. It is empty if nothing did.
pub type AttributeEvents = SmallVec<[AttributeEvent; 2]>;

/// A set of attributes, by tag.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes(BTreeMap<Tag, Attribute>);

impl Attributes {
    /// Adds an attribute.
    ///
    /// # Errors
    /// Unless its numbers are finite, its value lies within its bounds, it does not drain, and its tag is new.
    pub fn register(&mut self, tag: Tag, attribute: Attribute) -> Result<()> {
        let Attribute { value, min, max, regen_per_second } = attribute;
        // A finite span keeps every delta finite too.
        require(is_amount(max - min), "bounds", "the bounds must be finite, with the minimum not above the maximum")?;
        require((min..=max).contains(&value), "initial", "the initial value must lie within the bounds")?;
        require(is_amount(regen_per_second), "regenPerSecond", "regeneration must be finite and not negative")?;
        if self.0.contains_key(&tag) {
            return Err(Error::new(ErrorKind::AlreadyExists, "tag", format!("there is already an attribute `{tag}`")));
        }
        self.0.insert(tag, attribute);
        Ok(())
    }

    /// Every attribute, in the byte order of the tags.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Tag, &Attribute)> {
        self.0.iter()
    }

    /// What an attribute stands at.
    ///
    /// # Errors
    /// If there is no such attribute.
    pub fn value(&self, tag: &Tag) -> Result<f64> {
        self.0.get(tag).map(|attribute| attribute.value).ok_or_else(|| unknown(tag))
    }

    /// Sets an attribute, as near to `value` as its bounds allow.
    ///
    /// # Errors
    /// If the value is not finite, or there is no such attribute.
    pub fn set_value(&mut self, tag: &Tag, value: f64) -> Result<AttributeEvents> {
        require(value.is_finite(), "value", "the value must be finite")?;
        self.change(tag, |_| value)
    }

    /// Adds to an attribute, as far as its bounds allow.
    ///
    /// # Errors
    /// If the delta is not finite, or there is no such attribute.
    pub fn modify(&mut self, tag: &Tag, delta: f64) -> Result<AttributeEvents> {
        require(delta.is_finite(), "delta", "the delta must be finite")?;
        self.change(tag, |value| value + delta)
    }

    /// Lets every attribute regenerate, in the byte order of the tags.
    ///
    /// # Errors
    /// If the time is negative.
    pub fn advance(&mut self, time: Nanos) -> Result<AttributeEvents> {
        require(time >= Nanos::ZERO, "delta", "time cannot run backwards")?;
        let mut events = AttributeEvents::new();
        for (tag, attribute) in &mut self.0 {
            attribute.settle(tag, attribute.value + attribute.regen_per_second * time.seconds(), &mut events);
        }
        Ok(events)
    }

    fn change(&mut self, tag: &Tag, change: impl FnOnce(f64) -> f64) -> Result<AttributeEvents> {
        let attribute = self.0.get_mut(tag).ok_or_else(|| unknown(tag))?;
        let mut events = AttributeEvents::new();
        attribute.settle(tag, change(attribute.value), &mut events);
        Ok(events)
    }
}

impl Attribute {
    fn settle(&mut self, tag: &Tag, wanted: f64, events: &mut AttributeEvents) {
        let (previous, value) = (self.value, wanted.clamp(self.min, self.max));
        let mut report = |kind| events.push(AttributeEvent { tag: tag.clone(), kind, previous, value });
        if value > previous {
            report(AttributeEventKind::Gain);
        } else if value < previous {
            report(AttributeEventKind::Loss);
            if value == self.min {
                report(AttributeEventKind::Depleted);
            }
        }
        self.value = value;
    }
}

fn unknown(tag: &Tag) -> Error {
    Error::new(ErrorKind::NotFound, "tag", format!("there is no attribute `{tag}`"))
}
