use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::Desk;

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn tests_run_again_after_each_change_to_a_pack_or_its_base() {
    let desk = Desk::with_new("duel");
    desk.write("patch/affray.toml", "extends = [\"../pack\"]");
    desk.write("patch/a.test.gts", &desk.read("pack/cards.test.gts").replace("\"./", "\"../pack/"));
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = desk.command("test patch --watch");
    let _running =
        Running(command.stdin(Stdio::null()).stderr(writer.try_clone().unwrap()).stdout(writer).spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let await_line = |part: &str| while !lines.recv_timeout(PATIENCE).expect(part).contains(part) {};
    // As editors save.
    let replace = |path: &str, text: &str| {
        desk.write("draft", text);
        std::fs::rename(desk.path("draft"), desk.path(path)).unwrap();
    };

    await_line("2 passed, 0 failed");
    let cards = desk.read("pack/cards.gts");
    replace("pack/cards.gts", &cards.replace("Physical, 1", "Physical, 2"));
    await_line("1 passed, 1 failed");
    replace("pack/cards.gts", &cards.replace("shield", "sheild"));
    await_line("did you mean `shield`?");
    replace("pack/cards.gts", &cards);
    await_line("2 passed, 0 failed");
    desk.write("patch/new/b.test.gts", "define test \"b\" { :expect(1).toBe(1); }");
    await_line("3 passed, 0 failed");
}

#[test]
fn what_is_not_there_cannot_be_watched() {
    Desk::with(&[]).run("test gone --watch").assert(1, &["cannot read gone"]);
}
