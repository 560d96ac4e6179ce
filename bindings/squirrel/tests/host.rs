//! What is Squirrel's own: lifetimes, functions as providers, errors and the command.

use std::ffi::CStr;
use std::process::Command;
use std::ptr;

use affray::arena::script::Module;
use affray_squirrel::{Machine, SQVM, affray_squirrel_install};

use crate::{Printed, run};

const TRAVELLER: &str = r#"
    const HERO = "0a000000-0000-4000-8000-00000000000a";
    local rt = eve.Combat().newRuntime().value;
    rt.registerFighter(HERO, "hero", 0, 0, 100, 50, 5, 1000);
    rt.navigateTo(HERO, 9, 0, 0.1);
"#;

#[test]
fn a_runtime_dies_with_its_object_and_in_a_cycle_with_the_collector() {
    let module = Module::default();
    let meter = module.meter().clone();
    let machine = Machine::new(module, Printed::default()).unwrap();
    let bytes_after = |script| machine.run("test.nut", script).map(|()| meter.bytes()).unwrap();
    assert!(bytes_after("rt <- eve.Combat().newRuntime().value") > 0);
    assert_eq!(bytes_after("rt = null"), 0);
    let cycle = "local own = eve.Combat().newRuntime().value; own.setNavigationProvider(@(...) own.clock())";
    assert!(bytes_after(cycle) > 0);
    assert_eq!(bytes_after("collectgarbage()"), 0);
    assert!(bytes_after(cycle) > 0);
    drop(machine);
    assert_eq!(meter.bytes(), 0);
}

#[test]
fn a_function_steers_or_fails_the_frame() {
    let frame = |body: &str| {
        let script = format!(
            r#"{TRAVELLER}
            class Vector {{ x = 0; z = 2 }}
            function deep(n) {{ return n == 0 ? 0 : 1 + deep(n - 1) }}
            rt.setNavigationProvider(function(state, goal, tick) {{ {body} }});
            collectgarbage();
            local before = rt.checksum().value, result = rt.advance(7, 1);
            assert(result.ok || rt.checksum().value == before);
            print(result.ok ? rt.state(HERO).value.position.z : result.diagnostics[0].code + " " + result.status.summary);"#
        );
        run(&script).unwrap()
    };
    assert_eq!(frame(r#"return { phase = "moving", direction = { x = 0, z = tick }, speedFraction = 0.5 }"#), "2.5");
    assert_eq!(frame(r#"deep(5000); return { phase = "moving", direction = Vector() }"#), "5");
    assert_eq!(
        frame(r#"assert(rt.state(HERO).ok && rt.stop(HERO).code == "conflict"); return { phase = "arrived" }"#),
        "0"
    );
    for (body, code, cause) in [
        (r#"return "the bridge is out""#, "failed ", "the bridge is out"),
        (r#"throw "lost""#, "callback_failure ", "lost"),
        ("suspend()", "callback_failure ", "cannot suspend"),
        ("return null", "invalid_argument ", "[steering]"),
        (r#"return { phase = "moving", direction = [1, 0] }"#, "invalid_argument ", "an array"),
    ] {
        let printed = frame(body);
        assert!(printed.starts_with(code) && printed.contains(cause), "{body}: {printed}");
    }
}

#[test]
fn each_runtime_has_its_own_function() {
    let script = r#"
        local other = eve.Combat().newRuntime().value;
        rt.setNavigationProvider(@(...) "mine");
        other.setNavigationProvider(@(...) "theirs");
        print(newthread(@() rt.advance(1, 1).status.summary).call());"#;
    assert!(run(&format!("{TRAVELLER}{script}")).unwrap().contains("mine"));
}

#[test]
fn bad_arguments_are_refused_at_their_names() {
    for (call, path) in [
        ("rt.stop([HERO])", "subject"),
        (r#"rt.grantAbility("\xff", "combat-ability:dash")"#, "ownerId"),
        ("rt.advance(1.5, 1)", "tick"),
        ("rt.restore(rt)", "snapshot"),
        ("rt.stop(HERO, 1)", "arguments"),
        ("rt.stop.call(eve.Combat(), HERO)", "self"),
    ] {
        assert_eq!(run(&format!("{TRAVELLER} print({call}.diagnostics[0].path)")).unwrap(), path);
    }
}

#[test]
fn errors_name_their_line() {
    for (script, message) in [
        ("\n\nlocal x = ;", "test.nut:3: expression expected"),
        ("\u{feff}#!/usr/bin/env affray-squirrel\r\n\r\nassert(false)\r\n", "test.nut:3: assertion failed"),
        ("try { throw 1 } catch (e) {}\nthrow \"second\"", "test.nut:2: second"),
        (
            "local f = eve.Combat().getName;\nf()",
            "test.nut:2: call `getName` on its object, as in `object.getName(...)`",
        ),
        (
            "eve.Combat().newPathfinder(1, 1).value.isWalkable(0, \"a\")",
            "test.nut:1: isWalkable: `y` must be an integer, but it is a string",
        ),
        ("suspend()", "test.nut:1: cannot suspend through native calls/metamethods"),
        ("print(1)\n\0print(2)", "test.nut:2: a script cannot hold NUL"),
    ] {
        assert_eq!(run(script).unwrap_err().to_string(), message);
    }
}

#[test]
fn the_command_runs_a_script_with_packs() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("kinds.nut");
    std::fs::write(&script, "print(eve.Combat().fighterKinds().value.len());\nthrow \"stop\\x1b\"").unwrap();
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/../../packs/arena");
    let output =
        Command::new(env!("CARGO_BIN_EXE_affray-squirrel")).args(["--pack", pack]).arg(&script).output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b"6"[..]));
    assert!(String::from_utf8(output.stderr).unwrap().ends_with("kinds.nut:2: stop\\u{1b}\n"));
}

unsafe extern "C" {
    fn sq_open(stack_size: i64) -> *mut SQVM;
    fn sq_close(vm: *mut SQVM);
    fn sq_compilebuffer(vm: *mut SQVM, text: *const u8, length: usize, name: *const u8, raises: u64) -> i64;
    fn sq_pushroottable(vm: *mut SQVM);
    fn sq_call(vm: *mut SQVM, arguments: i64, has_result: u64, raises: u64) -> i64;
}

#[test]
fn a_game_installs_it_in_its_own_vm() {
    let pack =
        CStr::from_bytes_with_nul(concat!(env!("CARGO_MANIFEST_DIR"), "/../../packs/arena\0").as_bytes()).unwrap();
    // SAFETY: the VM is open until the end, and each call has its function and `this`.
    unsafe {
        let vm = sq_open(1024);
        let holds = |script: &str| {
            assert_eq!(sq_compilebuffer(vm, script.as_ptr(), script.len(), c"game".as_ptr().cast(), 0), 0);
            sq_pushroottable(vm);
            sq_call(vm, 1, 0, 0) == 0
        };
        assert!(holds("eve <- { Scene = 1 }"));
        assert_eq!(affray_squirrel_install(ptr::null_mut(), ptr::null(), 0), -1);
        assert_eq!(affray_squirrel_install(vm, ptr::null(), 1), -1);
        assert_eq!(affray_squirrel_install(vm, &c"no/such/pack".as_ptr(), 1), -1);
        assert!(!holds("eve.Combat()"));
        assert_eq!(affray_squirrel_install(vm, &pack.as_ptr(), 1), 0);
        assert!(holds("assert(eve.Scene == 1 && eve.Combat().fighterKinds().value.len() == 6)"));
        sq_close(vm);
    }
}
