"""Each server's monthly season, and its champions."""

from functools import partial

from bot.chat.buttons import Button
from bot.chat.frame import Frame
from bot.core.app import App
from bot.core.feature import Feature
from bot.features.announcements import Announcer, Topic
from bot.features.ratings import RANKING
from bot.features.seasons import champions, messages, scoring, striking
from bot.features.seasons.champions import close_seasons, last_month
from bot.features.seasons.messages import season_text, season_titles, sharing_names
from bot.features.seasons.queries import read_season
from bot.features.seasons.scoring import Season
from bot.table.storage.callbacks import StorageCallbacks
from engine.season import end_of
from engine.text import msg

__all__ = [
    "FEATURE",
    "Season",
    "close_seasons",
    "last_month",
    "read_season",
    "season_text",
    "season_titles",
    "sharing_names",
]

WORTH_ANNOUNCING = 7 * 24 * 3600
"""Seconds after a month's end."""


async def _announcement(app: App, guild_id: int, month: int) -> Frame | None:
    if not (best := await app.database.read(lambda c: champions.champions_of(c, guild_id, month))):
        return None
    season = Button(RANKING.id(best[0].game, "season", "0", str(month)), msg("Season"))
    return Frame(messages.announcement_text(list(app.games.values()), best), [[season]])


def _set_up(app: App) -> None:
    app.lobby.additions.result_lines.append(messages.result_lines)
    app.part(Announcer).topics[champions.TOPIC] = Topic(
        last_ended=last_month,
        close=partial(close_seasons, app.database),
        frame=partial(_announcement, app),
        stale_at=lambda month: end_of(month) + WORTH_ANNOUNCING,
    )


FEATURE = Feature(
    buttons={striking.CLUB_VOID: striking.void},
    storage=StorageCallbacks(finished=scoring.add_games, void=scoring.remove_game, erase=scoring.erase),
    set_up=_set_up,
    privacy=[msg("- Your standing in each server's season, and the seasons you have won")],
)
