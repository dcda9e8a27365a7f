"""Duplicate deals of Spite & Malice: the same cards twice, with the seats swapped."""

from collections.abc import Callable, Collection, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from engine.game import Ending, Seat
from engine.spite_malice.moves import Move
from engine.spite_malice.rules import SpitePosition
from engine.spite_malice.view import SpiteView

Player = Callable[[SpiteView], Move]


class Game(NamedTuple):
    """One game, from the side of one player, who may have several seats."""

    score: float
    """1 for a win, and a share of that for a tie."""
    lead: float
    """How many more side cards the other seats were left with, on average."""
    turns: int
    went_out: bool


def play_out(position: SpitePosition, players: Sequence[Player], own: Collection[Seat] = (0,)) -> Game:
    while not position.outcome:
        mover = position.to_move
        position = position.play(mover, players[mover](position.observe(mover)))
    seats, left = range(position.seats), [len(cards.side) for cards in position.players]
    first = [seat for seat in seats if position.cards_behind(seat) <= 0]
    return Game(
        score=fmean(seat in own for seat in first),
        lead=fmean(left[seat] for seat in seats if seat not in own) - fmean(left[seat] for seat in own),
        turns=position.turn,
        went_out=position.outcome.ending is Ending.WENT_OUT,
    )


def duel(
    first: Player, second: Player, size: int, seed: bytes, seats: int = 2, partners: bool = False
) -> tuple[Game, Game]:
    """Both games of one deal, from the side of `first`. Each player has every other seat."""
    opening = SpitePosition.deal(seed, size, seats, partners)
    return (
        play_out(opening, (first, second) * (seats // 2), range(0, seats, 2)),
        play_out(opening, (second, first) * (seats // 2), range(1, seats, 2)),
    )


def win_rate(duels: Sequence[Sequence[Game]]) -> tuple[float, float]:
    """The percentage of games won, and the half-width of its 95% interval."""
    # A deal's games share their cards, so the deal is the independent sample.
    scores = [100 * fmean(game.score for game in games) for games in duels]
    return fmean(scores), 1.96 * stdev(scores) / sqrt(len(scores))
