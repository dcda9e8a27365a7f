"""The words that every contest uses, and the list of those that each kind supplies."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.chat.buttons import Button, Style
from bot.chat.frame import Frame
from bot.chat.markup import countdown, cut, duration, message_link, plain
from bot.features.contests.contest import BOARD_LINK, Contest, Fixture
from bot.features.contests.queries import C
from bot.table.event import Event
from bot.table.game import Game
from bot.table.messages.links import go_to
from bot.table.records import GameRecord, Player
from bot.table.table import Table
from engine.game import SEATS, Seat
from engine.text import Text, joined, msg

CANNOT_POST = msg("⚠️ The next match has to wait: I can't send messages in this channel.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Wording(Generic[C]):
    board: Callable[[Game, C, Mapping[int, str], str], Frame]
    """Also gets the links to the open matches by number, and why no match can be called, if none can."""
    heading: Callable[[Game, int], str]
    """The first line of a message to the players of the match with that number."""
    call: Callable[[C, Fixture, float], tuple[list[str], list[Button]]]
    """What asks for Ready by that deadline."""
    call_ended: Callable[[C, Fixture], tuple[list[str], list[Button]]]
    """What takes the place of a call that will have no game."""
    announcement: Callable[[Game, C], Frame | None]
    """For a contest that has ended, if it has a winner."""
    barred: Callable[[Game, C, int], str]
    """Tells a moderator what their bar does to the entrant with that user id."""
    event_of: Callable[[GameRecord], Event | None]
    """What a contest adds to the table of one of its games."""
    leave_question: Callable[[Game, C, int], Frame | None]
    """What `/leave` asks the entrant with that user id, who has no game on."""
    entries: Callable[[Mapping[str, Game], Sequence[C], int], list[str]]
    """For `/games`: where the person with that user id stands in these contests."""
    titles: Callable[[int], str]
    """For `/stats`: that someone has won so many."""


def name_of(player: Player, length: int = 20) -> str:
    return plain(cut(player.name, length)) if player.user_id else player.shown_name


def mention(player: Player) -> str:
    return f"<@{player.user_id}>" if player.user_id else player.shown_name


def user_ids(players: Sequence[Player]) -> tuple[int, ...]:
    return tuple(each.user_id for each in players if each.user_id)


def terms(game: Game, contest: Contest) -> list[str]:
    return [game.describe_size(contest.size), msg("{time} to move", time=duration(contest.time_limit))]


def joined_line(contest: Contest) -> list[str]:
    names = joined(", ", map(name_of, contest.entrants))
    return [msg("**Joined ({number}):** {names}", number=len(contest.entrants), names=names)] if names else []


def linked(line: str, label: str, link: str) -> str:
    return Text("{line} · [{label}](<{link}>)", {"line": line, "label": label, "link": link})


def board_link(game: GameRecord) -> str:
    """From one of a contest's games to its board, or until the game has ended to the board's channel."""
    place = game.place
    channel = message_link(place.guild_id, place.parent_id or place.channel_id, None)
    return str(game.details.get(BOARD_LINK, channel))


def go_to_board(contest: Contest, label: str) -> Button:
    return Button(contest.link_to(contest.message_id), label, Style.LINK)


def to_players(
    heading: str, contest: Contest, match: int, lines: Sequence[str], row: Sequence[Button] = ()
) -> Frame:
    """A message that pings both players of a match."""
    players = contest.players(match)
    pair = msg("{first} v {second}", first=mention(players[0]), second=mention(players[1]))
    text = joined("\n", [heading, pair, *lines])
    return Frame(text, [row] if row else [], pings=user_ids(players), language=contest.language)


def who_is_ready(contest: Contest, fixture: Fixture, racing: Collection[Seat]) -> list[str]:
    names = [name_of(each) for each in contest.players(fixture.match)]
    return [
        msg("⏳ **{name}** is finishing a race.", name=names[seat])
        if seat in racing
        else msg("✅ **{name}** is ready.", name=names[seat])
        for seat in SEATS
        if seat in racing or seat in fixture.ready
    ]


def call_back(table: Table, deadline: float) -> Frame:
    """Pings those who have yet to tap a paused race."""
    absent = [table.record.players[seat] for seat in sorted(table.absent)]
    text = msg(
        "{players}: I'm back, and your race is paused. Tap any card, or you forfeit {when}.",
        players=joined(", ", map(mention, absent)),
        when=countdown(deadline),
    )
    return Frame(text, [[go_to(table)]], pings=user_ids(absent), language=table.record.language)
