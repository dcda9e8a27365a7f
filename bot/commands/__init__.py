"""The slash commands that all games share, and every button's handler."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from discord import app_commands

from bot.commands import club, games, guides, language, ranking, settings, stats, tables
from bot.commands.today import today as today_command
from bot.commands.tournament import tournament
from bot.flows import aftermath, club_setup, joining, leaving, moderation, playing, starting, today
from bot.flows.tournament import requests as tournaments
from bot.games import GAMES
from bot.play import button_ids as ids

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
