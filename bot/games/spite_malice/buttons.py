"""The ids of the Spite & Malice board's buttons."""

from bot.chat.buttons import ButtonKind

SIDE = ButtonKind[()]("side")
HAND = ButtonKind[int]("hand", range(5), separator=".")
HOLD = ButtonKind[int]("hold", range(4), separator=".")
PARTNER_SIDE = ButtonKind[()]("partnerside")
PARTNER_HOLD = ButtonKind[int]("partnerhold", range(4), separator=".")
CENTER = ButtonKind[int]("center", range(3), separator=".")
DROP = ButtonKind[()]("drop")
UNDO = ButtonKind[()]("undo")
PILES = ButtonKind[()]("piles")
HINT = ButtonKind[()]("hint")
CAPTION = ButtonKind[str]("caption", "partner|needs|side|hold|hand", separator=".")
"""Always disabled. It names the buttons after it, whose own labels have room only for a rank."""
