"""Spite & Malice in words."""

from collections.abc import Sequence

from bot.chat.lines import first_that_fits, stacked
from bot.table.board import SEAT_MARKS, Words, after_mark, any_of
from bot.table.messages.game_lines import marked
from engine.cards import JOKER, QUEEN, RANK_LABELS, Card, Pile
from engine.game import Seat
from engine.spite_malice.moves import PARTNER_SOURCES, SIDE_SOURCES, Drop, Move, Play, Source
from engine.spite_malice.view import SpiteView, Step, Turn
from engine.text import Text, joined, msg, msg_plural

MOST_PLAYS_TOLD = 14
ROOM_FOR_PLAYS = 24
"""Characters. A longer run of plays is only counted on the board, and told in full under Piles."""

EMPTY = msg("empty")


def rank(card: Card | None) -> str:
    return RANK_LABELS[card.rank] if card else "·"


def needs(center: Pile) -> str:
    return RANK_LABELS[len(center) + 1]


def needed(view: SpiteView) -> str:
    return any_of([RANK_LABELS[size + 1] for size in sorted({len(center) for center in view.centers})])


def _played(step: Step, card: str) -> str:
    assert step.value
    card = f"★={RANK_LABELS[step.value]}" if step.card.rank == JOKER else card
    return msg("**side {card}**", card=card) if step.source in SIDE_SOURCES else card


def _played_in_full(step: Step) -> str:
    card = _played(step, str(step.card))
    card = msg("{card} (partner's)", card=card) if step.source in PARTNER_SOURCES else card
    card = msg("{card} (pile complete)", card=card) if step.value == QUEEN else card
    return msg("{card} (new hand)", card=card) if step.refilled else card


def _cards(count: int) -> str:
    return msg_plural("{count} card", "{count} cards", count)


def _drop(steps: Sequence[Step]) -> tuple[Card, int] | None:
    """The card that ended the turn, and its hold pile's number."""
    if steps and steps[-1].center is None and steps[-1].hold is not None:
        return steps[-1].card, steps[-1].hold + 1
    return None


def _sentence(name: str, plays: str, steps: Sequence[Step]) -> str:
    drop = _drop(steps)
    if plays and drop:
        return msg("{name} played {plays} and dropped {card}.", name=name, plays=plays, card=drop[0])
    if plays:
        return msg("{name} played {plays}.", name=name, plays=plays)
    if drop:
        return msg("{name} dropped {card} on hold pile {pile}.", name=name, card=drop[0], pile=drop[1])
    return msg("{name} had no move, and passed.", name=name)


def turn(name: str, steps: Sequence[Step]) -> str:
    """A turn, or as much of it as has been played."""
    plays = [_played_in_full(step) for step in steps if step.center is not None]
    if (untold := len(plays) - MOST_PLAYS_TOLD) > 1:
        plays = [_cards(untold), *plays[untold:]]
    return _sentence(name, joined(", ", plays) if plays else "", steps)


def own_move(step: Step) -> str:
    if drop := _drop([step]):
        return msg("You dropped {card} on hold pile {pile}.", card=drop[0], pile=drop[1])
    return msg("You played {card}.", card=_played_in_full(step))


def _latest(view: SpiteView) -> Sequence[Turn]:
    """As many turns as a player waits for between two of their own, with the one under way last.

    In a group one's own isn't told until it ends, so that it pushes none of the others' out.
    """
    is_told = view.this_turn and (view.seats == 2 or view.seat != view.to_move)
    under_way = [Turn(view.to_move, view.this_turn)] if is_told else []
    return [*view.last_round, *under_way][-(view.seats - 1) :]


def _one_line(name: str, told: Turn) -> str:
    """As much of a turn as fits a line. Side cards are the last thing to be left out."""
    steps = [step for step in told.steps if step.center is not None]
    plays = [_played(step, rank(step.card)) for step in steps]
    sides = [play for play, step in zip(plays, steps, strict=True) if step.source in SIDE_SOURCES]
    dropped = [msg("dropped {card}", card=rank(drop[0]))] if (drop := _drop(told.steps)) else []
    count = [_cards(len(plays))] if plays else []
    ways = [[*plays, *dropped] or [msg("passed")], plays, [*count, *sides]]
    if sides:
        ways.append([msg_plural("played **{count} side card**", "played **{count} side cards**", len(sides))])
        ways.append([msg("**side ×{count}**", count=len(sides))])
    who = {"mark": SEAT_MARKS[told.seat], "name": after_mark(told.seat, name)}
    return first_that_fits(
        *(Text("{mark} {name}: {did}", {"did": joined(", ", way), **who}) for way in ways if way)
    )


def happened(view: SpiteView, names: Sequence[str]) -> str:
    """The latest turn, short enough for two lines; or in a group the latest turns, in a line each."""
    if not _latest(view):
        return msg("Cards dealt. {name} starts.\nEmpty your side pile to win.", name=names[view.to_move])
    if view.seats > 2:
        return stacked(*(_one_line(names[each.seat], each) for each in _latest(view)))
    [(seat, steps)] = _latest(view)
    plays = [_played(step, rank(step.card)) for step in steps if step.center is not None]
    if len(", ".join(plays).replace("*", "")) > ROOM_FOR_PLAYS:
        plays = [_cards(len(plays))]
    return _sentence(names[seat], joined(", ", plays) if plays else "", steps)


def piles(view: SpiteView, names: Sequence[str]) -> str:
    lines: list[str] = [msg("### Hold piles, bottom to top")]
    for seat in range(view.seats):
        lines.append(marked(seat, names[seat]))
        for number, hold in enumerate(view.areas[seat].holds, 1):
            cards = " ".join([*map(str, hold[:-1]), f"**{hold[-1]}**"]) if hold else EMPTY
            lines.append(Text("`{number}` {cards}", {"number": number, "cards": cards}))
    turns = [*view.last_round, (view.to_move, view.this_turn)]
    return stacked(*lines, *(turn(names[seat], steps) for seat, steps in turns if steps))


def words(view: SpiteView) -> Words:
    """The table for someone who has no picture."""
    progress = msg("-# turn {turn}, {draw} to draw", turn=view.turn, draw=view.draw_size)
    if view.seats == 2:
        return Words([_area(view, 0), _area(view, 1)], [_centers(view), progress])
    seats = [_area(view, seat) if seat == view.seat else [_tops(view, seat)] for seat in range(view.seats)]
    order = [msg("Next: {name}", name=SEAT_MARKS[view.next_seat])]
    if view.partners:
        first, second = ("".join(SEAT_MARKS[seat] for seat in team) for team in view.teams)
        order.append(msg("{first} v {second}", first=first, second=second))
    return Words(seats, [_centers(view), joined(" · ", order), progress])


def recap(view: SpiteView, seat: Seat) -> str:
    partner = [msg("Partner: {move}", move=_tops(view, each)) for each in view.team(seat)[1:]]
    return stacked(*partner, _centers(view), *_area(view, seat))


def _tops(view: SpiteView, seat: Seat) -> str:
    area = view.areas[seat]
    holds = " ".join(rank(hold[-1] if hold else None) for hold in area.holds)
    return msg("Side **{card}**, holds {tops}", card=rank(area.side_top), tops=holds)


def _centers(view: SpiteView) -> str:
    return msg("Centers need **{ranks}**", ranks=", ".join(map(needs, view.centers)))


def _area(view: SpiteView, seat: Seat) -> list[str]:
    area = view.areas[seat]
    side = rank(area.side_top) if area.side_top else EMPTY
    holds = (
        rank(hold[-1]) + (f"({len(hold)})" if len(hold) > 1 else "") if hold else EMPTY for hold in area.holds
    )
    if seat == view.seat:
        hand = " ".join(rank(card) for card in view.hand if card) or EMPTY
        first = msg("Side **{card}**, hand {hand}", card=side, hand=hand)
    else:
        first = msg("Side **{card}**, {count} in hand", card=side, count=area.hand_size)
    return [first, msg("Holds: {piles}", piles=joined(", ", holds))]


def short_move(view: SpiteView, move: Move) -> str:
    """One of the viewer's moves, short enough for a button on a phone and without suits."""
    if isinstance(move, Drop):
        card, top = rank(view.hand[move.slot]), view.card_at(Source.HOLD, move.hold)
        if top is None:
            # Translators: a move on a button, in your "typed" words; a test reads it.
            return msg("Drop {card} → hold {pile}, empty", card=card, pile=move.hold + 1)
        # Translators: a move on a button, in your "typed" words; a test reads it.
        return msg("Drop {card} → hold {pile}, on {top}", card=card, pile=move.hold + 1, top=rank(top))
    play = _short_play(view, move)
    # Translators: a move on a button, in your "typed" words; a test reads it.
    return msg("Partner: {move}", move=play) if move.source in PARTNER_SOURCES else play


def _short_play(view: SpiteView, move: Play) -> str:
    played = view.card_at(move.source, move.index)
    card, center = rank(played), move.center + 1
    if played and played.rank == JOKER:
        card = f"★={needs(view.centers[move.center])}"
    if move.source in SIDE_SOURCES:
        # Translators: a move on a button, in your "typed" words; a test reads it.
        return msg("Side {card} → center {center}", card=card, center=center)
    if move.source is Source.HAND:
        # Translators: a move on a button, in your "typed" words; a test reads it.
        return msg("Hand {card} → center {center}", card=card, center=center)
    # Translators: a move on a button, in your "typed" words; a test reads it.
    return msg("Hold {pile}: {card} → center {center}", pile=move.index + 1, card=card, center=center)


def move(view: SpiteView, move: Move) -> str:
    """One of the viewer's moves, as an instruction."""
    assert view.seat is not None
    if isinstance(move, Drop):
        hold = view.areas[view.seat].holds[move.hold]
        return msg(
            "Drop {card} on hold pile {pile} ({top})",
            card=view.hand[move.slot],
            pile=move.hold + 1,
            top=hold[-1] if hold else EMPTY,
        )
    card, center = view.card_at(move.source, move.index), move.center + 1
    assert card
    if move.source is Source.SIDE:
        play = msg("Play side card {card} on center {center}", card=card, center=center)
    elif move.source is Source.HAND:
        play = msg("Play {card} from your hand on center {center}", card=card, center=center)
    else:
        play = msg(
            "Play {card} from hold pile {pile} on center {center}",
            card=card,
            pile=move.index + 1,
            center=center,
        )
    if card.rank == JOKER:
        return msg("{play} as {rank}", play=play, rank=needs(view.centers[move.center]))
    return play
