"""The ids of the Spite & Malice board's buttons."""

from bot.chat.buttons import ButtonKind
from engine.spite_malice.moves import HOLDS, SLOTS, Source

CARDS = {
    (Source.SIDE, 0): "side",
    **{(Source.HAND, slot): f"hand.{slot}" for slot in SLOTS},
    **{(Source.HOLD, hold): f"hold.{hold}" for hold in HOLDS},
    (Source.PARTNER_SIDE, 0): "partnerside",
    **{(Source.PARTNER_HOLD, hold): f"partnerhold.{hold}" for hold in HOLDS},
}
"""By the place that a card is played from."""
CENTER = ButtonKind[int]("center", range(3), separator=".")
DROP = ButtonKind[()]("drop")
UNDO = ButtonKind[()]("undo")
PILES = ButtonKind[()]("piles")
HINT = ButtonKind[()]("hint")
CAPTION = ButtonKind[str]("caption", "partner|needs|side|hold|hand", separator=".")
"""Always disabled. It names the buttons after it, whose own labels have room only for a rank."""
