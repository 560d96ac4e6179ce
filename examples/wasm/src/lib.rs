//! The protocol of `affray serve`, and `affray sim`, as a WebAssembly module that imports nothing.
//!
//! The host writes a request where [`make_room`] says, calls [`respond`], and reads the reply at [`message`].

use std::cell::RefCell;
use std::collections::BTreeMap;

use affray::any::Engine;
use affray::sim::STACK_BYTES;
use affray::simulation::{Plan, Simulation, Watch};
use affray::{Packs, RulesetName, Source};
use affray_rpc::{Games, Reply};
use serde::Deserialize;
use serde_json::Value;

thread_local! {
    static GAMES: RefCell<Games> = RefCell::new(Games::new(|_warnings| {}));
    /// A request, and then its reply.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for a request of `length` bytes, and says where that is.
#[unsafe(no_mangle)]
pub extern "C" fn make_room(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| message.resize(length, 0));
    message()
}

/// Replaces the request with its reply, and gives the length of that.
#[unsafe(no_mangle)]
pub extern "C" fn respond() -> usize {
    let mut call = |method: &str, params| match method {
        "simulate" => simulate(params),
        _ => GAMES.with_borrow_mut(|games| games.call(method, params)),
    };
    MESSAGE.with_borrow_mut(|message| {
        // A module cannot tell how much stack it has left, so without this each handler would allocate one.
        let reply = stacker::grow(STACK_BYTES, || affray_rpc::reply(message, &mut call));
        *message = reply.unwrap_or_default().into_bytes();
        message.len()
    })
}

/// Where the request or the reply is.
#[unsafe(no_mangle)]
pub extern "C" fn message() -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| message.as_mut_ptr())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SimulateParams {
    #[serde(default)]
    ruleset: RulesetName,
    /// The texts of a pack's files, by their paths in it. With none, the starter pack plays.
    files: Option<BTreeMap<String, String>>,
    #[serde(default)]
    plan: Plan,
}

fn simulate(params: Value) -> Reply {
    let SimulateParams { ruleset, files, plan } = affray_rpc::parse(params)?;
    if plan.think_ms.is_some() {
        return Err(affray_rpc::invalid_params("`think_ms` needs a clock, which a module lacks; give `iterations`"));
    }
    let packs = match files {
        Some(files) => Packs::of(files.into_iter().map(|(path, text)| Source::new(path, &text))),
        None => Packs::starter_of(ruleset),
    };
    let simulation = Simulation::new(&Engine::compile(packs, ruleset, &[])?, plan)?;
    // `Simulation::run` would read the clock.
    let results = simulation.play(0..simulation.games(), Watch::default())?;
    affray_rpc::encode(&simulation.report(&results, 0.0).to_json())
}
