"""Spite & Malice in a minute: one turn, played as Ruthless would play it."""

from bot.table.game import LessonStep
from engine.cards import pile
from engine.spite_malice.moves import HOLDS, Drop, Play, Source
from engine.spite_malice.rules import EMPTY_HAND, Cards, SpitePosition
from engine.text import msg


def _cards(side: str, hand: str, holds: str) -> Cards:
    return Cards(
        pile(side), (*pile(hand), *EMPTY_HAND)[: len(EMPTY_HAND)], tuple(map(pile, holds.split("|")))
    )


_OPENING = SpitePosition(
    seed=b"lesson",
    players=(
        _cards("Q♦ 8♠ 4♦ 5♥ 3♠", "A♥ 8♣ 9♠ J♦ ★", "Q♣ | 2♦ | |"),
        _cards("2♠ 7♦ 5♥ Q♠ 10♦", "3♥ 5♦ 7♠ 8♣", "Q♥ J♠ | 4♥ | |"),
    ),
    draw=pile("2♣ 5♠ 8♦ J♣ 4♦ 7♣ 10♥ A♣ 3♠ 6♣ 9♦ Q♣") * 4,
    to_move=0,
    centers=((), pile("A♠ 2♥ 3♣ 4♠ 5♦ 6♥ 7♥ 8♦"), pile("A♦ 2♥ 3♦ 4♣ 5♣ 6♠")),
    turn=7,
)

STEPS = (
    LessonStep(
        msg(
            "The three centers are built from **Ace up to Queen**, in any suits. Tap your **A** to start one."
        ),
        [Play(Source.HAND, 0, 0)],
        _OPENING,
    ),
    LessonStep(
        msg(
            "The top card of each of your four **hold piles** can be played too. Tap the one with the **2**."
        ),
        [Play(Source.HOLD, 1, 0)],
    ),
    LessonStep(
        msg(
            "You win by playing your whole **side pile**. Its top card, a 3, fits now: "
            "tap your **side card**."
        ),
        [Play(Source.SIDE, 0, 0)],
    ),
    LessonStep(
        msg(
            "Your next side card is a 5, and a Joker can be the missing 4. "
            "Tap your **★**, then the **left center**."
        ),
        [Play(Source.HAND, 4, 0)],
        mistake=msg("Play the Joker on the left center, so that your side card fits."),
    ),
    LessonStep(msg("Now your 5 fits. Tap your **side card**."), [Play(Source.SIDE, 0, 0)]),
    LessonStep(
        msg(
            "Your 9 fits, but then so would **your opponent's 10**. Be spiteful and keep it! "
            "End your turn with a drop: tap your **J**, then the hold pile with the **Q**."
        ),
        [Drop(slot, hold) for slot in (1, 2, 3) for hold in HOLDS],
        mistake=msg("That hands your opponent their 10. Drop a card instead."),
    ),
)

SUMMARY = msg(
    "Play your side card whenever it fits, build your hold piles from high to low, "
    "and leave your opponent nothing."
)
