"""Spite & Malice's rules, as `/rules` tells them."""

from engine.text import msg

RULES = msg(
    "## Spite & Malice\n"
    "Take turns. **Play all of your side pile first.**\n"
    "1. The three centers are built from **Ace up to Queen**. Suits don't matter, and a Joker ★ is any "
    "card.\n"
    "2. On your turn, tap as many cards as fit: your **side card**, your **hand**, or the top of a "
    "**hold pile**.\n"
    "3. End your turn by **dropping** a hand card on one of your four hold piles.\n"
    "4. Your hand fills up to 5 when your turn starts, and at once if you play it all.\n\n"
    "**Tips:** play your side card whenever it fits. Build hold piles from high to low, with equal ranks "
    "together. Save Jokers. Don't leave a center ready for the other side card."
)

HOUSE_RULES = msg(
    "## Spite & Malice: house rules\n"
    "- **The cards** are two decks, 104 in all, with Jokers for Kings. Side piles have 15 unless chosen.\n"
    "- **The higher side card starts.** A Joker is highest, and a coin settles a tie.\n"
    "- **A completed center** is shuffled into the draw pile at once.\n"
    "- **When the draw pile runs low,** hands fill as far as it allows. An empty hand fills after any play "
    "to a center.\n"
    "- **With an empty hand** you must play what fits, and then you pass automatically.\n"
    "- **If neither player can move,** or after turn 400, the fewest side cards wins. Equal piles tie.\n"
    "- **The clock** is for your whole turn, and each play gives a few seconds back."
)
