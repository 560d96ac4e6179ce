//! `affray serve`: JSON-RPC 2.0 on standard input and output, one message per line.

use std::io::{self, BufRead, Read, Write};

use affray_rpc::{Games, MAX_MESSAGE_BYTES};

use crate::console::{Failure, forgive_closed_pipe, print_report};

pub fn run() -> Result<(), Failure> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let unreadable = |error| Failure::Message(format!("cannot read standard input: {error}"));
    let mut games = Games::new(print_report);
    let mut line = Vec::new();
    loop {
        line.clear();
        if input.by_ref().take(MAX_MESSAGE_BYTES as u64 + 1).read_until(b'\n', &mut line).map_err(unreadable)? == 0 {
            return Ok(());
        }
        let reply = if line.len() > MAX_MESSAGE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n').map_err(unreadable)?;
            Some(affray_rpc::refuse(format!("the line is longer than the limit of {} MiB", MAX_MESSAGE_BYTES >> 20)))
        } else {
            affray_rpc::reply(&line, &mut |method, params| games.call(method, params))
        };
        if let Some(reply) = reply
            && let Err(error) = output.write_all((reply + "\n").as_bytes()).and_then(|()| output.flush())
        {
            return forgive_closed_pipe(error);
        }
    }
}
