"""Picking the daily deal, and scoring a try: a person's one game with those cards, in seat 0."""

import secrets
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat.refusal import Refusal
from bot.table.records import GameRecord
from engine.game import Ending, Outcome
from engine.spite_malice.computer import Level, choose
from engine.spite_malice.rules import SpitePosition
from engine.text import msg

GAME = "spite"
SIDE_PILE = 10
OPPONENT, EXPERT = Level.CLEVER, Level.RUTHLESS

ORDINARY_TURNS = range(30, 50)
"""About the middle half of games between those two levels. The expert must win the deal within these."""

MOST_CANDIDATES = 200


@dataclass(frozen=True, slots=True)
class Deal:
    day: int
    game: str
    seed: bytes = field(repr=False)
    expert_turns: int
    """The turns in which the best computer level won it from the player's seat."""


class Score(NamedTuple):
    won: bool
    turns: int
    cards_left: int


def score_of(record: GameRecord) -> Score | None:
    """None unless the try has just been played to its end."""
    if not (record.outcome and (end := record.final_position)):
        return None
    return Score(record.outcome.winner == 0, end.turn, len(end.players[0].side))


def played_by_the_expert(seed: bytes) -> SpitePosition:
    """The end of that deal with the expert level in the player's seat."""
    position = SpitePosition.deal(seed, SIDE_PILE)
    while not position.outcome:
        seat = position.to_move
        move = choose(position.observe(seat), (EXPERT, OPPONENT)[seat])
        position = position.play(seat, move)
    return position


def pick(day: int) -> Deal:
    """A random deal that the expert wins in a game of ordinary length. It is slow: use a thread."""
    for _ in range(MOST_CANDIDATES):
        seed = secrets.token_bytes(32)
        end = played_by_the_expert(seed)
        if end.outcome == Outcome(Ending.WENT_OUT, 0) and end.turn in ORDINARY_TURNS:
            return Deal(day, GAME, seed, end.turn)
    raise Refusal(msg("I couldn't find a good deal for today. Please try again."))
