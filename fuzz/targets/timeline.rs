//! Any text is a timeline or is refused, and an arena can run any timeline that it accepts.
#![no_main]

use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if affray::arena::timeline::Timeline::from_json(text).is_err() {
        return;
    }
    let mut games = affray_rpc::Games::new(|_| {});
    let mut request = |method: &str, params| {
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string();
        let reply = affray_rpc::reply(message.as_bytes(), &mut |method, params| games.call(method, params)).unwrap();
        assert!(reply.contains(r#""id":1,"result""#), "{reply}");
    };
    request("game.new", json!({ "ruleset": "arena" }));
    for (method, args) in [
        ("registerTimelineAbility", json!(["skill:it", text, 0, "per-owner", "independent", ""])),
        ("grantAbility", json!(["hero", "skill:it"])),
        ("activateAbility", json!([1, 1])),
        ("advanceAbilities", json!([2, 0.2])),
        ("advanceAbilities", json!([3, 1e9])),
    ] {
        request("game.call", json!({ "game": 1, "method": method, "args": args }));
    }
});
