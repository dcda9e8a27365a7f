"""Spit in a minute."""

from bot.play.game import LessonStep
from engine.cards import pile
from engine.spit.moves import Fill, Play, Slap, Spit
from engine.spit.rules import Layout, SpitPosition
from engine.spit.view import Phase


def _layout(stock: str, spit: str) -> Layout:
    return Layout(tuple(map(pile, stock.split("|"))), pile(spit))


_OPENING = SpitPosition(
    seed=b"lesson",
    layouts=(
        _layout("9♥ | 2♥ A♦ | 6♦ 5♣ | | ", "J♣ 4♠ K♦ 8♠ 3♣ 10♣ 7♣ A♠ 4♦"),
        _layout("3♥ J♠ | 9♣ 7♠ | 2♣ 9♠ | 6♥ 7♥ | 4♥ 9♦", "6♠ 2♠ Q♥ K♠ 8♦ 3♠ 5♥ 10♥ Q♣"),
    ),
    centers=(pile("J♦ Q♦ J♥ 10♠ 5♦ 6♣ 7♦ 8♣"), pile("K♥ A♣ 2♦ A♥ K♣")),
    phase=Phase.RACE,
)
_STUCK = SpitPosition(
    seed=b"lesson",
    layouts=(
        _layout(" | | 6♦ 5♣ | | ", "J♣ 4♠ K♦ 8♠ 3♣ 10♣ 7♣ A♠ 4♦"),
        _layout("3♥ J♠ | 9♣ K♠ | 2♣ Q♠ | 6♥ J♥ | 4♥ Q♦", "6♠ 2♠ Q♥ 7♠ 8♦ 3♠ 5♥ 10♥ 9♦"),
    ),
    centers=(pile("J♦ 10♠ 9♠ 8♥ 7♥ 6♣ 7♦ 8♣ 9♥"), pile("K♥ A♣ 2♦ A♥ K♣ A♦ 2♥")),
    phase=Phase.RACE,
)

STEPS = (
    LessonStep(
        "Your cards are the blue row. Play one that is **one higher or lower** than a center card: "
        "**tap 9♥** to put it on 8♣.",
        [Play(0, 0)],
        _OPENING,
    ),
    LessonStep("King, Ace and 2 connect, and suits never matter. **Tap A♦** to put it on K♣.", [Play(1, 1)]),
    LessonStep("The card beneath turned over, and it fits. **Tap 2♥.**", [Play(1, 1)]),
    LessonStep(
        "5♣ fits nothing, but it hides a card. **Tap a gap ( · ), then 5♣** to move it there.",
        [Fill(2, gap) for gap in (0, 1, 3, 4)],
        _STUCK,
    ),
    LessonStep("Now neither of you has a card that fits. **Tap Spit!** for two new center cards.", [Spit()]),
    LessonStep("Off you go. **Tap 5♣.**", [Play(gap, 0) for gap in (0, 1, 3, 4)]),
    LessonStep("One more and your row is empty. **Tap 6♦.**", [Play(2, 0)]),
    LessonStep(
        "An empty row ends the race. You keep the center pile you slap, so **slap the smaller one.**",
        [Slap(1)],
        mistake="That's the bigger pile, and you want fewer cards. Try the other.",
    ),
)

SUMMARY = (
    "In a real game your opponent plays at the same time, so be quick. "
    "Race after race your cards get fewer; play your very last one to win."
)
