"""Writes a target's first inputs, from the repository's own content: seeds.py TARGET FOLDER"""

import json
import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path


def read(*patterns: str) -> Iterator[str]:
    for pattern in patterns:
        for path in sorted(Path().glob(pattern)):
            yield path.read_text(encoding="utf-8")


def json_blocks(page: str) -> list[str]:
    return re.findall(r"```json\n(.*?)```", next(read(page)), re.DOTALL)


def gts() -> Iterator[str]:
    for text in read("packs/**/*.gts", "crates/affray-table/cards/*.gts"):
        for number, definition in enumerate(re.findall(r"^define .*?^}", text, re.DOTALL | re.MULTILINE)):
            # The mark is where an editor asks.
            yield definition.replace("(", "(§", 1) if number % 8 == 0 else definition
    for line in next(read("crates/affray-gts/tests/language/meaning.txt")).splitlines():
        if line and not line.startswith(("#", " ")):
            yield f"const A = (() => {{ {line} }})();" if line.endswith((";", "}")) else f"const A = {line};"


def pattern() -> Iterator[str]:
    texts = re.findall(r'"([^"\n]*)"', next(read("crates/affray-table/tests/table/patterns.rs")))
    for first, second in pairwise(texts):
        yield f"{first}\n{second}"


def timeline() -> Iterator[str]:
    yield from (block for block in json_blocks("docs/arena-scripts.md") if "eve.action.timeline" in block)


def save() -> Iterator[str]:
    for text in read("crates/affray/tests/saves/format-1/*.affray"):
        yield text
        yield "".join(text.splitlines(keepends=True)[:6])


def request(method: str, /, **params: object) -> str:
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}) + "\n"


def rpc() -> Iterator[str]:
    yield from json_blocks("docs/serve.md")
    deck = {"characters": [900100, 900200, 900300], "cards": [910601] * 6}
    side = {"characters": [{"id": id, "health": 3} for id in (900100, 900200, 900300)], "dice": ["omni"] * 4}
    for ruleset, setup in [
        ("duel", {"players": [deck, deck], "shuffle": False}),
        ("duel", {"position": {"players": [side, side]}}),
        ("table", {"seats": 2, "generals": [None, "guanyu"]}),
    ]:
        start = request("game.new", ruleset=ruleset, seed=7, setup=setup, events=True)
        for method in ("answer", "preview"):
            yield start + request(f"game.{method}", game=1, seat=0, answer={"pick": [0]})
        for method in ("view", "hash", "trace"):
            yield start + request(f"game.{method}", game=1, seat=1) + request("game.fork", game=1)
        yield start + request("game.resample", game=1, seat=0, seed=2) + request("game.close", game=2)

    subject = "0a000000-0000-4000-8000-00000000000a"
    start = request("game.new", ruleset="arena")
    start += request("game.call", game=1, method="registerFighter", args=[subject, "hero", 0, 0, 9, 9, 5, 20])
    start += request("game.call", game=1, method="grantAbility", args=["hero", "combat-ability:dash"])
    for method, parameters in re.findall(r"^\| `(\w+)\((.*?)\)`", next(read("docs/arena-scripts.md")), re.MULTILINE):
        guesses = {"subject": subject, "target": subject, "source": subject, "ownerId": "hero"}
        args = [guesses.get(name, 1) for name in parameters.split(", ") if name and not name.endswith("?")]
        call = request("game.call", game=1, method=method, args=args)
        yield start + call + request("game.call", game=1, method="advance", args=[2, 0.5])


if __name__ == "__main__":
    target, folder = sys.argv[1:]
    seeds = {"gts": gts, "pattern": pattern, "timeline": timeline, "save": save, "rpc": rpc}[target]
    for number, seed in enumerate(seeds()):
        Path(folder, f"seed-{number}").write_text(seed, encoding="utf-8")
