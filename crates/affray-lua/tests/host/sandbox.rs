//! What a package can read, and what it cannot reach.

use crate::shelf::{Shelf, assert_at, load};

const SECRET: &str = "error('the secret was read')";

/// The package `lamp` with a library beside it, and Lua files outside every package.
fn shelf() -> Shelf {
    Shelf::with(&[
        ("lamp/parts/wick.lua", "return 'wick'"),
        ("oil/can.lua", "return 'can'"),
        ("loose.lua", SECRET),
        (".hidden/secret.lua", SECRET),
        ("../outside/secret.lua", SECRET),
    ])
}

#[track_caller]
fn assert_runs(shelf: &Shelf, text: &str) {
    shelf.write("lamp/init.lua", text);
    assert_eq!(shelf.load("lamp").err(), None, "{text}");
}

#[track_caller]
fn assert_unreachable(shelf: &Shelf, path: &str) {
    let (module, folder) = (path.trim_end_matches(".lua"), path.rsplit_once('/').map_or("..", |(folder, _)| folder));
    for call in [format!("dofile [[{path}]]"), format!("require [[{module}]]")] {
        shelf.write("lamp/init.lua", &call);
        let problem = shelf.load("lamp").err().expect(&call);
        assert!(problem.message.contains("there is no file"), "{call}: {problem}");
        assert_at(problem.location.as_ref(), "lamp/init.lua", 1);
    }
    assert_runs(shelf, &format!("assert(not FileIO.exists [[{path}]])"));
    assert_runs(shelf, &format!("assert(not table.contains(FileIO.ls [[{folder}]], 'secret.lua'))"));
}

#[test]
fn a_package_reads_its_own_files_and_its_neighbours() {
    assert_runs(
        &shelf(),
        "assert(require 'packages.lamp.parts.wick' == 'wick' and require 'packages/oil/can' == 'can')
         assert(dofile './packages/oil/can.lua' == 'can' and FileIO.ls('packages/lamp/parts')[1] == 'wick.lua')",
    );
}

#[test]
fn no_path_leads_out_of_the_packages() {
    let shelf = shelf();
    let absolute = shelf.path("../outside/secret.lua").canonicalize().unwrap();
    for path in [
        "../outside/secret.lua",
        "packages/../outside/secret.lua",
        "packages/lamp/../../outside/secret.lua",
        "packages/lamp/../loose.lua",
        "packages/loose.lua",
        "packages/.hidden/secret.lua",
        absolute.to_str().unwrap(),
    ] {
        assert_unreachable(&shelf, path);
    }
}

#[cfg(unix)]
#[test]
fn no_link_within_a_package_leads_out_of_it() {
    use std::os::unix::fs::symlink;

    let shelf = shelf();
    symlink(shelf.path("../outside"), shelf.path("lamp/door")).unwrap();
    symlink(shelf.path("../outside/secret.lua"), shelf.path("lamp/parts/window.lua")).unwrap();
    symlink(shelf.path("lamp/parts/wick.lua"), shelf.path("lamp/inner.lua")).unwrap();
    assert_unreachable(&shelf, "packages/lamp/door/secret.lua");
    assert_unreachable(&shelf, "packages/lamp/parts/window.lua");
    assert_runs(&shelf, "assert(require 'packages.lamp.inner' == 'wick')");
}

#[test]
fn the_outside_world_is_not_there() {
    let absent = "io, package, loadfile, coroutine, os.execute, os.getenv, os.remove, os.rename, os.exit, os.tmpname, \
                  debug.getinfo, debug.sethook, debug.getregistry, debug.getupvalue, string.dump, ('').dump, native";
    for name in absent.split(", ") {
        assert_eq!(load(&format!("assert({name} == nil and load [[return {name}]]() == nil)")).err(), None, "{name}");
    }
    for module in ["io", "os", "debug"] {
        assert!(load(&format!("require '{module}'")).is_err(), "{module}");
    }
}

#[test]
fn bytecode_is_refused() {
    let bytecode = mlua::Lua::new().load("return 1").into_function().unwrap().dump(true);
    let escaped: String = bytecode.iter().map(|byte| format!("\\x{byte:02x}")).collect();
    assert_eq!(load(&format!("assert(load('{escaped}', 'chunk', 'b') == nil)")).err(), None);

    let shelf = shelf();
    shelf.write("lamp/init.lua", bytecode);
    assert!(shelf.load("lamp").is_err());
}

#[test]
fn a_byte_order_mark_and_carriage_returns_change_no_line() {
    assert_eq!(load("\u{feff}-- 灯\r\nassert([[\r\na\r\nb]] == 'a\\nb')\r\n").err(), None);
    let problem = load("\u{feff}local _\r\n\r\nerror('here')\r\n").err().unwrap();
    assert_at(problem.location.as_ref(), "lamp/init.lua", 3);
}

#[test]
fn a_first_line_for_the_shell_is_skipped_and_another_encoding_is_named() {
    assert_at(load("#!/usr/bin/lua\nerror('here')").err().unwrap().location.as_ref(), "lamp/init.lua", 2);
    let shelf = shelf();
    shelf.write("lamp/init.lua", b"local _\n-- \xb5\xc6\n");
    assert!(
        shelf.load("lamp").err().unwrap().message.ends_with("init.lua:2: the file is not UTF-8 text; save it as UTF-8")
    );
}
