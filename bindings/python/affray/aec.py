"""Duels and tables as a PettingZoo environment, in which agents take turns."""

from __future__ import annotations

import copy
import json
import secrets
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._native import ACTIONS, Battle, Environment, Episode
from ._options import EnvOptions, Ruleset, split
from .errors import UsageError
from .layout import Layout

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation = dict[str, NDArray[Any]]


class Env(AECEnv[str, Observation, SupportsIndex | None]):
    """One game at a time. Its agents are `seat_0`, `seat_1` and so on, but for the seats that bots play."""

    def __init__(self, *, render_mode: Literal["ansi", "human"] | None = None, **options: Unpack[EnvOptions]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        engine, rest = split(options)
        self.metadata = {"name": f"affray_{engine.ruleset}_v0", "render_modes": ["ansi", "human"]}
        self.metadata["is_parallelizable"] = False
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise UsageError(f"`render_mode` is {render_mode!r}, but must be 'ansi', 'human' or None")
        self.render_mode = render_mode
        self._arguments = (engine, rest)
        self._environment = Environment(engine, rest)
        self._episode: Episode | None = None
        self._seed, self._game = secrets.randbits(64), 0
        self._seats = {f"seat_{seat}": seat for seat in self._environment.learners}
        self.layout = Layout.of(self._environment)
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in self._seats}
        self.observation_spaces = {agent: self._space() for agent in self._seats}

    def _space(self) -> spaces.Space[Any]:
        bounds = np.iinfo(np.int16)
        observation = spaces.Box(bounds.min, bounds.max, (self.layout.size,), np.int16)
        return spaces.Dict({"observation": observation, "action_mask": spaces.Box(0, 1, (ACTIONS,), np.int8)})

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """`observation` is what the seat sees, and `action_mask` has a 1 for each action that it may take."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The same 64 actions for every seat and question."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the first game of a seed, or without one the next game. PettingZoo requires `options`; none is read."""
        seed, game = (self._seed, self._game) if seed is None else (seed, 0)
        # A game in which content fails at once is not met again.
        self._seed, self._game = seed, game + 1
        self._episode = episode = self._environment.begin(seed, game)
        self.agents = [agent for agent, seat in self._seats.items() if seat < episode.seats]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._catch_up(episode)

    def step(self, action: SupportsIndex | None) -> None:
        """Takes an action for the selected agent. Once the game has ended, each agent steps with `None`."""
        episode = self._open()
        if not self.agents:
            raise UsageError("the game has ended; reset it")
        if episode.seat is None:
            self._was_dead_step(action)
            return
        if action is None:
            raise UsageError(f"{self.agent_selection} has to act")
        episode.step(action)
        self._catch_up(episode)
        if self.render_mode == "human":
            self.render()

    def _catch_up(self, episode: Episode) -> None:
        seat = episode.seat
        self.agent_selection = self.agents[0] if seat is None else f"seat_{seat}"
        self.rewards = {agent: episode.reward(self._seats[agent]) if seat is None else 0.0 for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, seat is None and not episode.truncated)
        self.truncations = dict.fromkeys(self.agents, episode.truncated)
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        """What a seat sees, and nothing more."""
        observation, mask = self._open().observe(self._seats[agent])
        return {"observation": observation, "action_mask": mask}

    @property
    def battle(self) -> Battle:
        """A fork of the game, secrets included, to search, save or inspect."""
        return self._open().battle()

    def render(self) -> str | None:
        """The selected agent's view, as JSON."""
        if self.render_mode is None:
            raise UsageError("make the environment with a `render_mode` to render it")
        text = json.dumps(self.battle.view(self._seats[self.agent_selection]), ensure_ascii=False)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Frees the game. `reset` starts another."""
        self._episode = None

    def _open(self) -> Episode:
        if self._episode is None:
            raise UsageError("there is no game; reset the environment")
        return self._episode

    def __deepcopy__(self, memo: dict[int, Any]) -> Env:
        fork = object.__new__(type(self))
        memo.update({id(shared): shared for shared in (self._arguments, self._environment, self.layout)})
        fork.__dict__ = copy.deepcopy(self.__dict__, memo)
        return fork

    def __reduce__(self) -> tuple[Any, ...]:
        # As with PettingZoo's own, a pickle holds the arguments and no game.
        engine, rest = self._arguments
        return _remake, ({"engine": engine, "render_mode": self.render_mode, **rest},)


def _remake(arguments: dict[str, Any]) -> Env:
    return Env(**arguments)


def env(ruleset: Ruleset | None = None, **options: Any) -> Env:
    """A PettingZoo environment for `duel` or `table`. The options are those of `Env`."""
    return Env(ruleset=ruleset, **options)
