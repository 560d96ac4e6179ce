import threading

import numpy as np
import pytest

import affray
from affray.arena import REACTIONS

STEP = 1 / 60


@pytest.fixture
def arena():
    arena = affray.Arena()
    arena.add([[0.5, 0.5], [4.5, 0.5], [4.5, 4.5]], health=[100, 30, 10], team=1)
    return arena


def test_arrays_do_what_the_calls_of_scripts_do(arena):
    twin, directions = arena.fork(), np.array([[1, 0], [0, 1], [-3, 4]])
    arena.set_intents(arena.fighters, directions, [1, 0.5, 1])
    hits = arena.damage(arena.fighters[1:], 20, [30, 0], sources=arena.fighters[0])
    arena.advance(1, STEP)

    subjects = [twin.subject(fighter) for fighter in twin.fighters]
    for subject, direction, fraction in zip(subjects, directions, [1, 0.5, 1], strict=True):
        twin.call("setMoveIntent", subject, *direction, fraction)
    for subject, poise in zip(subjects[1:], [30, 0], strict=True):
        twin.call("applyDamage", subjects[0], subject, "Damage.Physical", 20, poise, 0, 0, 0)
    twin.call("advance", 1, STEP)

    assert arena.checksum == twin.checksum
    assert [(hit["health"], REACTIONS[int(hit["reaction"])]) for hit in hits] == [(20, "stagger"), (10, "death")]
    state, told = arena.states()[2], twin.call("state", subjects[2])
    assert (list(state["position"]), state["max_health"], state["team"]) == (list(told["position"].values()), 10, 1)


def test_a_fighter_goes_round_a_wall(arena):
    costs, walker, furthest = np.ones((6, 5)), arena.fighters[0], 0
    costs[:4, 2] = 0
    arena.set_map(costs)
    arena.set_cell(2, 4, 0)
    arena.navigate(walker, [4.5, 0.5])
    for tick in range(600):
        furthest = max(furthest, arena.states(walker)["position"][0, 1])
        if len(arrived := arena.advance(tick, STEP)):
            break
    assert list(arrived) == [walker] and furthest > 5


def test_content_and_abilities_run():
    arena = affray.Arena(affray.Engine(ruleset="arena"), seed=1)
    (fighter,) = arena.add([0, 0], kind=arena.call("fighterKinds")[0]["id"])
    grant = arena.call("grantAbility", arena.subject(fighter), "combat-ability:dash")["grantId"]
    assert list(arena.activate([grant, grant], 0)) == [1, 0]
    assert [arena.advance_abilities(tick, 0.3) for tick in (1, 2)] == [1, 0]
    saved, checksum = arena.call("snapshot"), arena.checksum
    arena.set_poses(fighter, [3, 4])
    assert arena.checksum != checksum
    arena.call("restore", saved)
    assert arena.checksum == checksum


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda arena, ids, stale: arena.set_intents([*ids, stale], [1, 0]), r"not_found.*subject\[2\]"),
        (lambda arena, ids, stale: arena.set_intents(ids, [[1, 0], [np.nan, 0]]), r"intent\[1\]"),
        (lambda arena, ids, stale: arena.set_intents(ids, np.ones((2, 3))), r"`directions` has the shape \(2, 3\)"),
        (lambda arena, ids, stale: arena.set_intents(ids / 1, [1, 0]), "handles"),
        (lambda arena, ids, stale: arena.navigate(ids, [1, 1], [1, -1]), r"goal\[1\]"),
        (lambda arena, ids, stale: arena.set_poses([ids[0], stale], [9, 9]), "not_found"),
        (lambda arena, ids, stale: arena.damage(ids, [5, -5], damage_type="Damage.New"), r"healthDamage\[1\]"),
        (lambda arena, ids, stale: arena.damage(ids, 5, sources=[ids[0], stale]), r"source\[1\]"),
        (lambda arena, ids, stale: arena.damage(ids, 5, damage_type="not a tag"), "invalid_argument"),
        (lambda arena, ids, stale: arena.add([[0, 0], [1, 1]], speed=[1, 0]), r"movement\[1\]"),
        (lambda arena, ids, stale: arena.add([0, 0, 0]), "`positions` has the shape"),
        (lambda arena, ids, stale: arena.remove([ids[0], ids[0]]), r"subject\[1\]"),
        (lambda arena, ids, stale: arena.states(stale), "not_found"),
        (lambda arena, ids, stale: arena.activate([7], 0), "not_found"),
        (lambda arena, ids, stale: arena.advance(0, np.inf), "seconds"),
        (lambda arena, ids, stale: arena.set_cell(0, 0, 1), "no grid"),
        (lambda arena, ids, stale: arena.call("stat", "x"), "did you mean `state`"),
        (lambda arena, ids, stale: arena.call("heal", arena.subject(ids[0]), -1), r"\[amount\]"),
    ],
)
def test_bad_input_changes_nothing(arena, misuse, message):
    stale = arena.fighters[2]
    arena.remove(stale)
    before = arena.checksum
    with pytest.raises(affray.AffrayError, match=message):
        misuse(arena, arena.fighters, stale)
    assert arena.checksum == before


def test_another_thread_may_drive_it_until_it_is_closed(arena):
    with arena:
        thread = threading.Thread(target=arena.damage, args=(arena.fighters, 5))
        thread.start()
        thread.join()
        assert list(arena.states()["health"]) == [95, 25, 5]
    with pytest.raises(affray.UsageError, match="closed"):
        arena.states()
