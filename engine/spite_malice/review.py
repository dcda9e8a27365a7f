"""The turns of a finished game that mattered most, judged only on what the player could see."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from engine.game import Seat
from engine.match import Match
from engine.spite_malice.moves import Drop, Move, Play, Source
from engine.spite_malice.rules import SpitePosition
from engine.spite_malice.scoring import Scorer
from engine.spite_malice.search import Line, best_line, shortest_way_to_side_card
from engine.spite_malice.styles import SHARP
from engine.spite_malice.turn import own_table, their_table
from engine.spite_malice.view import SpiteView
from engine.spite_malice.wording import in_order, label, named, run

MAX_MOMENTS = 3
NOTABLE_LOSS = SHARP.joker / 2
"""A new hand missed or a Joker spent is mentioned only if it cost at least this many points."""


class Moment(NamedTuple):
    turn: int
    view: SpiteView
    """What the player saw at the point of decision, which may be part-way through the turn."""
    played: str
    """What they did from there."""
    better: str


class _Slip(IntEnum):
    """From the least costly to the most."""

    SPENT_JOKER = auto()
    MISSED_NEW_HAND = auto()
    HANDED_OVER_SIDE_CARD = auto()
    MISSED_SIDE_CARD = auto()
    HANDED_OVER_WIN = auto()
    MISSED_WIN = auto()


class _Decision(NamedTuple):
    view: SpiteView
    move: Move


def review(match: Match[SpitePosition], seat: Seat) -> list[Moment]:
    """The seat's costliest turns, at most three, in game order. Of equal ones, the later count.

    Only a move that Ruthless wouldn't have made is ever faulted. A turn left unfinished is not judged.
    """
    slips = [slip for turn in _turns(match, seat) if (slip := _worst_slip(turn))]
    slips.sort(key=lambda slip: (slip[0], slip[1].turn))
    return sorted((moment for _, moment in slips[-MAX_MOMENTS:]), key=lambda moment: moment.turn)


def _turns(match: Match[SpitePosition], seat: Seat) -> Iterator[list[_Decision]]:
    """Each turn that the seat ended with a drop, from after its last side card."""
    decisions: list[_Decision] = []
    for position, entry in zip(match.positions(), match.entries, strict=False):
        if entry.seat != seat:
            continue
        if decisions and decisions[-1].view.turn != position.turn:
            decisions = []
        decisions.append(_Decision(position.observe(seat), entry.move))
        if isinstance(entry.move, Drop):
            yield decisions
        elif entry.move.source is Source.SIDE:
            decisions = []


def _worst_slip(turn: Sequence[_Decision]) -> tuple[_Slip, Moment] | None:
    """The costliest slip, at the last point where it could still have been avoided."""
    slips = []
    final = turn[-1].view
    for index, (view, move) in reversed(list(enumerate(turn))):
        line = best_line(view, SHARP)
        if line.first_move(view) == move:
            continue
        drew_since = any(step.refilled for step in final.this_turn[len(view.this_turn) :])
        # Whatever followed a new hand rested on cards that couldn't be seen from here.
        found = _missed_side_card(view, line) or (None if drew_since else _worse_ending(view, line, final))
        if found:
            slips.append((found[0], Moment(view.turn, view, _played(turn[index:]), found[1])))
    return max(slips, key=lambda slip: slip[0], default=None)


def _missed_side_card(view: SpiteView, line: Line) -> tuple[_Slip, str] | None:
    way, area = line.to_side_card, view.areas[view.to_move]
    if not way:
        return None
    if area.side_size == 1:
        return _Slip.MISSED_WIN, f"You could have won by playing {run(way, area.side_top)}."
    if len(way) == 1:
        return _Slip.MISSED_SIDE_CARD, f"Your side card, the {named(area.side_top)}, fitted right then."
    return _Slip.MISSED_SIDE_CARD, f"You could have reached your side card: {run(way, area.side_top)}."


def _worse_ending(view: SpiteView, line: Line, final: SpiteView) -> tuple[_Slip, str] | None:
    """How the table that the player dropped from falls short of the line's, if it plainly does."""
    ending = own_table(final)
    loss = line.score - Scorer(view, SHARP).score(ending)[0]
    instead = f"Playing {run(line.puts)}" if line.puts else "Dropping a card right then"
    theirs, area = their_table(final), view.areas[1 - view.to_move]
    way = shortest_way_to_side_card(theirs)
    if loss > 0 and way and shortest_way_to_side_card(theirs._replace(centers=line.end.centers)) == ():
        slip = _Slip.HANDED_OVER_WIN if area.side_size == 1 else _Slip.HANDED_OVER_SIDE_CARD
        card = f"your opponent's {'last ' * (area.side_size == 1)}side card, the {named(area.side_top)}"
        gift = f"That left a center ready for {card}."
        if len(way) > 1:
            gift = f"That left the way open to {card}: they had {run(way[:-1])} in their hold piles."
        return slip, f"{gift} {instead} would have kept it out of reach of their open cards."
    if loss < NOTABLE_LOSS:
        return None
    if line.to_new_hand:
        emptying = run(line.to_new_hand)
        return (
            _Slip.MISSED_NEW_HAND,
            f"Playing {emptying} would have emptied your hand and drawn you a new one.",
        )
    if line.end.jokers > ending.jokers:
        return _Slip.SPENT_JOKER, f"{instead} would have saved a Joker for reaching your side card."
    return None


def _played(decisions: Sequence[_Decision]) -> str:
    plays = []
    for view, move in decisions:
        if isinstance(move, Play) and (card := view.card_at(move.source, move.index)):
            plays.append(label(card.rank, len(view.centers[move.center])))
    view, drop = decisions[-1]
    assert isinstance(drop, Drop)
    dropped = f"ended your turn by dropping the {named(view.hand[drop.slot])}"
    return f"You played {in_order(plays)}, and {dropped}." if plays else f"You {dropped}."
