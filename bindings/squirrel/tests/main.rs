//! Scripts on the bundled Squirrel.

mod host;
mod parity;

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use affray::arena::script::Module;
use affray_squirrel::{Error, Machine};

/// What a script has printed. Clones share it.
#[derive(Clone, Default)]
struct Printed(Rc<RefCell<Vec<u8>>>);

impl Printed {
    fn text(&self) -> String {
        String::from_utf8(self.0.take()).unwrap()
    }
}

impl Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn run_with(module: Module, script: &str) -> Result<String, Error> {
    let printed = Printed::default();
    Machine::new(module, printed.clone())?.run("test.nut", script).map(|()| printed.text())
}

fn run(script: &str) -> Result<String, Error> {
    run_with(Module::default(), script)
}

#[test]
fn the_guides_calls_hold() {
    assert_eq!(run(include_str!("guide.nut")).unwrap(), "the guide's calls hold\n");
}

#[test]
fn the_manuals_scripts_print_what_they_say() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/squirrel.md")).unwrap();
    let blocks = manual.split("```squirrel\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let script: String = blocks.collect();
    let said: String = script.lines().filter_map(|line| Some(format!("{}\n", line.split_once("//> ")?.1))).collect();
    assert!(!said.is_empty());
    assert_eq!(run(&script).unwrap(), said);
}
