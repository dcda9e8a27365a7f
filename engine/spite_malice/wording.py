"""Lines of play in the words that hints and reviews share."""

from collections.abc import Sequence

from engine.cards import JOKER, RANK_LABELS, Card
from engine.spite_malice.moves import Source
from engine.spite_malice.turn import Put
from engine.text import joined, msg


def named(card: Card | None) -> str:
    assert card is not None
    return msg("Joker") if card.rank == JOKER else str(card)


def yours(side: Card | None) -> str:
    """The player's side card, as one of a list of plays."""
    return msg("your {card}", card=named(side))


def label(rank: int, height: int) -> str:
    """A card as it shows once played on a center of that height, such as ``5`` or ``★=5``."""
    return RANK_LABELS[rank] + (f"={RANK_LABELS[height + 1]}" if rank == JOKER else "")


def in_order(words: Sequence[str]) -> str:
    *earlier, last = words
    return msg("{earlier}, then {last}", earlier=joined(", ", earlier), last=last) if earlier else last


def run(plays: Sequence[Put], side: Card | None = None) -> str:
    """Such as ``3, ★=4, then your 5♦``. `side` is the side card, for plays that include it."""
    return in_order(
        [yours(side) if put.source is Source.SIDE else label(put.rank, put.height) for put in plays]
    )
