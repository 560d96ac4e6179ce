import json
import signal
import subprocess
import sys
import threading

import pytest

import affray


@pytest.mark.parametrize("ruleset", ["duel", "table", "arena"])
def test_the_report_is_the_commands(ruleset, command, timeless):
    printed = command("sim", "--json", "--details", "--ruleset", ruleset, "--games", 24, "--seed", 7)
    report = affray.simulate(ruleset=ruleset, games=24, seed=7, details=True, threads=1)
    assert timeless(report) == timeless(printed) and report["games"] == 24


def test_setups_may_be_a_list_or_a_file(tmp_path, timeless):
    engine = affray.Engine(ruleset="table")
    setups = [{"seed": 4, "setup": {"seats": 3}}, {"setup": {"seats": 5}}]
    (tmp_path / "setups.json").write_text(json.dumps(setups))
    listed, filed = (affray.simulate(engine=engine, setups=each) for each in (setups, tmp_path / "setups.json"))
    assert timeless(listed) == timeless(filed) and listed["games"] == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gams": 1}, "unknown field `gams`"),
        ({"games": 0}, "`games` is 0"),
        ({"games": -1}, "games: "),
        ({"seats": 5}, "`seats` is for `table`"),
        ({"bots": "random,clever"}, "clever"),
        ({"engine": affray.Engine(), "ruleset": "duel"}, "`engine` cannot be used with `ruleset`"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(affray.UsageError, match=message):
        affray.simulate(**options)


def test_other_threads_run_meanwhile():
    begun, answered = threading.Event(), threading.Event()
    threading.Thread(target=lambda: begun.wait() and answered.set()).start()

    def progress(done, games):
        if answered.is_set():
            raise InterruptedError
        begun.set()

    with pytest.raises(InterruptedError):
        affray.simulate(games=10**9, progress=progress)


def test_ctrl_c_stops_it():
    script = """
import signal, affray
signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background inherits that it is ignored
affray.simulate(games=10**9, progress=print)
"""
    with subprocess.Popen([sys.executable, "-uc", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate(timeout=60)[1]


def test_the_command_has_its_exit_codes(command):
    assert affray.__version__ in command("--version")
    assert "--games is 0" in command("sim", "--games", 0, code=2)
    assert "cannot read" in command("check", "no such pack", code=1)
