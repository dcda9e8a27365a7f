"""A table's message while it is a challenge or an open seat."""

from bot.messages.frame import Frame
from bot.messages.links import link_to
from bot.play import button_ids as ids
from bot.play.board import Button, Style, countdown, counted
from bot.play.lobby import CHALLENGE_TIME
from bot.play.local_game import LocalGame
from bot.store.records import Stage

TOKENS_ONLY = (
    "I'm not a member here, so I can't send reminders, and after 15 quiet minutes only a tap updates this."
)


def duration(seconds: float) -> str:
    if seconds >= 3600:
        return counted(round(seconds / 3600), "hour")
    return counted(round(seconds / 60), "minute") if seconds >= 90 else counted(round(seconds), "second")


def challenge_frame(table: LocalGame) -> Frame:
    record, names, title = table.record, table.names, table.game.title
    if record.stage is Stage.CANCELLED:
        ending = {0: "was withdrawn", 1: "was declined", None: "has expired"}[table.cancelled_by]
        return Frame(f"**{names[0]}**'s challenge to {title} {ending}.")
    deadline = table.clocks.deadline(1) or table.clock.now() + CHALLENGE_TIME
    terms = f"{table.game.describe_size(record.size)} · {duration(record.time_limit)} to move"
    small = [f"-# {terms} · expires {countdown(deadline)}"]
    small += [] if record.place.bot_present else [f"-# {TOKENS_ONLY}"]
    small += [f"⚠️ {table.trouble}"] if table.trouble else []
    withdraw = Button(ids.WITHDRAW.id(table.id), "Withdraw")
    if record.code is None:
        invited = record.players[1].user_id
        assert invited is not None
        row = [
            Button(ids.ACCEPT.id(table.id), "Accept", Style.GREEN),
            Button(ids.DECLINE.id(table.id), "Decline"),
            withdraw,
        ]
        text = f"<@{invited}>, **{names[0]}** challenges you to **{title}**!"
        return Frame("\n".join([text, *small]), [row], pings=(invited,))
    lines = [
        f"**{names[0]}** has a seat open for **{title}**. Tap **Join** to play.",
        f"From another channel: `/join {record.code}`" if record.place.guild_id else f"Code: `{record.code}`",
        f"Link to pass on: <{link_to(record)}>",
    ]
    return Frame(
        "\n".join([*lines, *small]), [[Button(ids.ACCEPT.id(table.id), "Join", Style.GREEN), withdraw]]
    )
