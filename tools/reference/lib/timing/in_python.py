"""Times the reference through its public Python API. Reads {warmUp, games}, prints the totals."""

import json
import random
import sys
import time
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict, TypeVar

import gitcg
from gitcg import low_level

T = TypeVar("T")


class Deck(TypedDict):
    characters: list[int]
    cards: list[int]


class Setup(TypedDict):
    players: list[Deck]


class Description(TypedDict):
    seed: int
    setup: Setup


class UniformPlayer(gitcg.Player):
    # This seat's part of the state, from the notification that precedes every request.
    side: Any

    def __init__(self, seat: int, chance: random.Random) -> None:
        self.seat = seat
        self.chance = chance
        self.decisions = 0
        self.failed = False

    def one(self, items: Sequence[T]) -> T:
        self.decisions += 1
        return self.chance.choice(items)

    def some(self, items: Iterable[T]) -> list[T]:
        self.decisions += 1
        return [item for item in items if self.chance.random() < 0.5]

    def on_notify(self, notification: gitcg.Notification) -> None:
        self.side = notification.state.player[self.seat]

    def on_io_error(self, error_msg: str) -> None:
        self.failed = True

    def on_switch_hands(self, request: gitcg.SwitchHandsRequest) -> gitcg.SwitchHandsResponse:
        return gitcg.SwitchHandsResponse(removed_hand_ids=[card.id for card in self.some(self.side.hand_card)])

    def on_reroll_dice(self, request: gitcg.RerollDiceRequest) -> gitcg.RerollDiceResponse:
        return gitcg.RerollDiceResponse(dice_to_reroll=self.some(self.side.dice))

    def on_choose_active(self, request: gitcg.ChooseActiveRequest) -> gitcg.ChooseActiveResponse:
        return gitcg.ChooseActiveResponse(active_character_id=self.one(request.candidate_ids))

    def on_select_card(self, request: gitcg.SelectCardRequest) -> gitcg.SelectCardResponse:
        return gitcg.SelectCardResponse(selected_definition_id=self.one(request.candidate_definition_ids))

    def on_action(self, request: gitcg.ActionRequest) -> gitcg.ActionResponse:
        index = self.one([i for i, action in enumerate(request.action) if action.validity == 0])
        return gitcg.ActionResponse(chosen_action_index=index, used_dice=request.action[index].auto_selected_dice)


def play(description: Description) -> tuple[int, bool]:
    parameters = gitcg.CreateParam(*[gitcg.Deck(**deck) for deck in description["setup"]["players"]])
    parameters.set_attr(low_level.ATTR_STATE_CONFIG_RANDOM_SEED, description["seed"])
    parameters.set_attr(low_level.ATTR_CREATEPARAM_NO_SHUFFLE_0, 1)
    parameters.set_attr(low_level.ATTR_CREATEPARAM_NO_SHUFFLE_1, 1)
    game = gitcg.Game(create_param=parameters)
    chance = random.Random(description["seed"])
    players = [UniformPlayer(seat, chance) for seat in (0, 1)]
    for player in players:
        game.set_player(player.seat, player)
    game.start()
    while game.is_running():
        game.step()
    failed = game.status() != gitcg.GameStatus.FINISHED or any(player.failed for player in players)
    return sum(player.decisions for player in players), failed


def main() -> None:
    work = json.load(sys.stdin)
    for description in work["warmUp"]:
        play(description)
    started = time.process_time()
    results = [play(description) for description in work["games"]]
    seconds = time.process_time() - started
    decisions, failed = map(sum, zip(*results, strict=True))
    print(json.dumps({"games": len(results), "decisions": decisions, "failed": failed, "cpuSeconds": seconds}))


main()
