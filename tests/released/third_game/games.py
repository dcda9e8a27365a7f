"""Steps 3 and 4: the two `Game`s and their command. Importing this adds them to `GAMES`."""

from dataclasses import replace

import discord
from discord import app_commands

import bot.games
from bot.flows import starting
from bot.flows.call import Call, slash
from bot.play.game import Choice, Game, LessonStep, Level, Page
from tests.released.third_game import pictures, rules
from tests.released.third_game.controls import ClimbControls

SIZE = 5
TIME_LIMIT = 600
OPENING = rules.Climb.deal(b"lesson", SIZE)


def _command(name):
    @app_commands.command(name=name, description="Play all your cards")
    @slash
    async def command(call: Call, opponent: discord.User | None = None) -> None:
        game = call.host.games[name]
        if opponent:
            await starting.challenge(call, game, opponent, SIZE, TIME_LIMIT)
        else:
            await starting.play_computer(call, game, game.levels[0], SIZE)

    return command


def _read_typed(typed, view, seat):
    ranks = view.moves if not typed.text else [rules.Climb.read_move(typed.text.strip())]
    return [Choice(f"Climb to {rank}", str(rank), rank) for rank in ranks]


def _review(match, seat, four_colour):
    own = [entry for entry in match.entries if entry.seat == seat]
    view = match.position.observe(seat)
    timed = sum(entry.took is not None for entry in own)
    text = f"You climbed {' '.join(str(entry.move) for entry in own)}, and {timed} were timed."
    return [Page(text, pictures.scene(view).png, pictures.describe(view))]


TURNS = Game(
    name="climb",
    title="Climb",
    command=_command("climb"),
    quick_start="/climb",
    position=rules.Climb,
    default_size=SIZE,
    describe_size=lambda size: f"{size} rungs",
    realtime=False,
    secret_hands=True,
    counted_cards="card",
    computer_time_limit=TIME_LIMIT,
    levels=[Level("goat", "Goat", rating=1000, pace=1)],
    choose=lambda view, seat, level: rules.choose(view),
    controls=ClimbControls,
    read_typed=_read_typed,
    rules=Page("A lower card ends your turn.", pictures.scene(OPENING.observe(None)).png, "An empty table."),
    lesson=[
        LessonStep("Begin with the Ace.", [1], OPENING, mistake="That wastes a rung."),
        LessonStep("Now go higher.", [2, 3]),
    ],
    lesson_summary="Always climb from the bottom.",
    figures=lambda match, names: f"{len(match.entries)} rungs between {' and '.join(names)}",
    review=_review,
    replay=pictures.replay,
    warm_up=lambda: None,
)
RACE = replace(
    TURNS,
    name="scramble",
    title="Scramble",
    command=_command("scramble"),
    quick_start="/scramble",
    position=rules.ClimbRace,
    realtime=True,
    secret_hands=False,
    levels=[Level("sloth", "Sloth", rating=1000, pace=20)],
    lesson=[LessonStep("Begin with the Ace.", [1], rules.ClimbRace.deal(b"lesson", SIZE))],
)

bot.games.GAMES = (*bot.games.GAMES, TURNS, RACE)
