//! The language server for GamingTS content, and the reference pages that come from the same vocabulary.
//!
//! The server keeps nothing but the open documents. Each edit and each question compiles the whole pack afresh, which
//! is quick enough, and so nothing can go stale.

mod diagnose;
mod document;
mod questions;
mod reference;
mod server;
mod uri;
mod workspace;

pub use reference::reference_page;
pub use server::{ServerError, serve};
