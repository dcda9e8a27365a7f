"""`/tournament`: a knockout. `requests` serves people's taps, and a contest's `Runner` does all the rest."""

from bot.core.feature import Feature
from bot.features.contests import Kind, Phase, Runner
from bot.features.tournaments import board, command, messages, queries, requests
from bot.features.tournaments.tournament import Tournament
from engine.text import msg


async def _expire_sign_up(runner: Runner[Tournament]) -> float | None:
    if runner.contest.phase is Phase.SIGN_UP and runner.app.clock.now() >= runner.contest.expires_at:
        await runner.change(Tournament.expired)
    return runner.contest.expires_at if runner.contest.phase is Phase.SIGN_UP else None


_KIND = Kind(rows=queries.ROWS, wording=messages.WORDING, keep_time=_expire_sign_up)

FEATURE = Feature(
    commands=[command.tournament],
    buttons={board.TOURNAMENT: requests.tap, messages.READY: requests.ready},
    storage=queries.ROWS.callbacks,
    set_up=lambda app: app.add_part(requests.Tournaments(app, _KIND)),
    privacy=[msg("- Your place in a tournament until it ends, and the tournaments you have won")],
)
