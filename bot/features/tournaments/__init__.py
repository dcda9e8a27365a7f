"""`/tournament`: a knockout. `requests` serves people's taps, and a `TournamentRunner` does all the rest."""

from bot.core.app import App
from bot.core.feature import Feature
from bot.features.club import Clubs
from bot.features.my_games import FirstSections
from bot.features.play import LeaveQuestions
from bot.features.ratings import StatsLines
from bot.features.tournaments import command, messages, queries, requests
from bot.features.tournaments.runners import TournamentRunners
from bot.table.storage.callbacks import StorageCallbacks
from engine.text import msg


def _set_up(app: App) -> None:
    app.add_part(queries.StoredTournaments(app.database, app.store.owner))
    runners = app.add_part(TournamentRunners(app))
    app.on_start.append(runners.start)
    app.periodic.append(runners.catch_up)
    app.on_erased.append(lambda _: runners.catch_up())
    app.outages.on_resume.append(runners.resume)
    app.lobby.on_finish.append(runners.game_finished)
    app.lobby.additions.events.append(messages.event_of)
    app.part(Clubs).before_bar.append(runners.require_no_match_between)
    app.part(Clubs).after_bar.append(runners.drop_barred)
    app.part(FirstSections).append(requests.waiting_matches)
    app.part(LeaveQuestions).append(requests.ask_between_matches)
    app.part(StatsLines).append(messages.titles_lines)


FEATURE = Feature(
    commands=[command.tournament],
    buttons={messages.TOURNAMENT: requests.tap, messages.READY: requests.ready},
    storage=StorageCallbacks(admit=queries.admit, finished=queries.advance, erase=queries.erase),
    set_up=_set_up,
    privacy=[msg("- Your place in a tournament until it ends, and the tournaments you have won")],
)
