"""The name of a table's thread, and the one line that its channel keeps."""

from bot.chat.frame import Frame
from bot.features.club import described
from bot.table.game import Game
from bot.table.local_game import LocalGame
from bot.table.messages.links import go_to
from bot.table.messages.table_frames import after_the_game, verdict
from bot.table.records import GameRecord
from engine.game import Ending
from engine.text import joined, msg

LONGEST_NAME = 100


def thread_name(game: Game, record: GameRecord) -> str:
    """The game and its people, sorted, so that a rematch needs no new name."""
    people = sorted(" ".join(player.name.split()) for player in record.players if not player.level)
    return f"{game.title} · {', '.join(people)}"[:LONGEST_NAME]


def line_frame(table: LocalGame, *, link: bool = True, moved: bool = False) -> Frame:
    """A finished game's buttons are here too, since Discord may ignore a tap in an archived thread."""
    game, record, names = table.game, table.record, table.names
    both, outcome = {"game": game.title, "first": names[0], "second": names[1]}, record.outcome
    if moved:
        text: str = msg("This table has moved.")
    elif outcome is None:
        text = described(game, record)
    elif record.is_group or record.voided:
        text = joined("\n", [described(game, record), verdict(table)])
    elif table.event.result:
        text = joined("\n", [described(game, record), *table.event.result])
    elif outcome.winner is not None:
        winner, loser = names[outcome.winner], names[1 - outcome.winner]
        text = msg("🏆 **{winner}** beat **{loser}** at {game}.", winner=winner, loser=loser, game=game.title)
    elif outcome.counts:
        text = msg("**{first}** and **{second}** tied at {game}.", **both)
    elif outcome.ending is Ending.STOPPED:
        text = msg("A moderator ended the game of {game} between **{first}** and **{second}**.", **both)
    else:
        text = msg("The game of {game} between **{first}** and **{second}** ended without counting.", **both)
    row = after_the_game(table) if outcome and not moved else [go_to(table)]
    return Frame(text, [row] if link else [], language=record.language)
