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
START_INSTEAD = ButtonKind[str, str]("start", WORD, WORD)
"""The same, on the terms of the table with that id: in place of its game, or while its seat is open."""
OPEN_TABLE = ButtonKind[str]("group", WORD)
"""Opens a group's table of the game with that name."""
JOIN_TEAM = ButtonKind[str, int]("team", WORD, range(2))
GET_UP = ButtonKind[str]("getup", WORD)
"""Leaves a group's table that hasn't begun."""
BEGIN = ButtonKind[str]("begin", WORD)
COME_BACK = ButtonKind[str]("back", WORD)
LEAVE = ButtonKind[str]("leave", WORD)
RESIGN = ButtonKind[str]("resign", WORD)
REMATCH = ButtonKind[str]("rematch", WORD)
REVIEW = ButtonKind[str]("review", WORD)
REPLAY = ButtonKind[str]("replay", WORD)
