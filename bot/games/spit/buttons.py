"""The ids of the Spit board's buttons."""

from bot.chat.buttons import ButtonKind

STOCK = ButtonKind[int, int]("stock", range(2), range(5), separator=".")
"""A seat, and one of its stock piles."""
CENTER = ButtonKind[int]("center", range(2), separator=".")
SPIT = ButtonKind[()]("spit")
