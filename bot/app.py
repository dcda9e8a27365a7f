"""Lists the features, and builds the bot from them and the games."""

from collections.abc import Sequence

from bot.chat.clock import Clock
from bot.core.app import HEARTBEAT
from bot.core.client import Client
from bot.db.store import Store
from bot.features import (
    account,
    announcements,
    challenges,
    club,
    contests,
    daily,
    learn,
    my_games,
    nights,
    play,
    ranking,
    ratings,
    seasons,
    threads,
    tournaments,
)
from bot.games import GAMES
from bot.table.game import Game

FEATURES = (
    club.FEATURE,
    threads.FEATURE,
    announcements.FEATURE,
    account.FEATURE,
    play.FEATURE,
    learn.FEATURE,
    challenges.FEATURE,
    my_games.FEATURE,
    ratings.FEATURE,
    seasons.FEATURE,
    ranking.FEATURE,
    daily.FEATURE,
    tournaments.FEATURE,
    nights.FEATURE,
    contests.FEATURE,
)
"""They are set up, and their callbacks run, in this order."""

STORAGE_CALLBACKS = [feature.storage for feature in FEATURES]


def build_client(
    store: Store,
    *,
    clock: Clock,
    games: Sequence[Game] = GAMES,
    heartbeat: float = HEARTBEAT,
    support_contact: str | None = None,
) -> Client:
    client = Client(store, games, FEATURES, clock, heartbeat)
    client.app.support_contact = support_contact
    return client
