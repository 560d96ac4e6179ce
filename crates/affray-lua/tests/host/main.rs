//! The FreeKill host: what it refuses, what it reports, and what it keeps the same.

mod check;
mod content;
mod determinism;
mod guide;
mod legacy;
mod sandbox;
mod shelf;
mod stops;
