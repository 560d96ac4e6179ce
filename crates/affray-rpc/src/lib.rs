//! The JSON-RPC 2.0 protocol of `affray serve`, apart from any transport.
//!
//! ```
//! let mut games = affray_rpc::Games::new(|_warnings| {});
//! let request = br#"{"jsonrpc":"2.0","id":1,"method":"game.new","params":{"ruleset":"arena"}}"#;
//! let reply = affray_rpc::reply(request, &mut |method, params| games.call(method, params));
//! assert_eq!(reply.unwrap(), r#"{"jsonrpc":"2.0","id":1,"result":{"game":1}}"#);
//! ```

mod cache;
mod envelope;
mod errors;
mod events;
mod games;
mod seated;

pub use envelope::{Code, Error, MAX_MESSAGE_BYTES, Reply, encode, parse, refuse, reply};
pub use errors::invalid_params;
pub use games::Games;
