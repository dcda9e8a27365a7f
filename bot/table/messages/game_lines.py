"""A game in one line, as one of its players knows it: by opponent, and by whose move it is."""

from bot.chat.markup import cut, plain
from bot.table.board import SEAT_MARKS
from bot.table.local_game import LocalGame
from bot.table.records import FORGOTTEN, GameRecord, Stage
from bot.table.state import DamagedGame, GameState
from engine.game import Seat
from engine.text import Text, joined, msg, msg_as

LONGEST_NAME = 14


def opponent_name(table: LocalGame, seat: Seat) -> str:
    """Short enough for a button, and not escaped. A group goes by one name, as in "Ann +2"."""
    record = table.record
    if record.is_group:
        others = [record.players[each].name for each in table.people if each != seat]
        if others:
            return f"{cut(' '.join(others[0].split()), LONGEST_NAME - 3)} +{len(record.players) - 2}"
        return msg("Table for {count}", count=len(record.players))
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


def everyone(record: GameRecord) -> str:
    """A group's players, each after their seat's mark."""
    marked = zip(SEAT_MARKS, map(plain, record.shown_names), strict=False)
    return joined(", ", [Text("{mark} **{name}**", {"mark": mark, "name": name}) for mark, name in marked])


def own_result(record: GameRecord, seat: Seat) -> str:
    """How a group's game ended for one of its players."""
    if record.players[seat].has_left:
        return msg("you left")
    if not (record.outcome and record.outcome.counts):
        return msg("didn't count")
    if seat in record.outcome.winners:
        return joined(" ", ["🏆", msg("won")])
    if record.partners:
        return msg("tied") if record.outcome.winner is None else msg("lost")
    return msg("place {place} of {count}", place=record.outcome.places[seat], count=len(record.players))


def whose_move(state: GameState, seat: Seat) -> str:
    if state.record.stage is Stage.OPEN:
        return msg("not begun")
    if state.record.players[seat].is_away:
        return msg("**the computer has your seat**")
    return msg("**your move**") if state.awaits(seat) else msg("their move")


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
