//! The FreeKill host: what it refuses, what it reports, and what it keeps the same.

mod check;
mod determinism;
mod guide;
mod sandbox;
mod shelf;
mod stops;
