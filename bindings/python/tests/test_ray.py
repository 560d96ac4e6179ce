"""These start a real Ray, on loopback."""

import shutil
import time
from contextlib import suppress
from ipaddress import ip_address

import psutil
import pytest
import ray

import affray
import affray.ray


def test_it_starts_a_ray_of_its_own_and_stops_it(command, timeless):
    report = affray.ray.simulate(games=300, seed=7, details=True)
    assert not ray.is_initialized()
    assert timeless(report) == timeless(command("sim", "--json", "--details", "--games", 300, "--seed", 7))


@pytest.fixture(scope="module")
def cluster():
    with affray.ray.local_cluster(cpus=2):
        yield


def test_the_packs_travel_with_the_work(cluster, root, tmp_path, monkeypatch, capsys, timeless):
    # The workers were started in another folder, so they cannot find this path.
    shutil.copytree(root / "crates/affray/tests/saves/packs/lantern", tmp_path / "lantern")
    monkeypatch.chdir(tmp_path)
    options = {"packs": "lantern", "seats": 4, "games": 20}
    assert timeless(affray.ray.simulate(progress=True, **options)) == timeless(affray.simulate(**options))
    assert "100%" in capsys.readouterr().err


def test_it_listens_on_loopback_alone(cluster):
    addresses = set()
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            addresses |= {each.laddr.ip for each in process.net_connections() if each.status == psutil.CONN_LISTEN}
    assert addresses and all(ip_address(each.removeprefix("::ffff:")).is_loopback for each in addresses), addresses


def kill_a_busy_worker():
    """One of this process's own descendants, as it plays a share."""
    for _ in range(500):
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if "_play_share" in " ".join(child.cmdline()):
                    child.kill()
                    return True
        time.sleep(0.002)
    return False


def test_a_worker_that_is_killed_loses_no_game(cluster, monkeypatch, timeless):
    kills, shares = [], affray.ray._shares

    def disturbed(*arguments):
        for games, share in shares(*arguments):
            if games >= 64 and not any(kills):
                kills.append(kill_a_busy_worker())
            yield games, share

    monkeypatch.setattr(affray.ray, "_shares", disturbed)
    report = affray.ray.simulate(games=6000, seed=7)
    assert any(kills)
    assert timeless(report) == timeless(affray.simulate(games=6000, seed=7))
