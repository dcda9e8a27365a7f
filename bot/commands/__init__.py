"""The slash commands that all games share, and every button's handler."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from discord import app_commands

from bot.commands.today import today as today_command
from bot.features.account import language, settings
from bot.features.challenges import joining, starting
from bot.features.club import command as club
from bot.features.club import moderation
from bot.features.club import setup as club_setup
from bot.features.daily import command as today
from bot.features.learn import commands as guides
from bot.features.my_games import command as games
from bot.features.play import commands as tables
from bot.features.play import finished as aftermath
from bot.features.play import leaving, playing
from bot.features.ranking import command as ranking
from bot.features.ratings import stats_command as stats
from bot.features.tournaments import requests as tournaments
from bot.features.tournaments.command import tournament
from bot.games import GAMES
from bot.table import button_ids as ids

COMMANDS: Sequence[app_commands.Command[Any, ..., None] | app_commands.Group] = (
    *(game.command for game in GAMES),
    today_command,
    tournament,
    games.games,
    tables.join,
    tables.play,
    tables.table,
    tables.leave,
    ranking.ranking,
    stats.stats,
    guides.rules,
    guides.learn,
    guides.help_,
    settings.settings,
    settings.forget_me,
    club.club,
)

BUTTONS: Mapping[str, Callable[..., Awaitable[None]]] = {
    ids.TAP.name: playing.tap,
    ids.HAND.name: playing.open_hand,
    ids.TABLE.name: playing.repost,
    ids.PLAY.name: playing.play_chosen,
    ids.ACCEPT.name: joining.accept,
    ids.JOIN.name: joining.join_from_list,
    ids.DECLINE.name: joining.decline,
    ids.WITHDRAW.name: joining.withdraw,
    ids.START.name: starting.start_easiest,
    ids.LEAVE.name: leaving.ask,
    ids.RESIGN.name: leaving.ask_to_resign,
    ids.QUIT.name: leaving.confirm,
    ids.DISMISS.name: leaving.dismiss,
    ids.REMATCH.name: aftermath.rematch,
    ids.REVIEW.name: aftermath.review,
    ids.REPLAY.name: aftermath.replay,
    ids.RANKING.name: ranking.turn_page,
    ids.GAMES.name: games.show_games,
    ids.GAMES_PAGE.name: games.turn_page,
    ids.NEXT_GAME.name: games.next_game,
    ids.COMMANDS.name: guides.show_commands,
    ids.RULES.name: guides.show_rules,
    ids.HOUSE_RULES.name: guides.show_house_rules,
    ids.PRIVACY.name: guides.show_privacy,
    ids.LEARN.name: guides.start_lesson,
    ids.LESSON.name: guides.tap_lesson,
    ids.SET.name: settings.change,
    ids.LANGUAGES.name: language.show_languages,
    ids.LANGUAGE.name: settings.set_language,
    ids.TOURNAMENT.name: tournaments.tap,
    ids.READY.name: tournaments.ready,
    ids.TODAY.name: today.play,
    ids.SHARE.name: today.share,
    ids.STANDINGS.name: today.show_standings,
    ids.FORGET.name: settings.forget,
    ids.CLUB_PAGE.name: club_setup.turn_to,
    ids.CLUB_SET.name: club_setup.switch,
    ids.CLUB_PICK.name: club_setup.pick,
    ids.CLUB_END.name: moderation.end,
    ids.CLUB_BAR.name: moderation.bar,
    ids.CLUB_UNBAR.name: moderation.unbar,
    ids.CLUB_VOID.name: moderation.void,
}
"""The handler for each kind of button, which takes the arguments in the button's id."""
