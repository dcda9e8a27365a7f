"""The privacy page, and `/forget-me`."""

import asyncio
from contextlib import suppress

from discord import app_commands

from bot.chat.buttons import ButtonKind
from bot.chat.frame import Frame, question
from bot.core.app import App
from bot.core.request import Request, slash
from bot.table.lobby import Visitor
from bot.table.records import Stage
from bot.table.state import DamagedGame
from engine.text import joined, msg

PRIVACY = ButtonKind[()]("privacy")
FORGET = ButtonKind[()]("forget")

LONGEST_WAIT = 60
"""Seconds that erasing waits for other requests. Only a full queue of drawings comes near it."""


async def show_privacy(request: Request) -> None:
    lines = [
        msg("## Privacy\n**What I keep**"),
        msg("- Your Discord id, your display name, and your name in each server where you use me"),
        msg(
            "- Your games: the name you used in each, the moves, your reaction times, the result, and the "
            "server, channel and message they were in"
        ),
        msg("- Your ratings, your `/settings`, and that I offered you a lesson"),
        *request.app.privacy,
        "",
        msg(
            "I can't read your messages. Your name, ratings and record are visible in `/ranking` and "
            "`/stats`, in other servers too."
        ),
        "",
        msg(
            "`/forget-me` erases your id, names, ratings and settings. Your opponents keep their games, "
            'against "A former player". For about a day, your latest rated games keep a short code in place '
            "of your id, so that the daily limit on rated games still holds."
        ),
        msg("My own backups lose what was erased within eight days, if I can make new ones."),
    ]
    await request.reply.say(joined("\n", lines))


@app_commands.command(
    name="forget-me", description=msg("Erase your name, ratings and settings; it asks first")
)
@slash
async def forget_me(request: Request) -> None:
    text = msg(
        "Erase your id, name, ratings and settings from everything I keep? **This can't be undone.**\n"
        "You leave any game you're playing. Your opponents keep their ratings and games."
    )
    await request.reply.send(question(text, FORGET.id(), msg("Forget me"), msg("Keep everything")))


async def forget(request: Request) -> None:
    """A request that is under way may have read the person before they were erased, and store them again.

    No later one can, so it is enough to wait for those requests and then erase once more.
    """
    app, language = request.app, await request.language()
    app.requests -= {asyncio.current_task()}  # or two people who confirm at once would wait for each other
    await request.reply.acknowledge()
    await _erase(app, request.visitor)
    if app.requests:
        await asyncio.wait(app.requests, timeout=LONGEST_WAIT)
    await app.lobby.saver.flush()
    await _erase(app, request.visitor)
    await app.people.scrub()
    done = msg("Done: I've forgotten you. Messages already in Discord stay until they are deleted there.")
    await request.reply.replace(Frame(done, language=language))


async def _erase(app: App, visitor: Visitor) -> None:
    user_id = visitor.user_id
    await app.lobby.restore(await app.stored_games.adopt_person(user_id, visitor.shard, app.clock.now()))
    tables = app.lobby.tables_of(user_id)
    for table in tables:
        with suppress(DamagedGame):  # the store ends it below
            if table.record.stage is Stage.LIVE:
                table.require_whole()
            table.erase(table.record.seat_of(user_id) or 0)
    await asyncio.gather(*(table.save_state.stored() for table in tables))
    await app.people.forget(user_id, app.clock.now())
    app.languages.set(user_id, None)
    for callback in app.on_erased:
        await callback(user_id)
