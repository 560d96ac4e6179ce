//! A real terminal: a tmux server of the test's own, on a socket in its folder.

use std::process::{Command, Output};
use std::time::{Duration, Instant};

use super::{AFFRAY, Workshop};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal<'a> {
    workshop: &'a Workshop,
    socket: tempfile::TempDir,
}

impl<'a> Terminal<'a> {
    /// Runs `affray` in a terminal of this size. When it ends, `exit code N` and the terminal's mode are printed.
    pub fn run(workshop: &'a Workshop, (width, height): (u16, u16), arguments: &str) -> Self {
        let terminal = Self { workshop, socket: tempfile::tempdir().unwrap() };
        let script = format!("\"$0\" {arguments}; code=$?; stty -a | grep -o '.icanon'; echo \"exit code $code\"; cat");
        let [width, height] = [width, height].map(|cells| cells.to_string());
        terminal.tmux(&["new-session", "-d", "-x", &width, "-y", &height, "sh", "-c", &script, AFFRAY]);
        terminal
    }

    /// Presses keys, given by tmux's names and split at spaces.
    pub fn press(&self, keys: &str) -> &Self {
        self.tmux(&["send-keys"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
        self
    }

    pub fn resize(&self, (width, height): (u16, u16)) -> &Self {
        self.tmux(&["resize-window", "-x", &width.to_string(), "-y", &height.to_string()]);
        self
    }

    /// The screen, once it shows all of `parts` and has stopped changing.
    #[track_caller]
    pub fn wait_for(&self, parts: &[&str]) -> String {
        let (started, mut before) = (Instant::now(), String::new());
        loop {
            let screen = self.tmux(&["capture-pane", "-p"]);
            if screen == before && parts.iter().all(|part| screen.contains(part)) {
                return screen;
            }
            assert!(started.elapsed() < PATIENCE, "the screen never showed {parts:?}:\n{screen}");
            before = screen;
            std::thread::sleep(Duration::from_millis(40));
        }
    }

    #[track_caller]
    fn tmux(&self, arguments: &[&str]) -> String {
        let output = self.try_tmux(arguments).unwrap_or_else(|error| {
            panic!("the tests of `affray play` need tmux, which did not start ({error}); install it, or pass `--skip play::`")
        });
        assert!(output.status.success(), "tmux {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn try_tmux(&self, arguments: &[&str]) -> std::io::Result<Output> {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S"]).arg(self.socket.path().join("socket")).args(arguments);
        command.current_dir(self.workshop.0.path()).env_remove("TMUX").env("LC_ALL", "C.UTF-8").output()
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        let _ = self.try_tmux(&["kill-server"]);
    }
}
