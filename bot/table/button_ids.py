"""The ids of the buttons on a table's own messages. Unless it says otherwise, each names a game by its id."""

from bot.chat.buttons import WORD, ButtonKind

TAP = ButtonKind[str, str]("tap", WORD, WORD)
"""A button of a game's own board, whose id is the last argument."""
HAND = ButtonKind[str]("hand", WORD)
TABLE = ButtonKind[str]("table", WORD)
ACCEPT = ButtonKind[str]("accept", WORD)
DECLINE = ButtonKind[str]("decline", WORD)
WITHDRAW = ButtonKind[str]("withdraw", WORD)
START = ButtonKind[str]("start", WORD)
"""Plays the easiest level of the game with that name."""
LEAVE = ButtonKind[str]("leave", WORD)
RESIGN = ButtonKind[str]("resign", WORD)
REMATCH = ButtonKind[str]("rematch", WORD)
REVIEW = ButtonKind[str]("review", WORD)
REPLAY = ButtonKind[str]("replay", WORD)
