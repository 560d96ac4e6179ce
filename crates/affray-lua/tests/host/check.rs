//! The names that a package uses but nothing defines.

use crate::shelf::Shelf;

fn complaints(body: &str) -> Vec<String> {
    let text = format!("require 'packages.oil.can'\nlocal function unused(room, player, card, data)\n{body}\nend");
    let library = "function Room:pour() return unknownToo() end Oil = { spill = function() end }";
    let loaded = Shelf::with(&[("lamp/init.lua", &text), ("oil/can.lua", library)]).load("lamp").unwrap();
    let describe = |problem: affray_lua::freekill::Problem| {
        let location = problem.location.unwrap();
        format!("{}:{}: {}", location.line, location.column, problem.message)
    };
    loaded.unknown_members().into_iter().map(describe).collect()
}

#[test]
fn each_unknown_name_has_its_place_and_a_likely_fix() {
    let body =
        "player:drawCard(1)\nplayer.room:damge(fk.Damagd)\nreturn card:isVirtul(), Utill.TrueFunc, Fk:clonCard()";
    assert_eq!(
        complaints(body),
        [
            "3:8: a player has no method `drawCard`; did you mean `drawCards`?",
            "4:13: a room has no method `damge`; did you mean `damage`?",
            "4:22: `fk` has no member `Damagd`; did you mean `Damage`?",
            "5:13: there is no method `isVirtul`; did you mean `isVirtual`?",
            "5:25: there is no global `Utill`; did you mean `Util`?",
            "5:44: `Fk` has no member `clonCard`; did you mean `cloneCard`?",
        ]
    );
}

#[test]
fn what_the_api_or_any_loaded_file_defines_is_known() {
    let body = "room:pour(Oil.spill, data:spill(), data:preventDamage(), card.name:upper(), Self, Card.Heart)
                card:addAI(function() return Nowhere end)";
    assert_eq!(complaints(body), [""; 0]);
}
