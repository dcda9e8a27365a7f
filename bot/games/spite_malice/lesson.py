"""Spite & Malice in a minute."""

from bot.play.game import LessonStep
from engine.cards import pile
from engine.spite_malice.moves import HOLDS, Drop, Play, Source
from engine.spite_malice.rules import EMPTY_HAND, Cards, SpitePosition


def _cards(side: str, hand: str, holds: str) -> Cards:
    return Cards(
        pile(side), (*pile(hand), *EMPTY_HAND)[: len(EMPTY_HAND)], tuple(map(pile, holds.split("|")))
    )


_DRAW = pile("2♣ 5♠ 8♦ J♣ 4♦ 7♣ 10♥ A♣ 3♠ 6♣ 9♦ Q♣") * 4

_OPENING = SpitePosition(
    seed=b"lesson",
    players=(
        _cards("Q♦ 8♠ J♥ 6♥ 4♠", "A♥ 3♣ 9♠ J♦ ★", "10♣ | | |"),
        _cards("2♠ 7♦ 5♥ Q♠ 10♦", "3♥ 5♦ 7♠ 8♣", "Q♥ J♠ | 6♦ | |"),
    ),
    draw=_DRAW,
    to_move=0,
    centers=(pile("A♠ 2♦"), pile("A♦ 2♥ 3♦ 4♣ 5♣ 6♠"), ()),
    turn=7,
)
_BLOCKING = SpitePosition(
    seed=b"lesson",
    players=(
        _cards("Q♦ 8♠ J♥", "4♥ 4♦ 9♥ Q♣", "10♣ 9♠ | Q♦ | |"),
        _cards("2♠ 7♦ 5♥ Q♠ 10♦", "3♥ 5♦ 7♠ 8♣", "Q♥ J♠ | 6♦ | 3♠ |"),
    ),
    draw=_DRAW,
    to_move=0,
    centers=(pile("A♠ 2♦ 3♣ 4♠ ★ 6♥ 7♥ 8♦"), pile("A♦ 2♥ 3♦ 4♣ 5♣ 6♠"), pile("A♥")),
    turn=11,
)

STEPS = (
    LessonStep(
        "The three centers are built from **Ace up to Queen**, in any suits. "
        "**Tap A♥** in your hand to start one.",
        [Play(Source.HAND, 0, 2)],
        _OPENING,
    ),
    LessonStep("Play as many cards as you like. A center needs a 3: **tap 3♣.**", [Play(Source.HAND, 1, 0)]),
    LessonStep(
        "You win by playing your whole **side pile**, "
        "so play its top card whenever it fits. **Tap Side 4♠.**",
        [Play(Source.SIDE, 0, 0)],
    ),
    LessonStep(
        "Your next side card is a 6, and a Joker can be the missing 5. **Tap ★, then ★ as 5.**",
        [Play(Source.HAND, 4, 0)],
        mistake="The Joker is worth most as the 5, just below your side card.",
    ),
    LessonStep("**Tap Side 6♥.**", [Play(Source.SIDE, 0, 0)]),
    LessonStep(
        "End your turn by dropping a card on a hold pile, to play later. **Tap 9♠, then Drop on 10.**",
        [Drop(2, 0)],
        mistake="Build hold piles from high to low, so they come off in order: put 9♠ on the 10.",
    ),
    LessonStep(
        "Later on, your 9 fits. But the center would then need a 10: **your opponent's side card.** "
        "Be spiteful and keep it. **Tap another hand card, and drop that.**",
        [Drop(slot, hold) for slot in range(4) for hold in HOLDS],
        _BLOCKING,
        mistake="That hands your opponent their 10. Drop a card instead.",
    ),
)

SUMMARY = "Play your side card whenever it fits, keep your hold piles tidy, and leave your opponent nothing."
