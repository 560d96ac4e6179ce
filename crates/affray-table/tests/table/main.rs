//! The `table` ruleset, through its public interface.

mod cards;
mod diagnostics;
mod equipment;
mod explanations;
mod games;
mod generals;
mod patterns;
mod picks;
mod roles;
mod runaways;
mod scene;
mod standard;
mod statuses;
mod store;
mod triggers;
