"""`/help`, `/rules` and `/learn`."""

from dataclasses import replace

from discord import app_commands
from discord.utils import escape_markdown

from bot.chat.frame import Frame
from bot.commands.options import game_choices
from bot.core.request import Request, slash
from bot.features.club.rules import is_moderator
from bot.features.play.finished import page_frames
from bot.games import GAMES
from bot.table import button_ids as ids
from bot.table.board import Button, Style, in_rows
from engine.text import joined, msg

RATING_RULES = msg(
    "### Ratings\n"
    "- You have one rating per game, the same in every server. It starts at 1000 and moves by Elo with "
    "K = 32. A tie is half a win. The computer's three levels count as 900, 1100 and 1300.\n"
    "- **Leaving** or running out of time is a loss only if you are 5 or more cards behind (side cards in "
    "Spite & Malice). Your clock runs only when you have a move, and never while I'm down.\n"
    "- **Resigning** is always a loss. You can once both have moved.\n"
    "- The same two people get five rated games of each kind in 24 hours, and a challenge can be made "
    "unrated. After a hint you can lose points, but gain none.\n"
    "- In `/ranking`, **Week** is your change over 7 days. After 30 days without a rated game you are "
    "marked as away."
)
PRIVACY = joined(
    "\n",
    [
        msg("## Privacy\n**What I keep**"),
        msg("- Your Discord id, your display name, and your name in each server where you use me"),
        msg(
            "- Your games: the name you used in each, the moves, your reaction times, the result, and the "
            "server, channel and message they were in"
        ),
        msg("- Your ratings, your `/settings`, and that I offered you a lesson"),
        msg("- For a week, your tries at the daily deal, your streak, and which servers list them"),
        msg("- Your standing in each server's season, and the seasons you have won"),
        msg("- Your place in a tournament until it ends, and the tournaments you have won"),
        msg("- For a day, whose challenge you declined"),
        msg(
            "- For a server's moderators: their last hundred actions, and whether they have barred you. "
            "A bar outlasts `/forget-me`, as a keyed hash of your id."
        ),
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
        msg("Another such code keeps your try at today's deal used until the day ends."),
    ],
)


@app_commands.command(name="help", description=msg("What to play, and what else I can do"))
@slash
async def help_(request: Request) -> None:
    lines = [
        "## Spit & Spite",
        msg("Tap a green button to play the computer now."),
        msg("To play a friend, pick an `opponent` in `/spit` or `/spite challenge`."),
    ]
    text = joined("\n", lines)
    if contact := request.app.support_contact:
        text = joined("\n-# ", [text, msg("Report a problem: {contact}", contact=escape_markdown(contact))])
    rows = [
        [
            Button(ids.START.id(game.name), msg("Play {game}", game=game.title), Style.GREEN),
            Button(ids.LEARN.id(game.name), msg("Learn")),
        ]
        for game in GAMES
    ]
    more = [
        Button(ids.GAMES.id(), msg("My games")),
        Button(ids.COMMANDS.id(), msg("Commands")),
        Button(ids.PRIVACY.id(), msg("Privacy")),
    ]
    await request.reply.send(Frame(text, [*rows, more]))


async def show_commands(request: Request) -> None:
    commands = [each for each in request.app.tree.walk_commands() if isinstance(each, app_commands.Command)]
    if not is_moderator(request):
        commands = [each for each in commands if not (each.root_parent or each).default_permissions]
    lines = [joined(" ", [f"`/{each.qualified_name}`", each.description]) for each in commands]
    await request.reply.say(joined("\n", lines))


async def show_privacy(request: Request) -> None:
    await request.reply.say(PRIVACY)


@app_commands.command(description=msg("How a game is played"))
@app_commands.describe(game=msg("Which game (the one you're playing unless you choose)"))
@game_choices
@slash
async def rules(request: Request, game: str | None = None) -> None:
    playing = [table.game.name for table in request.app.lobby.meant_by(request.visitor)]
    await show_rules(request, game or next(iter(playing), GAMES[0].name))


async def show_rules(request: Request, game_name: str) -> None:
    await request.reply.think(private=True)
    preferences = await request.app.store.people.preferences(request.visitor.user_id)
    [frame] = page_frames([request.app.game(game_name).rules], pictures=preferences.pictures)
    others = [
        Button(ids.RULES.id(game.name), msg("{game} rules", game=game.title))
        for game in GAMES
        if game.name != game_name
    ]
    row = [
        Button(ids.LEARN.id(game_name), msg("Learn in a minute"), Style.GREEN),
        Button(ids.HOUSE_RULES.id(game_name), msg("House rules")),
    ]
    await request.reply.send(replace(frame, rows=in_rows([*row, *others])))


async def show_house_rules(request: Request, game_name: str) -> None:
    await request.reply.say(
        joined("\n", filter(None, [request.app.game(game_name).house_rules, RATING_RULES]))
    )


@app_commands.command(description=msg("A private one-minute lesson on the real table"))
@app_commands.describe(game=msg("Which game"))
@game_choices
@slash
async def learn(request: Request, game: str) -> None:
    await start_lesson(request, game)


async def start_lesson(request: Request, game_name: str) -> None:
    await request.reply.think(private=True)
    await _teach(request, game_name)


async def tap_lesson(request: Request, game_name: str, button: str) -> None:
    lesson = request.app.lessons.find(request.visitor.user_id, request.message.id)
    if lesson and (aside := lesson.aside(button)):
        await request.reply.say(aside)
        return
    await request.reply.acknowledge()
    if lesson:
        request.app.lessons.keep(request.visitor.user_id)
        lesson.writer.offer(request.reply.route)
        lesson.tap(button)
    else:
        await _teach(request, game_name, request.message.id)


async def _teach(request: Request, game_name: str, message_id: int | None = None) -> None:
    """Start from the first step, on the reply or on the clicked message."""
    app, user_id = request.app, request.visitor.user_id
    preferences = await app.store.people.preferences(user_id)
    if not preferences.lesson_offered:
        await app.set_preferences(user_id, replace(preferences, lesson_offered=True))
    route = request.reply.handed_over()
    lesson = app.lessons.start(
        app.game(game_name), request.visitor, preferences, message_id or route.message_id
    )
    lesson.writer.offer(route)
