"""`/night`: an evening at which anyone can drop in and play game after game, run by a contest's `Runner`."""

import secrets
from functools import partial

from bot.core.app import App
from bot.core.feature import Feature
from bot.features import contests
from bot.features.my_games import FirstSections
from bot.features.nights import board, command, messages, queries, requests, timing
from bot.features.play import LeaveQuestions
from bot.features.ratings import StatsLines
from engine.text import msg


def _set_up(app: App) -> None:
    kind = contests.Kind(
        rows=queries.ROWS,
        wording=messages.WORDING,
        keep_time=timing.keep_time,
        successor=lambda night, now: night.next_week(secrets.token_hex(8), now),
    )
    runners = app.add_part(requests.Nights(app, kind))
    app.lobby.additions.events.append(messages.event_of)
    app.part(FirstSections).append(requests.own_nights)
    app.part(LeaveQuestions).append(partial(contests.ask_between_matches, runners, requests.sit_out_question))
    app.part(StatsLines).append(messages.titles_lines)


FEATURE = Feature(
    commands=[command.night],
    buttons={
        board.NIGHT: requests.tap,
        messages.NIGHT_READY: requests.ready,
        command.NIGHT_AT: command.answer,
    },
    storage=queries.ROWS.callbacks,
    set_up=_set_up,
    privacy=[msg("- Your place and points at a game night until it ends, and the nights you have won")],
)
