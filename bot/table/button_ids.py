"""Builds and parses the ids of buttons. Messages outlive releases, so no id may ever change its meaning."""

import re
from typing import Generic, TypeVarTuple, cast

from engine.text import msg

Arguments = TypeVarTuple("Arguments")

UNKNOWN_BUTTON = msg("I don't know that button. `/help` shows what I can do.")


class ButtonKind(Generic[*Arguments]):
    """Ids made of a name and arguments. Each argument is a range of numbers, or a pattern for text."""

    def __init__(self, name: str, *arguments: range | str, separator: str = ":") -> None:
        self.name = name
        self._separator = separator
        self._types = [int if isinstance(each, range) else str for each in arguments]
        groups = [f"({'|'.join(map(str, each)) if isinstance(each, range) else each})" for each in arguments]
        self._pattern = re.compile(re.escape(separator).join([name, *groups]), re.DOTALL)

    def id(self, *arguments: *Arguments) -> str:
        return self._separator.join([self.name, *map(str, arguments)])

    def parse(self, button_id: str) -> tuple[*Arguments] | None:
        """The arguments in an id of this kind; None for any other id."""
        if not (found := self._pattern.fullmatch(button_id)):
            return None
        arguments = tuple(kind(text) for kind, text in zip(self._types, found.groups(), strict=True))
        return cast("tuple[*Arguments]", arguments)


_WORD = "[^:]+"
_GAME_ID = _GAME = _WORD
_DAY = r"\d{1,6}"
_PAGE = r"-?\d{1,9}"

TAP = ButtonKind[str, str]("tap", _GAME_ID, _WORD)
"""A button of a game's own board, whose id is the last argument."""
HAND = ButtonKind[str]("hand", _GAME_ID)
TABLE = ButtonKind[str]("table", _GAME_ID)
PLAY = ButtonKind[str, str]("play", _GAME_ID, _WORD)
ACCEPT = ButtonKind[str]("accept", _GAME_ID)
JOIN = ButtonKind[str]("join", _GAME_ID)
"""Takes a seat from a message other than the challenge's own."""
DECLINE = ButtonKind[str]("decline", _GAME_ID)
WITHDRAW = ButtonKind[str]("withdraw", _GAME_ID)
START = ButtonKind[str]("start", _GAME)
START_INSTEAD = ButtonKind[str, str]("start", _GAME, _GAME_ID)
LEAVE = ButtonKind[str]("leave", _GAME_ID)
RESIGN = ButtonKind[str]("resign", _GAME_ID)
QUIT = ButtonKind[str, str]("quit", _GAME_ID, "free|loss|withdraw|resign")
"""Confirms leaving. The last argument is what its question said would happen."""
DISMISS = ButtonKind[()]("dismiss")
REMATCH = ButtonKind[str]("rematch", _GAME_ID)
REVIEW = ButtonKind[str]("review", _GAME_ID)
REPLAY = ButtonKind[str]("replay", _GAME_ID)
RANKING = ButtonKind[str, str, str, str]("ranking", _GAME, "server|everyone|season|champions", _PAGE, _WORD)
"""The last argument only keeps two buttons to one page apart."""
GAMES = ButtonKind[()]("games")
GAMES_PAGE = ButtonKind[str, str]("gamespage", "now|over", _PAGE)
NEXT_GAME = ButtonKind[()]("next")
COMMANDS = ButtonKind[()]("commands")
RULES = ButtonKind[str]("rules", _GAME)
HOUSE_RULES = ButtonKind[str]("house", _GAME)
PRIVACY = ButtonKind[()]("privacy")
LEARN = ButtonKind[str]("learn", _GAME)
LESSON = ButtonKind[str, str]("lesson", _GAME, _WORD)
SET = ButtonKind[str, str]("set", "pictures|four_colour|pings|challenge_pings", "on|off")
LANGUAGES = ButtonKind[()]("languages")
LANGUAGE = ButtonKind[str]("language", _WORD)
TODAY = ButtonKind[()]("today")
TODAY_AFTER = ButtonKind[str]("today", _DAY)
"""The same, under the announcement of that day's best."""
SHARE = ButtonKind[str]("share", _DAY)
STANDINGS = ButtonKind[str]("standings", _DAY)
TOURNAMENT = ButtonKind[str, str]("tournament", _WORD, "join|withdraw|start|cancel|stop|match|leave|forfeit")
"""`stop` confirms `cancel`, and `forfeit` confirms `leave`."""
READY = ButtonKind[str, str, str]("ready", _WORD, r"\d{1,2}", r"\d{1,6}")
"""A tournament, its match, and the attempt at that match."""
FORGET = ButtonKind[()]("forget")
_USER_ID = r"\d{1,19}"
CLUB_PAGE = ButtonKind[str, str]("club-page", "settings|log|bars", _PAGE)
CLUB_SET = ButtonKind[str, str]("club-set", "threads|only_moderators_start_tournaments", "on|off")
CLUB_PICK = ButtonKind[str]("club-pick", "game_channels|seat_role|announcements|language")
"""A picker, whose interaction carries what was picked."""
CLUB_END = ButtonKind[str, str, str]("club-end", _GAME_ID, _USER_ID, "ask|yes")
CLUB_BAR = ButtonKind[str]("club-bar", _USER_ID)
CLUB_UNBAR = ButtonKind[str]("club-unbar", _USER_ID)
CLUB_VOID = ButtonKind[str]("club-void", _GAME_ID)

_KINDS = [kind for kind in list(globals().values()) if isinstance(kind, ButtonKind)]


def parse(button_id: str) -> tuple[str, tuple[object, ...]] | None:
    """The name and arguments in any of the ids above; None for an unknown id."""
    for kind in _KINDS:
        if (arguments := kind.parse(button_id)) is not None:
            return kind.name, arguments
    return None


def build(name: str, *arguments: str) -> str:
    """The id of the kind with that name, from the arguments that aren't empty."""
    button_id = ":".join(filter(None, (name, *arguments)))
    assert parse(button_id), name
    return button_id
