"""The turns of a finished game that mattered most, judged only on what the player could see."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from engine.game import Seat
from engine.match import Match
from engine.spite_malice.moves import Drop, Move, Play, Source
from engine.spite_malice.rules import SpitePosition
from engine.spite_malice.scoring import Scorer
from engine.spite_malice.search import Line, best_line, best_line_from, shortest_way_to_side_card
from engine.spite_malice.styles import SHARP
from engine.spite_malice.turn import Put, Table, own_table, their_table
from engine.spite_malice.view import SpiteView
from engine.spite_malice.wording import in_order, label, named, run, yours
from engine.text import joined, msg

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
    after: SpiteView

    @property
    def put(self) -> Put | None:
        """The move in plain ranks, or None for a drop."""
        view, move = self.view, self.move
        if isinstance(move, Drop):
            return None
        card = view.card_at(move.source, move.index)
        assert card
        hold = move.index if move.source is Source.HOLD else 0
        return Put(move.source, card.rank, len(view.centers[move.center]), hold)

    @property
    def plays_side_card(self) -> bool:
        return isinstance(self.move, Play) and self.move.source is Source.SIDE

    @property
    def draws(self) -> bool:
        return self.after.turn == self.view.turn and self.after.this_turn[-1].refilled


def review(match: Match[SpitePosition], seat: Seat) -> list[Moment]:
    """The seat's costliest turns, at most three, in game order. Of equal ones, the later count.

    Only a move that Ruthless wouldn't have made is ever faulted. A turn left unfinished is not judged.
    """
    slips = [slip for turn in _turns(match, seat) if (slip := _worst_slip(turn))]
    slips.sort(key=lambda slip: (slip[0], slip[1].turn))
    return sorted((moment for _, moment in slips[-MAX_MOMENTS:]), key=lambda moment: moment.turn)


def _turns(match: Match[SpitePosition], seat: Seat) -> Iterator[list[_Decision]]:
    """Each turn that the seat finished without winning."""
    decisions: list[_Decision] = []
    for (before, after), entry in zip(pairwise(match.positions()), match.entries, strict=True):
        if entry.seat != seat:
            continue
        decisions.append(_Decision(before.observe(seat), entry.move, after.observe(seat)))
        if after.turn != before.turn or (after.outcome and after.players[seat].side):
            yield decisions
            decisions = []


def _worst_slip(turn: Sequence[_Decision]) -> tuple[_Slip, Moment] | None:
    """The costliest slip, at the last point where it could still have been avoided."""
    slips = []
    for index in reversed(range(len(turn))):
        rest, view = turn[index:], turn[index].view
        line = best_line(view, SHARP)
        if rest[0].put == next(iter(line.puts), None):
            continue
        found = filter(None, [_missed_side_card(rest, line), _handed_over(rest, line), _wasted(rest, line)])
        slips += [(slip, Moment(view.turn, view, _played(rest), better)) for slip, better in found]
    return max(slips, key=lambda slip: slip[0], default=None)


# Each of the next functions takes the rest of a turn, and the line that Ruthless would have played instead.


def _missed_side_card(rest: Sequence[_Decision], line: Line) -> tuple[_Slip, str] | None:
    view = rest[0].view
    way, area = line.to_side_card, view.areas[view.to_move]
    if not way or any(decision.plays_side_card for decision in rest):
        return None
    if area.side_size == 1:
        return _Slip.MISSED_WIN, msg("You could have won by playing {plays}.", plays=run(way, area.side_top))
    if len(way) == 1:
        return _Slip.MISSED_SIDE_CARD, msg(
            "Your side card, the {card}, fitted right then.", card=named(area.side_top)
        )
    return _Slip.MISSED_SIDE_CARD, msg(
        "You could have reached your side card: {plays}.", plays=run(way, area.side_top)
    )


def _handed_over(rest: Sequence[_Decision], line: Line) -> tuple[_Slip, str] | None:
    """The turn let the opponent's open cards reach their side card, and the line wouldn't have."""
    view, final = rest[0].view, rest[-1].after
    theirs, last = their_table(view), view.areas[1 - view.to_move].side_size == 1
    way = shortest_way_to_side_card(their_table(final))
    if final.outcome or not way or shortest_way_to_side_card(theirs._replace(centers=line.end.centers)) != ():
        return None
    score, ending = _foreseeable_ending(rest)
    if not shortest_way_to_side_card(theirs._replace(centers=ending.centers)):
        return None
    if not last and (score >= line.score or (ending.side is None and not line.to_side_card)):
        return None
    if line.puts:
        plays = run(line.puts, view.areas[view.to_move].side_top)
        instead = msg("Playing {plays} would have kept it out of reach of their open cards.", plays=plays)
    else:
        instead = msg("Dropping a card right then would have kept it out of reach of their open cards.")
    if last:
        return _Slip.HANDED_OVER_WIN, joined(
            " ", [_gift(rest, way), msg("It was their last side card."), instead]
        )
    return _Slip.HANDED_OVER_SIDE_CARD, joined(" ", [_gift(rest, way), instead])


def _wasted(rest: Sequence[_Decision], line: Line) -> tuple[_Slip, str] | None:
    """The turn missed a new hand or spent a Joker, and got no side card that the line doesn't."""
    view = rest[0].view
    score, ending = _foreseeable_ending(rest)
    side_cards = sum(decision.plays_side_card for decision in rest)
    if line.score - score < NOTABLE_LOSS or (side_cards and not line.to_side_card):
        return None
    side = view.areas[view.to_move].side_top
    if line.to_new_hand and not ending.draws and not any(decision.draws for decision in rest):
        plays = run(line.to_new_hand, side)
        return _Slip.MISSED_NEW_HAND, msg(
            "Playing {plays} would have emptied your hand and drawn you a new one.", plays=plays
        )
    if line.end.jokers <= _known_table(rest).jokers:
        return None
    if not line.puts:
        better = msg("Dropping a card right then would have saved a Joker for reaching your side card.")
    elif line.to_side_card:
        better = msg(
            "Playing {plays} would have saved a Joker for your next side card.", plays=run(line.puts, side)
        )
    else:
        better = msg(
            "Playing {plays} would have saved a Joker for reaching your side card.", plays=run(line.puts)
        )
    return _Slip.SPENT_JOKER, better


def _first_reveal(rest: Sequence[_Decision]) -> _Decision | None:
    """The first move that showed the player something new: their next side card, or a new hand."""
    return next((decision for decision in rest if decision.plays_side_card or decision.draws), None)


def _known_table(rest: Sequence[_Decision]) -> Table:
    """The table after the plays made before anything new was seen, without the cards that then showed."""
    last = _first_reveal(rest) or rest[-1]
    if isinstance(last.move, Drop):
        return own_table(last.view)
    table = own_table(last.after)
    if last.plays_side_card:
        table = table._replace(side=None)
    return table._replace(hand=(), can_draw=True) if last.draws else table


def _foreseeable_ending(rest: Sequence[_Decision]) -> tuple[float, Table]:
    """The score and table that the player's moves were heading for, on what they knew at the first.

    What they did once new cards showed rested on those cards. So from there, they are credited with the
    best ending that the cards already known allowed.
    """
    scorer, table = Scorer(rest[0].view, SHARP), _known_table(rest)
    if _first_reveal(rest) is None:
        return scorer.score(table)[0], table
    line = best_line_from(table, scorer)
    return line.score, line.end


def _gift(rest: Sequence[_Decision], way: Sequence[Put]) -> str:
    """What the turn left the opponent, whose `way` ends with their side card."""
    view, final = rest[0].view, rest[-1].after
    card = named(view.areas[1 - view.to_move].side_top)
    if len(way) > 1:
        return msg(
            "That left the way open to your opponent's side card, the {card}: "
            "they had {held} in their hold piles.",
            card=card,
            held=run(way[:-1]),
        )
    openers = [
        named(view.card_at(move.source, move.index))
        for view, move, after in rest
        if isinstance(move, Play)
        and after.centers[move.center] == final.centers[move.center]
        and len(final.centers[move.center]) == way[0].height
    ]
    if openers:
        return msg(
            "Your {opener} left a center ready for your opponent's side card, the {card}.",
            opener=openers[-1],
            card=card,
        )
    return msg("That left a center ready for your opponent's side card, the {card}.", card=card)


def _played(rest: Sequence[_Decision]) -> str:
    plays = [
        yours(decision.view.card_at(Source.SIDE, 0))
        if put.source is Source.SIDE
        else label(put.rank, put.height)
        for decision in rest
        if (put := decision.put)
    ]
    view, move, _ = rest[-1]
    if isinstance(move, Play):
        return msg("You played {plays}, and had no card left to drop.", plays=in_order(plays))
    card = named(view.hand[move.slot])
    if plays:
        return msg(
            "You played {plays}, and ended your turn by dropping the {card}.",
            plays=in_order(plays),
            card=card,
        )
    return msg("You ended your turn by dropping the {card}.", card=card)
