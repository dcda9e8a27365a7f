"""What a finished game means in a contest, where leaving or running out of time loses whatever the score."""

from bot.table.records import ALL_IDLE, GameRecord
from engine.game import SEATS, Seat


def forfeiters(game: GameRecord) -> list[Seat]:
    """Whoever left, resigned or ran out of time; or both, if both were idle."""
    assert game.outcome
    return [seat for seat in SEATS if seat == game.outcome.leaver or game.details.get(ALL_IDLE)]


def match_winner(game: GameRecord) -> Seat | None:
    """None after a tie, if both were idle, or if the game ended through nobody's fault."""
    assert game.outcome
    if out := forfeiters(game):
        return next((seat for seat in SEATS if seat not in out), None)
    return game.outcome.winner


def never_moved(game: GameRecord) -> list[Seat]:
    return [seat for seat in SEATS if f" {seat}" not in f" {game.log}"]
