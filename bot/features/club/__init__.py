"""`/club`: a server's settings, its bars, and what its moderators may do to a game."""

from functools import partial

from bot.chat.limits import RateLimit
from bot.core.app import TIDY_EVERY, App
from bot.core.feature import Feature
from bot.features.club import moderation, panel, queries, setup, tidying
from bot.features.club.command import CLUB_COMMAND
from bot.features.club.moderation import described, log_action, require_not_own
from bot.features.club.queries import ActionKind, Clubs, not_barred
from bot.features.club.rules import (
    is_moderator,
    moderated_server,
    require_caller_not_barred,
    require_may_sit,
    server_language,
)
from bot.table.storage.callbacks import StorageCallbacks
from engine.text import msg

__all__ = [
    "CLUB_COMMAND",
    "FEATURE",
    "ActionKind",
    "Clubs",
    "described",
    "is_moderator",
    "log_action",
    "moderated_server",
    "not_barred",
    "require_caller_not_barred",
    "require_not_own",
    "server_language",
]


def _set_up(app: App) -> None:
    clubs = app.add_part(Clubs(app.database, app.store.owner))
    app.on_start.append(clubs.load)
    app.before_foreign_request.append(clubs.refresh)
    app.lobby.may_sit.append(partial(require_may_sit, clubs))
    app.languages.of_server = lambda guild_id: clubs.settings(guild_id).language
    app.on_channel_or_role_deleted.append(partial(tidying.drop_deleted, app))
    app.periodic.append(partial(tidying.tidy, app, RateLimit(app.clock, 1, TIDY_EVERY)))


FEATURE = Feature(
    commands=[CLUB_COMMAND],
    buttons={
        panel.CLUB_PAGE: setup.turn_to,
        panel.CLUB_SET: setup.switch,
        panel.CLUB_PICK: setup.pick,
        moderation.CLUB_END: moderation.end,
        moderation.CLUB_BAR: moderation.bar,
        moderation.CLUB_UNBAR: moderation.unbar,
    },
    storage=StorageCallbacks(playing=queries.recognise_barred, erase=queries.erase),
    set_up=_set_up,
    privacy=[
        msg(
            "- For a server's moderators: their last hundred actions, and whether they have barred you. "
            "A bar outlasts `/forget-me`, as a keyed hash of your id."
        )
    ],
)
