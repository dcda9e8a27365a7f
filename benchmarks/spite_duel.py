"""Duplicate deals of Spite & Malice: the same cards twice, with the seats swapped."""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from engine.game import Ending, Seat
from engine.spite_malice.moves import Move
from engine.spite_malice.rules import SpitePosition
from engine.spite_malice.view import SpiteView

Player = Callable[[SpiteView], Move]


class Game(NamedTuple):
    """One game, from one player's side."""

    score: float
    """1 for a win, 0.5 for a tie."""
    lead: int
    """How many more side cards the other player was left with."""
    turns: int
    went_out: bool


def play_out(position: SpitePosition, players: Sequence[Player], seat: Seat = 0) -> Game:
    while not position.outcome:
        mover = position.to_move
        position = position.play(mover, players[mover](position.observe(mover)))
    winner = position.outcome.winner
    return Game(
        score=0.5 if winner is None else float(winner == seat),
        lead=-position.cards_behind(seat),
        turns=position.turn,
        went_out=position.outcome.ending is Ending.WENT_OUT,
    )


def duel(first: Player, second: Player, size: int, seed: bytes) -> tuple[Game, Game]:
    """Both games of one deal, from the side of `first`."""
    opening = SpitePosition.deal(seed, size)
    return play_out(opening, (first, second), 0), play_out(opening, (second, first), 1)


def win_rate(duels: Sequence[tuple[Game, Game]]) -> tuple[float, float]:
    """The percentage of games won, and the half-width of its 95% interval."""
    # A deal's two games share their cards, so the deal is the independent sample.
    scores = [100 * fmean(game.score for game in games) for games in duels]
    return fmean(scores), 1.96 * stdev(scores) / sqrt(len(scores))
