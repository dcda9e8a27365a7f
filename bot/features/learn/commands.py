"""`/help`, `/rules` and `/learn`."""

from dataclasses import replace

from discord import app_commands
from discord.utils import escape_markdown

from bot.chat.buttons import UNKNOWN_BUTTON, WORD, Button, ButtonKind, Rows, Style, in_rows
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.app import App
from bot.core.feature import PICKS_GAME
from bot.core.request import Request, slash
from bot.features.account import PRIVACY
from bot.features.club import is_moderator
from bot.features.learn.lessons import Lessons
from bot.features.my_games import MY_GAMES
from bot.features.play import page_frames
from bot.table import button_ids as ids
from bot.table.game import Game
from bot.table.local_game import LocalGame
from engine.game import Seat
from engine.text import joined, msg

COMMANDS = ButtonKind[()]("commands")
RULES = ButtonKind[str]("rules", WORD)
HOUSE_RULES = ButtonKind[str]("house", WORD)
GROUP_RULES = ButtonKind[str]("grouprules", WORD)
LEARN = ButtonKind[str]("learn", WORD)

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


@app_commands.command(name="help", description=msg("What to play, and what else I can do"))
@slash
async def help_(request: Request) -> None:
    lines = [
        "## Spit & Spite",
        msg("**Alone:** tap a green button to play the computer now."),
        msg("**With a friend:** pick an `opponent` in `/spit` or `/spite challenge`."),
        msg("**With a group:** tap the blue button, or use `/spite table` for 3 to 6 seats or partners."),
    ]
    text = joined("\n", lines)
    if contact := request.app.support_contact:
        text = joined("\n-# ", [text, msg("Report a problem: {contact}", contact=escape_markdown(contact))])
    tables = [_open_table_button(game) for game in request.app.games.values() if game.group]
    more = [
        Button(MY_GAMES.id(), msg("My games")),
        Button(COMMANDS.id(), msg("Commands")),
        Button(PRIVACY.id(), msg("Privacy")),
    ]
    await request.reply.send(Frame(text, [*start_rows(request.app), *in_rows(tables), more]))


def _open_table_button(game: Game) -> Button:
    return Button(ids.OPEN_TABLE.id(game.name), msg("Open a table for a group"), Style.BLUE)


def start_rows(app: App) -> Rows:
    return [
        [
            Button(ids.START.id(game.name), msg("Play {game}", game=game.title), Style.GREEN),
            Button(LEARN.id(game.name), msg("Learn")),
        ]
        for game in app.games.values()
    ]


def lesson_button(table: LocalGame, panel: Seat | None) -> list[Button]:
    """Offers the lesson in someone's first game, but not in the middle of a race.

    A panel has no room for it: Next game would wrap, and shift the board whenever it came or went.
    """
    racing = bool(table.record.log) and not table.game.pacing.waits_for_players
    button = Button(LEARN.id(table.game.name), msg("Learn in a minute"), disabled=racing)
    return [button] if table.is_first_game and panel is None else []


async def show_commands(request: Request) -> None:
    commands = [each for each in request.app.tree.walk_commands() if isinstance(each, app_commands.Command)]
    if not is_moderator(request):
        commands = [each for each in commands if not (each.root_parent or each).default_permissions]
    lines = [joined(" ", [f"`/{each.qualified_name}`", each.description]) for each in commands]
    await request.reply.say(joined("\n", lines))


@app_commands.command(description=msg("How a game is played"), extras=PICKS_GAME)
@app_commands.describe(game=msg("Which game (the one you're playing unless you choose)"))
@slash
async def rules(request: Request, game: str | None = None) -> None:
    playing = [table.game.name for table in request.app.lobby.meant_by(request.visitor)]
    await show_rules(request, game or next(iter(playing), next(iter(request.app.games))))


async def show_rules(request: Request, game_name: str) -> None:
    await request.reply.think(private=True)
    preferences = await request.app.people.preferences(request.visitor.user_id)
    [frame] = page_frames([request.app.game(game_name).guide.rules], pictures=preferences.pictures)
    others = [
        Button(RULES.id(game.name), msg("{game} rules", game=game.title))
        for game in request.app.games.values()
        if game.name != game_name
    ]
    row = [
        Button(LEARN.id(game_name), msg("Learn in a minute"), Style.GREEN),
        Button(HOUSE_RULES.id(game_name), msg("House rules")),
    ]
    if request.app.game(game_name).group:
        others.insert(0, Button(GROUP_RULES.id(game_name), msg("Groups and partners")))
    await request.reply.send(replace(frame, rows=[row, *in_rows(others)]))


async def show_group_rules(request: Request, game_name: str) -> None:
    game = request.app.game(game_name)
    if not game.group:
        raise Refusal(UNKNOWN_BUTTON)
    await request.reply.send(Frame(game.group.rules, [[_open_table_button(game)]]))


async def show_house_rules(request: Request, game_name: str) -> None:
    await request.reply.say(
        joined("\n", filter(None, [request.app.game(game_name).guide.house_rules, RATING_RULES]))
    )


@app_commands.command(description=msg("A private one-minute lesson on the real table"), extras=PICKS_GAME)
@app_commands.describe(game=msg("Which game"))
@slash
async def learn(request: Request, game: str) -> None:
    await start_lesson(request, game)


async def start_lesson(request: Request, game_name: str) -> None:
    await request.reply.think(private=True)
    await _teach(request, game_name)


async def tap_lesson(request: Request, game_name: str, button: str) -> None:
    lesson = request.app.part(Lessons).find(request.visitor.user_id, request.message.id)
    if lesson and (aside := lesson.aside(button)):
        await request.reply.say(aside)
        return
    await request.reply.acknowledge()
    if lesson:
        lesson.writer.offer(request.reply.route)
        lesson.tap(button)
    else:
        await _teach(request, game_name, request.message.id)


async def _teach(request: Request, game_name: str, message_id: int | None = None) -> None:
    """Start from the first step, on the reply or on the clicked message."""
    app, user_id = request.app, request.visitor.user_id
    preferences = await app.people.preferences(user_id)
    if not preferences.lesson_offered:
        await app.set_preferences(user_id, replace(preferences, lesson_offered=True))
    route = request.reply.handed_over()
    lesson = app.part(Lessons).start(
        app.game(game_name), request.visitor, preferences, message_id or route.message_id
    )
    lesson.writer.offer(route)
