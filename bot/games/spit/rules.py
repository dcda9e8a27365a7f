"""Spit's rules, as `/rules` tells them."""

from engine.text import msg

RULES = msg(
    "## Spit\n"
    "A race with no turns. **Get rid of all your cards first.**\n"
    "1. Tap **Spit!** to turn a card onto each center pile.\n"
    "2. Tap your cards that are **one higher or lower** than a center card. King, Ace and 2 connect; "
    "suits don't matter.\n"
    "3. A gap in your row? Tap it, then a card, to uncover the one beneath.\n"
    "4. Both stuck? Tap **Spit!** again.\n"
    "5. When someone's row is empty, **slap the smaller center pile**: the red buttons show their sizes. "
    "You keep the pile you slap, and a new race begins.\n\n"
    "Empty your row with no spit cards left, and you win. Tapping a card that fits nothing locks your "
    "plays for a moment, and for longer if you keep guessing."
)

HOUSE_RULES = msg(
    "## Spit: house rules\n"
    "- **Spit!** The computer never taps it. Two people both tap it to start a race. You needn't fill your "
    "gaps first, but an opponent who could fill one gets a moment to.\n"
    "- **Two cards for one center.** The first stays, and the second must fit on top of it.\n"
    "- **Gaps.** A pile's only card can't move to one.\n"
    "- **No spit cards anywhere.** One tap on Spit! shuffles and spits, as one move. Each center keeps its "
    "top card, and the rest go to the player who spits on it.\n"
    "- **15 cards or fewer.** They all go in your row, dealt in rounds: 14 make piles of 1-2-3-4-4, and 7 "
    "make 1-2-2-1-1. That race has only your opponent's center. At the slap, the empty place is a pile of "
    "no cards.\n"
    "- **A win** comes at once, in any race, with no slap.\n"
    "- **The move limit** is 1,500 unless chosen, and then the fewest cards wins, counting row and spit "
    "pile. Every play, gap move, Spit! and slap is a move. A win on the last move stands, and a slap that "
    "is due comes before the count.\n"
    "- **Leaving during a slap** takes the larger pile.\n"
    "- **The clock** gives 3 minutes, and each move resets it."
)
