//! `affray serve`: JSON-RPC 2.0 on standard input and output, one message per line.

mod cache;
mod errors;
mod events;
mod games;
mod rpc;
mod seated;

use std::io::{self, BufRead, Read, Write};

use self::games::Games;
use crate::console::{Failure, forgive_closed_pipe};

/// The longest line that is read, without its line feed.
const MAX_LINE_BYTES: usize = 1 << 20;

pub fn run() -> Result<(), Failure> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let unreadable = |error| Failure::Message(format!("cannot read standard input: {error}"));
    let mut games = Games::default();
    let mut line = Vec::new();
    loop {
        line.clear();
        if input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            return Ok(());
        }
        let reply = if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(unreadable)?;
            Some(rpc::refuse(format!("the line is longer than the limit of {} MiB", MAX_LINE_BYTES >> 20)))
        } else {
            rpc::reply(&line, &mut |method, params| games.call(method, params))
        };
        if let Some(reply) = reply
            && let Err(error) = output.write_all((reply + "\n").as_bytes()).and_then(|()| output.flush())
        {
            return forgive_closed_pipe(error);
        }
    }
}
