//! Damage as a value that passes through ordered stages of listeners.

use std::fmt;

/// The stages that damage passes through before it is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum DamageStage {
    /// Listeners may change its type.
    Retype,
    /// Listeners add to it.
    Increase,
    /// Listeners multiply or divide it.
    Multiply,
    /// Listeners, shields among them, take from it.
    Decrease,
    /// Nothing has changed it yet.
    Base,
    /// In a duel, an elemental reaction may add to it.
    Reaction,
    /// At a table, the card that deals it may add to it.
    Card,
    /// At a table, its source's skills may change it.
    Source,
    /// At a table, its victim's skills may change it.
    Victim,
}

impl DamageStage {
    /// The stages of a [`Damage`], in order.
    pub const ALL: [Self; 4] = [Self::Retype, Self::Increase, Self::Multiply, Self::Decrease];
}

impl fmt::Display for DamageStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Retype => "changes of type",
            Self::Increase => "increases",
            Self::Multiply => "multipliers",
            Self::Decrease => "decreases",
            Self::Base => "nothing",
            Self::Reaction => "its reaction",
            Self::Card => "its card's bonus",
            Self::Source => "the source's skills",
            Self::Victim => "the victim's skills",
        })
    }
}

/// An amount of damage and what listeners have done to it. The parts stay apart, so that the order of listeners
/// within a stage does not matter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damage {
    raised: f64,
    /// The sum of the multipliers, or -0, which no sum gives, if there are none.
    multiplier: f64,
    divisor: f64,
    decrease: f64,
}

impl Damage {
    /// Damage that nothing has changed yet.
    #[inline]
    pub fn new(base: f64) -> Self {
        Self { raised: base, multiplier: -0.0, divisor: 1.0, decrease: 0.0 }
    }

    /// Adds to the damage before it is multiplied.
    #[inline]
    pub fn increase(&mut self, amount: f64) {
        self.raised += amount;
    }

    /// Multipliers add up: doubling twice gives four times, and doubling and tripling gives five.
    pub fn multiply(&mut self, factor: f64) {
        self.multiplier = (self.multiplier + 0.0) + factor;
    }

    /// Divisors multiply.
    pub fn divide(&mut self, divisor: f64) {
        self.divisor *= divisor;
    }

    /// Takes from the damage after it is multiplied.
    #[inline]
    pub fn decrease(&mut self, amount: f64) {
        self.decrease += amount;
    }

    /// The figure so far, never below 0. `round` is applied before the decreases.
    #[inline]
    pub fn value(&self, round: impl FnOnce(f64) -> f64) -> f64 {
        let multiplier = if self.multiplier.to_bits() == (-0.0f64).to_bits() { 1.0 } else { self.multiplier };
        (round(self.raised * (multiplier / self.divisor)) - self.decrease).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stages_combine_in_order_whatever_order_they_are_given_in() {
        let mut damage = Damage::new(2.0);
        damage.decrease(1.0);
        damage.divide(2.0);
        damage.multiply(2.0);
        damage.multiply(3.0);
        damage.increase(1.0);
        assert_eq!(damage.value(f64::ceil), 7.0);
        damage.decrease(20.0);
        assert_eq!(damage.value(f64::ceil), 0.0);
    }
}
