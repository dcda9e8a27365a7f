"""Duplicate deals of Spite & Malice: the same cards twice, with the seats swapped."""

from collections.abc import Callable
from time import process_time
from typing import NamedTuple

from engine.game import Ending
from engine.spite_malice.moves import Move
from engine.spite_malice.rules import SpitePosition
from engine.spite_malice.view import SpiteView

Player = Callable[[SpiteView], Move]


class Game(NamedTuple):
    """One game, from the first player's side."""

    score: float
    """1 for a win, 0.5 for a tie."""
    lead: int
    """How many more side cards the second player was left with."""
    turns: int
    went_out: bool
    thinking: list[list[float]]
    """For each of the first player's turns, the CPU seconds of each move."""


def duel(first: Player, second: Player, seed: bytes, size: int) -> list[Game]:
    opening = SpitePosition.deal(seed, size)
    return [_play(opening, first, second, seat) for seat in (0, 1)]


def _play(position: SpitePosition, first: Player, second: Player, seat: int) -> Game:
    thinking: dict[int, list[float]] = {}
    while not position.outcome:
        view = position.observe(position.to_move)
        if position.to_move == seat:
            started = process_time()
            move = first(view)
            thinking.setdefault(position.turn, []).append(process_time() - started)
        else:
            move = second(view)
        position = position.play(position.to_move, move)
    winner = position.outcome.winner
    return Game(
        score=0.5 if winner is None else float(winner == seat),
        lead=-position.cards_behind(seat),
        turns=position.turn,
        went_out=position.outcome.ending is Ending.WENT_OUT,
        thinking=list(thinking.values()),
    )
