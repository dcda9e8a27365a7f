"""Spite & Malice's rules, as `/rules` tells them."""

from engine.text import msg

RULES = msg(
    "## Spite & Malice\n"
    "Take turns. **The first to empty their side pile wins.**\n"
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

GROUP_RULES = msg(
    "## Spite & Malice for three to six\n"
    "- `/spite table` opens a table, and computers take the seats that stay free. These games are unrated.\n"
    "- Seats are drawn at random, with one deck for each. The highest side card starts, and turns go round.\n"
    "- **The first to empty their side pile wins.** The others are placed by side cards left, as everyone "
    "is if nobody can move, or after 200 turns each.\n"
    "- **Partners** are two teams of two. You may also play your partner's side card and the tops of their "
    "hold piles, but you never see their hand, and drop only on your own piles. A team wins when both its "
    "side piles are empty.\n"
    "- **If your time runs out,** the computer finishes that turn. After two in a row it keeps your seat "
    "until you tap **I'm back**. If you leave, it keeps the seat for good, and you can't win."
)
