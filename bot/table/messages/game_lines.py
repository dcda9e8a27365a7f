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
    """Short enough for a button, and not escaped. A group goes by one name, as in "Ann +2".

    Free seats count only once computers have taken them.
    """
    record = table.record
    if record.is_group:
        others = [record.players[each].name for each in table.people if each != seat]
        if not others:
            return msg("Table for {count}", count=len(record.players))
        name = cut(" ".join(others[0].split()), LONGEST_NAME - 3)
        more = len(others) - 1 if record.stage is Stage.OPEN else len(record.players) - 2
        return f"{name} +{more}" if more else name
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


def marked(seat: Seat, name: str) -> str:
    return Text("{mark} **{name}**", {"mark": SEAT_MARKS[seat], "name": name})


def everyone(record: GameRecord) -> str:
    return joined(", ", [marked(seat, plain(name)) for seat, name in enumerate(record.shown_names)])


def own_result(table: LocalGame, seat: Seat) -> str:
    """How a finished game ended for one of its players."""
    record, outcome = table.record, table.outcome
    if record.players[seat].has_left:
        return msg("you left")
    if not (outcome and (outcome.counts or outcome.winners)):
        return msg("didn't count")
    if seat in outcome.winners:
        return joined(" ", ["🏆", msg("won")])
    if record.is_group and not record.partners:
        return msg("place {place} of {count}", place=outcome.places[seat], count=len(record.players))
    return msg("tied") if outcome.winner is None else msg("lost")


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
