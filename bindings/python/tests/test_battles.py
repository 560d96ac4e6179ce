import copy
import json
import pickle
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import affray


def played(battle, answers):
    for seed in range(answers):
        battle.step(battle.suggest(seed=seed))
    return battle


def test_a_battle_says_what_the_protocol_does(engine):
    setup = engine.setup()
    calls = [
        ("game.new", {"ruleset": engine.ruleset, "seed": 7, "setup": setup}),
        ("game.view", {"game": 1, "seat": 1}),
        ("game.state", {"game": 1}),
    ]
    lines = [json.dumps({"jsonrpc": "2.0", "id": 1, "method": name, "params": params}) for name, params in calls]
    served = subprocess.check_output([sys.executable, "-m", "affray", "serve"], input="\n".join(lines), text=True)
    new, view, state = (json.loads(line)["result"] for line in served.splitlines())
    battle = engine.start(setup, seed=7)
    assert ([battle.pending], battle.view(1), battle.reveal()) == (new["pending"], view, state)


def test_a_battle_plays_to_its_end(engine):
    battle = engine.start(seed=3)
    while not battle.over:
        pending = battle.pending
        assert (battle.seat, battle.option_count) == (pending["seat"], len(pending["options"]))
        assert (battle.min_picks, battle.max_picks, battle.winners) == (pending["min"], pending["max"], None)
        battle.step(np.arange(battle.min_picks))
    assert (battle.seat, battle.pending) == (None, None)
    assert set(battle.winners) <= set(range(battle.seats))
    with pytest.raises(affray.RefusedError, match="no question is open"):
        battle.step(0)


def test_forks_saves_and_pickles_go_on_alike(engine, tmp_path, command):
    battle = played(engine.start(seed=5), 30)
    battle.save(tmp_path / "game.affray")
    copies = [battle.fork(), copy.deepcopy(battle), engine.load(tmp_path / "game.affray")]
    copies.append(pickle.loads(pickle.dumps(battle)))
    decisions = battle.play_out(9)
    assert [(each.play_out(9), each.checksum) for each in copies] == [(decisions, battle.checksum)] * 4
    assert "30 decisions" in command("replay", tmp_path / "game.affray")


def test_a_resample_keeps_the_view_and_pickles(engine, tmp_path):
    battle = played(engine.start(seed=5), 12)
    imagined = battle.resample(0, 1)
    assert imagined.view(0) == battle.view(0) and imagined.reveal() != battle.reveal()
    assert pickle.loads(pickle.dumps(played(imagined, 5))).reveal() == imagined.reveal()
    with pytest.raises(affray.SaveError, match="resampled"):
        imagined.save(tmp_path / "game.affray")


def test_a_pickle_needs_none_of_the_files(root, tmp_path):
    pack = shutil.copytree(root / "crates/affray/tests/saves/packs/lantern", tmp_path / "灯 lantern")
    battle = played(affray.Engine(pack).start({"seats": 3}), 10)
    pickled = pickle.dumps(battle)
    shutil.rmtree(pack)
    assert pickle.loads(pickled).reveal() == battle.reveal()


def test_a_stored_pickle_opens():
    battle = pickle.loads((Path(__file__).parent / "battle.pickle").read_bytes())
    assert (battle.seat, battle.pending["kind"], battle.view(0)["round"]) == (0, "action", 2)


@pytest.mark.parametrize("pick", [99, 2**40, -1, [0, 0], list(range(50))])
def test_a_refused_answer_changes_nothing(engine, pick):
    battle = played(engine.start(), 8)
    before = battle.reveal(), battle.pending
    with pytest.raises(affray.UsageError):
        battle.step(pick)
    assert (battle.reveal(), battle.pending) == before


def test_a_closed_battle_is_an_error(engine):
    with engine.start() as battle:
        fork = battle.fork()
    for use in (battle.fork, battle.reveal, battle.play_out, lambda: battle.step(0), lambda: battle.seat):
        with pytest.raises(affray.UsageError, match="closed"):
            use()
    assert fork.play_out() > 0


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: affray.Engine(ruleset="dual"), "unknown ruleset `dual`"),
        (lambda: affray.Engine(ruleset="table", game_version="v4.7.0"), "`game_version` is for `duel`"),
        (lambda: affray.Engine(ruleset="arena").start(), "an arena has no seats"),
        (lambda: affray.Engine().start({"seats": 2}), "setup"),
        (lambda: affray.Engine().setup(decks=["nope"]), "`nope` is neither a file nor a deck"),
        (lambda: affray.Engine().start().view(2), "has no seat 2"),
        (lambda: affray.Engine().start().view(-1), "no seat -1"),
        (lambda: affray.Engine().start().suggest("clever"), "no bot `clever`"),
    ],
)
def test_what_is_impossible_is_named(use, message):
    with pytest.raises(affray.UsageError, match=message):
        use()


def test_an_argument_that_holds_itself_is_refused():
    setup = {}
    setup["players"] = [setup]
    with pytest.raises(affray.UsageError, match="setup: Circular"):
        affray.Engine().start(setup)


def test_bad_content_carries_its_diagnostics(tmp_path):
    (tmp_path / "a.gts").write_text("define status {\n  id 1 as A;\n  duraton 2;\n}")
    with pytest.raises(affray.ContentError, match="duraton") as caught:
        affray.Engine(tmp_path)
    (problem,) = pickle.loads(pickle.dumps(caught.value)).diagnostics
    assert (problem["location"]["line"], problem["severity"]) == (3, "error")
    assert "duration" in problem["help"]


def test_content_that_fails_is_located_and_changes_nothing_even_on_a_small_stack(faulty):
    engine, setup = faulty
    battle, caught = engine.start(setup), []
    while battle.pending["kind"] != "action":
        battle.step(range(battle.min_picks))
    before = battle.reveal()

    def spin():
        with pytest.raises(affray.ContentFault) as fault:
            battle.step([option["type"] for option in battle.pending["options"]].index("skill"))
        caught.append(fault.value)

    usual = threading.stack_size(256 << 10)
    thread = threading.Thread(target=spin)
    thread.start()
    thread.join()
    threading.stack_size(usual)
    assert caught[0].location["line"] == 2 and battle.reveal() == before


def test_a_step_is_explained_and_previewed():
    battle = played(affray.Engine().start(seed=2), 6)
    skill = [option["type"] for option in battle.pending["options"]].index("skill")
    (forecast, *_) = battle.preview(skill)
    assert "damage" in battle.step_explained(skill, seat=0)
    assert forecast["view"]["players"][1]["characters"] == battle.view(0)["players"][1]["characters"]
