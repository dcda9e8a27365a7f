"""Step 3: the two `Game`s and their commands."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.core.request import Request, slash
from bot.features import challenges
from bot.table import pacing
from bot.table.game import Choice, Game, Guide, LessonStep, Level, LookBack, Page
from tests.third_game import pictures, rules
from tests.third_game.controls import ClimbControls

SIZE = 5
TIME_LIMIT = 600
OPENING = rules.Climb.deal(b"lesson", SIZE)


def _command(name):
    @app_commands.command(name=name, description="Play all your cards")
    @slash
    async def command(request: Request, opponent: discord.User | None = None) -> None:
        game = request.app.games[name]
        if opponent:
            await challenges.challenge(request, game, opponent, SIZE, TIME_LIMIT)
        else:
            await challenges.play_computer(request, game, game.levels[0], SIZE)

    return command


def _read_typed(typed, view, seat):
    ranks = view.moves if not typed.text else [rules.Climb.read_move(typed.text.strip())]
    return [Choice(f"Climb to {rank}", str(rank), rank) for rank in ranks]


def _review(match, seat, four_colour, names):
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
    pacing=pacing.TURNS,
    secret_hands=True,
    computer_time_limit=TIME_LIMIT,
    levels=[Level("goat", "Goat", rating=1000, pace=1)],
    choose=lambda view, seat, level: rules.choose(view),
    controls=ClimbControls,
    read_typed=_read_typed,
    guide=Guide(
        Page("A lower card ends your turn.", pictures.scene(OPENING.observe(None)).png, "An empty table."),
        [
            LessonStep("Begin with the Ace.", [1], OPENING, mistake="That wastes a rung."),
            LessonStep("Now go higher.", [2, 3]),
        ],
        "Always climb from the bottom.",
    ),
    look_back=LookBack(
        lambda match, names: f"{len(match.entries)} rungs between {' and '.join(names)}",
        _review,
        pictures.replay,
    ),
    warm_up=lambda: None,
)
RACE = replace(
    TURNS,
    name="scramble",
    title="Scramble",
    command=_command("scramble"),
    quick_start="/scramble",
    position=rules.ClimbRace,
    pacing=pacing.RACE,
    secret_hands=False,
    levels=[Level("sloth", "Sloth", rating=1000, pace=20)],
    guide=TURNS.guide._replace(
        lesson=[LessonStep("Begin with the Ace.", [1], rules.ClimbRace.deal(b"lesson", SIZE))]
    ),
)
