"""A table's message while it is a challenge or an open seat."""

from collections.abc import Sequence

from bot.chat.buttons import Button, Style
from bot.chat.frame import Frame
from bot.chat.markup import countdown, duration
from bot.table import button_ids as ids
from bot.table import seating
from bot.table.game import Game
from bot.table.lobby import CHALLENGE_TIME
from bot.table.local_game import LocalGame
from bot.table.messages.links import link_to
from bot.table.records import REMATCH_OF, GameRecord, Stage
from engine.text import Text, joined, msg

TOKENS_ONLY = msg(
    "I'm not a member here, so I can't send reminders, and after 15 quiet minutes only a tap updates this."
)


def terms_of(game: Game, record: GameRecord) -> str:
    terms = [game.describe_size(record.size), msg("{time} to move", time=duration(record.time_limit))]
    return joined(" · ", [*terms, msg("friendly")] if record.friendly and not record.is_group else terms)


def challenge_frame(table: LocalGame) -> Frame:
    record, who = table.record, {"name": table.names[0], "game": table.game.title}
    if record.is_group:
        return _group_frame(table)
    computer = Button(ids.START_INSTEAD.id(table.game.name, table.id), msg("Play the computer"))
    if record.stage is Stage.CANCELLED:
        if table.cancelled_by == 0:
            return Frame(msg("**{name}**'s challenge to {game} was withdrawn.", **who))
        if table.cancelled_by == 1:
            return Frame(msg("**{name}**'s challenge to {game} was declined.", **who))
        return Frame(msg("**{name}**'s challenge to {game} has expired.", **who), [[computer]])
    withdraw = Button(ids.WITHDRAW.id(table.id), msg("Withdraw"))
    if record.code is None:
        invited = record.players[1].user_id
        assert invited is not None
        row = [
            Button(ids.ACCEPT.id(table.id), msg("Accept"), Style.GREEN),
            Button(ids.DECLINE.id(table.id), msg("Decline")),
            withdraw,
        ]
        text = msg("{player}, **{name}** challenges you to **{game}**!", player=f"<@{invited}>", **who)
        return Frame(_with_small_print(table, [text]), [row], pings=(invited,))
    lines = [
        msg("**{name}** has a seat open for **{game}**. Tap **Join** to play.", **who),
        msg("From another channel: `/join {code}`", code=record.code)
        if record.place.guild_id
        else msg("Code: `{code}`", code=record.code),
        msg("Link to pass on: <{link}>", link=link_to(record)),
    ]
    join = Button(ids.ACCEPT.id(table.id), msg("Join"), Style.GREEN)
    return Frame(_with_small_print(table, lines), [[join, withdraw, computer]])


def _group_frame(table: LocalGame) -> Frame:
    record, who = table.record, {"name": table.names[0], "game": table.game.title}
    if record.stage is Stage.CANCELLED:
        again = Button(ids.OPEN_TABLE.id(table.game.name), msg("Open a table"))
        return Frame(msg("**{name}**'s table of {game} closed before it began.", **who), [[again]])
    seats = [
        msg("🪑 free") if player.level else Text("👤 **{name}**", {"name": name})
        for player, name in zip(record.players, table.names, strict=True)
    ]
    joins = [Button(ids.ACCEPT.id(table.id), msg("Join"), Style.GREEN)]
    if record.partners:
        seats = [
            msg("Team {number}: {players}", number=team + 1, players=joined(" + ", seats[team::2]))
            for team in seating.TEAMS
        ]
        joins = [
            Button(ids.JOIN_TEAM.id(table.id, team), msg("Join team {number}", number=team + 1), Style.GREEN)
            for team in seating.TEAMS
        ]
    lines = [
        msg("**{name}** has opened a table of **{game}** for {count}.", count=len(record.players), **who),
        *seats,
        msg("It's a rematch, and starts once everyone is back or it is full.")
        if REMATCH_OF in record.details
        else msg("It starts when it is full."),
        msg(
            "If **{name}** taps **Start** sooner, the computer ({level}) takes the free seats.",
            name=table.names[0],
            level=table.game.level(record.level or "").title,
        ),
    ]
    others = [
        Button(ids.GET_UP.id(table.id), msg("Leave")),
        Button(ids.BEGIN.id(table.id), msg("Start"), Style.BLUE),
    ]
    return Frame(_with_small_print(table, lines), [joins, others] if record.partners else [joins + others])


def _with_small_print(table: LocalGame, lines: Sequence[str]) -> str:
    deadline = table.deadline(1) or table.clock.now() + CHALLENGE_TIME
    expiry = msg("expires {when}", when=countdown(deadline))
    small = [joined(" · ", [terms_of(table.game, table.record), expiry])]
    small += [] if table.record.place.bot_present else [TOKENS_ONLY]
    text = joined("\n-# ", [joined("\n", lines), *small])
    return joined("\n⚠️ ", [text, table.trouble]) if table.trouble else text
