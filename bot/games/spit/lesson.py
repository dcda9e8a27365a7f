"""Spit in a minute: the end of one race, against an opponent who stands still."""

from bot.table.game import LessonStep
from engine.cards import pile
from engine.spit.moves import PILES, Fill, Play, Slap, Spit
from engine.spit.rules import Layout, SpitPosition
from engine.spit.view import Phase
from engine.text import msg


def _layout(stock: str, spit: str) -> Layout:
    return Layout(tuple(map(pile, stock.split("|"))), pile(spit))


_OPENING = SpitPosition(
    seed=b"lesson",
    layouts=(
        _layout("2♥ | A♦ 9♥ | 6♦ 5♣ | | ", "J♣ 4♠ K♦ 8♠ 3♣ 10♣ 7♣ A♠ 4♦"),
        _layout("3♥ J♠ | 9♣ 6♠ | 2♣ 4♥ | 7♥ J♥ | 9♦ 6♥", "7♠ 2♠ 9♠ K♠ 8♦ 3♠ 5♥ 10♥ Q♣"),
    ),
    centers=(pile("Q♥ J♦ 10♠ 4♣ 5♦ 6♣ 7♦ 8♣"), pile("K♥ A♣ 2♦ A♥ K♣")),
    phase=Phase.RACE,
)
_GAPS = (0, 1, 3, 4)

STEPS = (
    LessonStep(
        msg(
            "Your cards are the bottom row. Play one that is **one higher or lower** than a center card: "
            "tap your **9**."
        ),
        [Play(1, 0)],
        _OPENING,
    ),
    LessonStep(msg("The card beneath turned over. King and Ace connect, so tap your **A**."), [Play(1, 1)]),
    LessonStep(msg("Ace and 2 connect too, and suits never matter. Tap your **2**."), [Play(0, 1)]),
    LessonStep(
        msg(
            "Your 5 fits nothing, but it hides a card. Tap a **gap** in your row, then your **5** to move it."
        ),
        [Fill(2, gap) for gap in _GAPS],
        optional=True,
    ),
    LessonStep(msg("Neither of you has a card that fits. Tap **Spit!** for two new center cards."), [Spit()]),
    LessonStep(msg("Off you go. Tap your **5**."), [Play(pile, 0) for pile in PILES]),
    LessonStep(msg("One more and your row is empty. Tap your **6**."), [Play(2, 0)]),
    LessonStep(
        msg(
            "An empty row ends the race. You keep the center pile you slap, so tap the **smaller pile**, "
            "on the right."
        ),
        [Slap(1)],
        mistake=msg("That's the bigger pile, and you want fewer cards. Try the other."),
    ),
)

SUMMARY = msg(
    "In a real game your opponent plays at the same time, so be quick. "
    "Race after race your cards get fewer; play your very last one to win."
)
