"""`/tournament`: a knockout. `requests` serves people's taps, and a contest's `Runner` does all the rest."""

from functools import partial

from bot.core.app import App
from bot.core.feature import Feature
from bot.features import contests
from bot.features.contests import Kind, Phase, Runner
from bot.features.my_games import FirstSections
from bot.features.play import LeaveQuestions
from bot.features.ratings import StatsLines
from bot.features.tournaments import board, command, messages, queries, requests
from bot.features.tournaments.tournament import Tournament
from engine.text import msg


async def _expire_sign_up(runner: Runner[Tournament]) -> float | None:
    if runner.contest.phase is Phase.SIGN_UP and runner.app.clock.now() >= runner.contest.expires_at:
        await runner.change(Tournament.expired)
    return runner.contest.expires_at if runner.contest.phase is Phase.SIGN_UP else None


def _set_up(app: App) -> None:
    kind = Kind(rows=queries.ROWS, wording=messages.WORDING, keep_time=_expire_sign_up)
    runners = app.add_part(requests.Tournaments(app, kind))
    app.lobby.additions.events.append(messages.event_of)
    app.part(FirstSections).append(requests.next_matches)
    app.part(LeaveQuestions).append(
        partial(contests.ask_between_matches, runners, lambda runner, _: requests.leave_question(runner))
    )
    app.part(StatsLines).append(messages.titles_lines)


FEATURE = Feature(
    commands=[command.tournament],
    buttons={board.TOURNAMENT: requests.tap, messages.READY: requests.ready},
    storage=queries.ROWS.callbacks,
    set_up=_set_up,
    privacy=[msg("- Your place in a tournament until it ends, and the tournaments you have won")],
)
