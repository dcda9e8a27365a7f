"""Choosing a day's deal, and scoring a try at it."""

import secrets
from typing import Any

from bot.features.daily.queries import Deal
from bot.table.game import Game, Refusal
from bot.table.records import Score
from engine.game import SEATS, Ending, Outcome, Position
from engine.text import msg

MOST_CANDIDATES = 200


def score(game: Game, position: Position[Any, Any]) -> Score | None:
    """Seat 0's score, if the position is the end of a game that has a daily deal."""
    if not (game.daily and position.outcome):
        return None
    return Score(position.outcome.winner == 0, game.daily.turns(position), game.daily.cards_left(position))


def played_by_the_expert(game: Game, seed: bytes) -> Position[Any, Any]:
    """The end of that deal with the expert level in the player's seat."""
    assert game.daily
    levels = (game.daily.expert, game.daily.opponent)
    position: Position[Any, Any] = game.position.deal(seed, game.daily.size)
    while not position.outcome:
        seat = next(filter(position.owes_move, SEATS))
        position = position.play(seat, game.choose(position.observe(seat), seat, levels[seat]))
    return position


def pick(game: Game, day: int) -> Deal:
    """A random deal that the expert wins in a game of ordinary length. It is slow: use a thread."""
    assert game.daily
    for _ in range(MOST_CANDIDATES):
        seed = secrets.token_bytes(32)
        end = played_by_the_expert(game, seed)
        turns = game.daily.turns(end)
        if end.outcome == Outcome(Ending.WENT_OUT, 0) and turns in game.daily.ordinary_turns:
            return Deal(day, game.name, seed, turns)
    raise Refusal(msg("I couldn't find a good deal for today. Please try again."))
