"""`/today`: one secret deal of Spite & Malice a day, the same for everyone, with one try each."""

from functools import partial

from bot.core.app import App
from bot.core.feature import Feature
from bot.features.announcements import Announcer, Topic
from bot.features.daily import command, messages, queries, tries
from bot.features.daily.days import closing_time, last_closed
from bot.features.daily.deals import DailyDeals
from bot.features.daily.streaks import UptimeCounter
from bot.table.storage.callbacks import StorageCallbacks
from engine.text import msg


def _set_up(app: App) -> None:
    deals = app.add_part(DailyDeals(app))
    app.periodic.append(UptimeCounter(app).count_heartbeat)
    app.lobby.on_open.append(deals.end_at_closing_time)
    app.lobby.additions.events.append(partial(messages.event_of, app.clock))
    app.part(Announcer).topics[queries.TOPIC] = Topic(
        last_ended=last_closed,
        close=deals.close,
        frame=deals.announcement,
        stale_at=lambda day: closing_time(day + 1),
    )


FEATURE = Feature(
    commands=[command.today],
    buttons={
        messages.TODAY: command.play,
        messages.TODAY_AFTER: command.play,
        messages.SHARE: command.share,
        messages.STANDINGS: command.show_standings,
    },
    storage=StorageCallbacks(
        admit=tries.admit,
        finished=tries.store_results,
        void=tries.void,
        erase=tries.erase,
        expire=tries.expire,
    ),
    set_up=_set_up,
    privacy=[
        msg(
            "- Your tries at the daily deal and which servers list them, for a week; your last try for as "
            "long as your streak lasts. After `/forget-me`, a short code keeps today's try used until the "
            "day ends."
        )
    ],
)
