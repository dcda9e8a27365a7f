"""The move Ruthless would make, and why."""

from typing import NamedTuple

from engine.cards import JOKER, top
from engine.spite_malice.moves import SLOTS, Move, Source
from engine.spite_malice.search import Line, best_line, shortest_way_to_side_card
from engine.spite_malice.styles import SHARP
from engine.spite_malice.turn import Discard, Ranks, cards_until, own_table, puts, their_table
from engine.spite_malice.view import SpiteView
from engine.spite_malice.wording import named, run
from engine.text import joined, msg

CLOSE = 3
"""A center that needs at most this many cards before the opponent's side card is worth mentioning."""


class Hint(NamedTuple):
    move: Move
    reason: str
    """A sentence or two to the player, naming only cards they can see."""


def hint(view: SpiteView) -> Hint:
    """The move that Ruthless makes from this view. Raises `ValueError` unless the viewer is to move."""
    line = best_line(view, SHARP)
    if line.puts:
        reason = _side_card(view, line) or _new_hand(line) or _block(view, line) or _plain_play(view, line)
    else:
        assert line.discard is not None
        reason = joined(" ", [_why_stop(view), _why_there(view, line.discard)])
    return Hint(line.first_move(view), reason)


def _side_card(view: SpiteView, line: Line) -> str | None:
    way, area = line.to_side_card, view.areas[view.to_move]
    if not way:
        return None
    if area.side_size == 1:
        return msg("It wins the game: play {plays}.", plays=run(way, area.side_top))
    if len(way) == 1:
        return msg("Your side card fits, and emptying your side pile is how you win.")
    return msg("It leads to your side card: {plays}.", plays=run(way, area.side_top))


def _new_hand(line: Line) -> str | None:
    if not line.to_new_hand:
        return None
    return msg(
        "Play {plays}: with your hand empty, you draw new cards and keep going.", plays=run(line.to_new_hand)
    )


def _block(view: SpiteView, line: Line) -> str | None:
    theirs, card = their_table(view), named(view.areas[1 - view.to_move].side_top)
    if shortest_way_to_side_card(theirs._replace(centers=line.end.centers)) != ():
        return None
    if shortest_way_to_side_card(theirs):
        return msg(
            "It blocks your opponent: after {plays}, their open cards no longer reach their {card}.",
            plays=run(line.puts),
            card=card,
        )
    before = _gap(view, theirs.centers)
    if before <= CLOSE and _gap(view, line.end.centers) > before:
        return msg(
            "It blocks your opponent: after {plays}, no center is as close to their {card}.",
            plays=run(line.puts),
            card=card,
        )
    return None


def _plain_play(view: SpiteView, line: Line) -> str:
    first = line.puts[0]
    if not any(view.hand):
        return msg("With no cards in your hand, you must play what fits.")
    if len(line.puts) > 1:
        if any(put.source is Source.HAND for put in line.puts):
            return msg("Playing {plays} makes room in your hand.", plays=run(line.puts))
        return msg("Playing {plays} makes room in your hold piles.", plays=run(line.puts))
    if first.source is Source.HAND:
        # The opponent draws first, and might take the last cards.
        if view.draw_size >= 3 * len(SLOTS):
            return msg("It makes room in your hand for one more new card next turn.")
        return msg("It makes room in your hand.")
    beneath = top(view.areas[view.to_move].holds[first.hold][:-1])
    if beneath:
        return msg("It uncovers your {card}.", card=named(beneath))
    return msg("It frees a hold pile for a later drop.")


def _why_stop(view: SpiteView) -> str:
    table = own_table(view)
    options = list(puts(table))
    plain = [after for put, after in options if put.rank != JOKER]
    if not options:
        return msg("Nothing fits.")
    if not plain:
        return msg("A Joker is worth saving for your side card.")
    if all(_gap(view, after.centers) < min(_gap(view, table.centers), CLOSE + 1) for after in plain):
        card = named(view.areas[1 - view.to_move].side_top)
        return msg("Playing on would bring your opponent's {card} closer.", card=card)
    return msg("What fits is better kept for later.")


def _why_there(view: SpiteView, discard: Discard) -> str:
    beneath = top(view.areas[view.to_move].holds[discard.hold])
    if beneath is None:
        return msg("This drop covers nothing.")
    if beneath.rank == discard.rank:
        return msg("This drop keeps equal ranks together.")
    if beneath.rank > discard.rank != JOKER:
        return msg("This drop goes from high to low, on your {card}.", card=named(beneath))
    table = own_table(view)
    if [*table.hand, *(hold[-1] for hold in table.holds if hold)].count(beneath.rank) > 1:
        return msg("You can cover your {card} because you have another like it.", card=named(beneath))
    return msg("Covering your {card} costs you least.", card=named(beneath))


def _gap(view: SpiteView, centers: Ranks) -> int:
    """How many cards the nearest center needs before the opponent's side card fits."""
    side = their_table(view).side
    return cards_until(centers)[side] if side else 0
