//! The arena with content, through the public API.

mod abilities;
mod atomicity;
mod attributes;
mod calls;
mod combat;
mod diagnostics;
mod explanations;
mod fight;
mod memory;
mod odd_content;
mod replacing;
mod rollback;
mod shapes;
mod statuses;
