use std::path::Path;
use std::process::Stdio;

use crate::{Ran, Workshop, finish};

fn run(script: &str) -> Ran {
    Workshop::with(&[("game.lua", script)]).run("run game.lua")
}

/// Each script prints a line for every case that holds, and fails at the first that does not.
#[test]
fn every_script_of_cases_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripts");
    let scripts: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(scripts.len() >= 12);
    for script in scripts {
        let ran = finish(Workshop::with(&[]).command("run").arg(&script));
        let cases = std::fs::read_to_string(&script).unwrap().lines().filter(|line| line.starts_with("case(")).count();
        assert_eq!((ran.code, &*ran.err, ran.out.lines().count()), (0, "", cases), "{}", script.display());
    }
}

#[test]
fn a_failure_exits_with_1_and_names_the_file_and_line() {
    let ran = run("print('before', 1, nil)\nassert(false, 'no luck')");
    ran.assert_fails(1, "error: game.lua:2: no luck\n");
    assert_eq!(ran.out, "before\t1\tnil\n");
    run("\n\nlocal = 1").assert_fails(1, "error: game.lua:3: <name> expected");
}

#[test]
fn a_byte_order_mark_crlf_and_a_shebang_keep_the_line_numbers() {
    let ran = run("\u{feff}#!/usr/bin/env -S affray run\r\nprint(eve.Combat():getName())\r\nerror('here')\r\n");
    ran.assert_fails(1, "game.lua:3: here");
    assert_eq!(ran.out, "Combat\n");
}

#[test]
fn a_script_that_cannot_be_read_is_named() {
    let workshop = Workshop::with(&[]);
    workshop.run("run absent.lua").assert_fails(1, "cannot read absent.lua");
    workshop.run("run").assert_fails(2, "FILE.lua");
    std::fs::write(workshop.0.path().join("latin.lua"), b"\n-- caf\xe9").unwrap();
    workshop.run("run latin.lua").assert_fails(1, "latin.lua:2: the file is not UTF-8");
}

#[test]
fn a_closed_pipe_ends_an_endless_script_quietly() {
    let workshop = Workshop::with(&[("yes.lua", "while true do print('y') end")]);
    let ran = workshop.run_into_closed_pipe("run yes.lua", Stdio::null());
    assert_eq!((ran.code, &*ran.err), (0, ""));
}

const PIT: &str = "
/** @name Burn */
define status {
  id 801 as Burn;
  tags ailment;
  duration 4;
  period 1;
  variable stacks, 1 { append 3; }
  modifier speed { multiply 0.5; }
  on tick { :damage(DamageType.Pyro, :variables.stacks, :self.master); :cue(\"smoke\"); }
}
define fighter { id 802 as Brute; statuses Burn; }
";

#[test]
fn packs_give_runtimes_their_content() {
    let script = "
        local combat, id = eve.Combat(), '0a000000-0000-4000-8000-00000000000a'
        local rt, burn = combat:newRuntime(7).value, combat:statusDefinitions().value[1]
        assert(burn.id == 801 and burn.name == 'Burn' and combat:fighterKinds().value[1].binding == 'Brute')
        assert(rt:spawnFighter(id, 'brute', 1, 2, 802, 3).value.team == 3 and rt:addStatus(id, 801, id).value)
        assert(rt:hasTag(id, 'ailment').value and rt:setBaseAttribute(id, 'speed', 8).value == 8)
        assert(rt:attribute(id, 'speed').value == 4 and rt:baseAttribute(id, 'speed').value == 8)
        assert(rt:advanceAbilities(1, 1).ok)
        local hit, cue = table.unpack(rt:happenings().value)
        assert(hit.damageType == 'Damage.Pyro' and hit.appliedHealthDamage == 2 and cue.name == 'smoke')
        local status = rt:statuses(id).value[1]
        assert(status.statusId == 801 and status.source == id and status.remainingSeconds == 3)
        assert(rt:removeStatus(id, 801).value and rt:happenings().value[1].kind == 'status_removed')
        assert(rt:removeStatus(id, 801).code == 'no_op' and rt:addStatus(id, 802).code == 'not_found')";
    let workshop =
        Workshop::with(&[("game.lua", script), ("pit/all.gts", PIT), ("bad.gts", "define status { idd 1; }")]);
    let ran = workshop.run("run game.lua --pack pit");
    assert_eq!((ran.code, &*ran.err), (0, ""));
    workshop.run("run game.lua").assert_fails(1, "game.lua:4: attempt to index a nil value");
    workshop.run("run game.lua --pack pit --pack bad.gts").assert_fails(1, "bad.gts:1");
}
