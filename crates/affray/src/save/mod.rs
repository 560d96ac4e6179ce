//! Saves and recordings.
