"""`/night`: an evening at which anyone can drop in and play game after game, run by a contest's `Runner`."""

from bot.core.feature import Feature
from bot.features.contests import Kind
from bot.features.nights import board, command, messages, queries, requests, timing
from engine.text import msg

_KIND = Kind(rows=queries.ROWS, wording=messages.WORDING, keep_time=timing.keep_time)

FEATURE = Feature(
    commands=[command.night],
    buttons={
        board.NIGHT: requests.tap,
        messages.NIGHT_READY: requests.ready,
        command.NIGHT_AT: command.answer,
    },
    storage=queries.ROWS.callbacks,
    set_up=lambda app: app.add_part(requests.Nights(app, _KIND)),
    privacy=[msg("- Your place and points at a game night until it ends, and the nights you have won")],
)
