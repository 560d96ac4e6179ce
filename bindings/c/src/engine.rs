//! Compiled content.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::path::PathBuf;

use affray::any::{Compiled, Engine};
use affray::{Problem, RulesetName};
use serde_json::{Value as Json, json};

use crate::handles::Handles;
use crate::pointers::{array, give, optional_text, text};
use crate::status::{Failure, Result, call};
use crate::{AffrayStatus, AffrayText, stack};

/// Packs, compiled. It never changes, and any number of battles or arenas share it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AffrayEngine {
    /// Opaque. 0 is no engine.
    pub id: u64,
}

static ENGINES: Handles<Engine> = Handles::new("engine");

impl AffrayEngine {
    pub(crate) fn get(self) -> Result<Engine> {
        ENGINES.with(self.id, |engine| Ok(engine.clone()))
    }
}

/// Reads and compiles the packs at `pack_count` paths, or with none a starter pack.
///
/// `ruleset` is "duel", "table", "arena", or null for what the packs say. `game_version`, such as "v4.7.0", is for
/// duels of an earlier version, and usually null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_engine_load(
    ruleset: *const c_char,
    packs: *const *const c_char,
    pack_count: usize,
    game_version: *const c_char,
    engine: Option<&mut MaybeUninit<AffrayEngine>>,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let (ruleset, paths, version) = unsafe {
            let paths = array(packs, pack_count, "packs")?.iter().enumerate();
            let paths = paths.map(|(index, &path)| text(path, "packs").map(PathBuf::from).map_err(|why| why.at(index)));
            let paths: Vec<_> = paths.collect::<Result<_>>()?;
            (optional_text(ruleset, "ruleset")?, paths, optional_text(game_version, "game_version")?)
        };
        let ruleset: Option<RulesetName> = serde_json::from_value(json!(ruleset)).map_err(wrong("ruleset"))?;
        let version = version.map(str::parse).transpose().map_err(wrong("game_version"))?;
        give(engine, "engine", || {
            let loaded = stack::with_room(|| Engine::load(&paths, ruleset, version))?;
            Ok(AffrayEngine { id: ENGINES.open(loaded)? })
        })
    })
}

/// The failure of a parameter whose text does not parse.
pub(crate) fn wrong<E: std::fmt::Display>(name: &str) -> impl Fn(E) -> Failure {
    move |cause| Failure::invalid(name, format!("is wrong: {cause}"))
}

/// Lets go of an engine. What was started from it goes on.
#[unsafe(no_mangle)]
pub extern "C" fn affray_engine_close(engine: AffrayEngine) -> AffrayStatus {
    call(|| ENGINES.close(engine.id))
}

/// Gives `{ruleset, warnings, decks, definitions}`: the diagnostics that did not stop the packs from compiling, the
/// names of their decks, and `{kind, id, key, name, text}` of each definition, for players to read.
#[unsafe(no_mangle)]
pub extern "C" fn affray_engine_describe(
    engine: AffrayEngine,
    json: Option<&mut MaybeUninit<AffrayText>>,
) -> AffrayStatus {
    call(|| {
        let engine = engine.get()?;
        let captions = engine.glossary().iter().map(
            |each| json!({ "kind": each.kind, "id": each.id, "key": each.key, "name": each.name, "text": each.text }),
        );
        let description = json!({
            "ruleset": engine.ruleset().as_str(),
            "warnings": Problem::all_of(engine.warnings()),
            "decks": engine.packs().decks().iter().map(|deck| deck.stem()).collect::<Json>(),
            "definitions": captions.collect::<Json>(),
        });
        give(json, "json", || AffrayText::json(&description))
    })
}

/// Gives one of the packs' decks, by its file's name without ".toml", as the JSON that a duel's setup takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn affray_engine_deck(
    engine: AffrayEngine,
    name: *const c_char,
    json: Option<&mut MaybeUninit<AffrayText>>,
) -> AffrayStatus {
    call(|| {
        // SAFETY: the caller's promise.
        let (engine, name) = (engine.get()?, unsafe { text(name, "name") }?);
        let file = engine.packs().decks().iter().find(|deck| deck.stem() == name);
        let (Compiled::Duel(rules), Some(file)) = (engine.compiled(), file) else {
            let message = format!("the packs have no duel's deck called `{}`", affray::printable(name));
            return Err(Failure::new(AffrayStatus::NotFound, message));
        };
        give(json, "json", || AffrayText::json(&file.resolve(rules).map_err(affray::Error::from)?))
    })
}
