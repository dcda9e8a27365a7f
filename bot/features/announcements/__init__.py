"""A server's channel for announcements. Other features add the topics."""

from bot.core.feature import Feature
from bot.features.announcements.announcer import GRACE, Announcer, Topic
from bot.features.announcements.queries import add_announcement, drop_announcements

__all__ = ["FEATURE", "GRACE", "Announcer", "Topic", "add_announcement", "drop_announcements"]

FEATURE = Feature(set_up=lambda app: app.periodic.append(app.add_part(Announcer(app)).check))
