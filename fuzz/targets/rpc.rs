//! Any lines get replies that are JSON, each on one line.
#![no_main]

use serde_json::Value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut games = affray_rpc::Games::new(|_| {});
    for line in bytes.split(|&byte| byte == b'\n') {
        let reply = affray_rpc::reply(line, &mut |method, params| {
            // An input must not make the server read any path of this machine.
            if method == "game.new" && params.as_object().is_none_or(|named| named.contains_key("packs")) {
                return Err(affray_rpc::invalid_params("the fuzzer loads no packs"));
            }
            games.call(method, params)
        });
        assert!(reply.is_none_or(|reply| !reply.contains('\n') && serde_json::from_str::<Value>(&reply).is_ok()));
    }
});
