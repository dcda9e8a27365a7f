"""A game in one line, as one of its players knows it: by opponent, and by whose move it is."""

from bot.chat.markup import cut, plain
from bot.table.local_game import LocalGame
from bot.table.records import FORGOTTEN, Stage
from bot.table.state import DamagedGame, GameState
from engine.game import Seat
from engine.text import Text, msg, msg_as

LONGEST_NAME = 14


def opponent_name(table: LocalGame, seat: Seat) -> str:
    """Short enough for a button, and not escaped."""
    record = table.record
    if seat == 0 and len(record.players) < 2:
        return msg("Open seat")
    if name := table.event.name:
        return name
    opponent = record.players[1 - seat]
    if opponent.level:
        return table.game.level(opponent.level).title
    if opponent == FORGOTTEN:
        return msg("A former player")
    return cut(" ".join(opponent.name.split()), LONGEST_NAME)


def heading(table: LocalGame, seat: Seat) -> str:
    return Text("**{name}** · {game}", {"name": plain(opponent_name(table, seat)), "game": table.game.title})


def is_awaited(state: GameState, seat: Seat) -> bool:
    """Whether the seat has a move to make, or in a paused race has yet to come back."""
    if state.record.stage is not Stage.LIVE:
        return False
    return seat in state.absent if state.absent else state.record.running[seat]


def whose_move(state: GameState, seat: Seat) -> str:
    if state.record.stage is Stage.OPEN:
        return msg("not begun")
    return msg("**your move**") if is_awaited(state, seat) else msg("their move")


def score(state: GameState, seat: Seat) -> list[str]:
    """How far the seat is ahead or behind; nothing for a challenge or a damaged game."""
    if state.record.stage is not Stage.LIVE:
        return []
    try:
        behind = state.match.position.cards_behind(seat)
    except DamagedGame:
        return []
    cards = state.game.describe_cards(abs(behind))
    if behind:
        return [msg("{cards} behind", cards=cards) if behind > 0 else msg("{cards} ahead", cards=cards)]
    return [msg_as("the score is level", "even")]


def numbered(number: int, text: str) -> str:
    """A line of a list, whose button has `number_label`."""
    return Text("`{number}` {text}", {"number": number, "text": text})


def number_label(number: int, words: str) -> str:
    return Text("{number} · {words}", {"number": number, "words": words})
