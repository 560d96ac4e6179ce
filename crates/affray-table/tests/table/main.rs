//! The `table` ruleset, through its public interface.

mod games;
mod standard;
