"""A tournament in words, other than on its board: calls, results, its champion, and what is next."""

from collections.abc import Mapping, Sequence

from bot.chat.buttons import WORD, Button, ButtonKind, Style
from bot.chat.frame import Frame, question
from bot.chat.markup import countdown
from bot.features.contests import (
    Fixture,
    Wording,
    board_link,
    forfeiters,
    go_to_board,
    match_winner,
    mention,
    name_of,
    user_ids,
)
from bot.features.tournaments.board import NO_TITLE, TOURNAMENT, board, title
from bot.features.tournaments.tournament import WAS_LAST, Tournament
from bot.table.event import Event
from bot.table.game import Game
from bot.table.records import GameRecord
from engine.bracket import FINAL, NOBODY, round_size
from engine.text import Text, joined, msg, msg_plural
from render.bracket import round_name

READY = ButtonKind[str, str, str]("ready", WORD, r"\d{1,2}", r"\d{1,6}")
"""A tournament, its match, and the attempt at that match."""

MOST_WAITING = 3
"""The matches that `/games` has room for."""

PLAYED_AGAIN = msg("The match is played again.")


def go_to_tournament(tournament: Tournament) -> Button:
    return go_to_board(tournament, msg("Tournament"))


def role_ping(game: Game, tournament: Tournament, role: int) -> Frame:
    text = msg("{role} The sign-up for a {game} tournament is open.", role=f"<@&{role}>", game=game.title)
    return Frame(text, [[go_to_tournament(tournament)]], role_pings=(role,), language=tournament.language)


def _heading(game: Game, match: int) -> str:
    return Text("🏆 {x}", {"x": joined(" · ", [title(game), round_name(round_size(match))])})


def _call(tournament: Tournament, fixture: Fixture, deadline: float) -> tuple[list[str], list[Button]]:
    lines: list[str] = [PLAYED_AGAIN] if fixture.attempt > 1 else []
    lines.append(msg("Tap **Ready**, or you forfeit {when}.", when=countdown(deadline)))
    return lines, [Button(READY.id(tournament.id, *map(str, fixture.key)), msg("Ready"), Style.GREEN)]


def _call_ended(tournament: Tournament, fixture: Fixture) -> tuple[list[str], list[Button]]:
    assert tournament.bracket
    winner = tournament.bracket.winners[fixture.match]
    if winner < 0:
        both_out = msg("Neither was ready, so both are out.")
        line = both_out if winner == NOBODY else msg("The tournament was cancelled.")
    elif tournament.removed.intersection(tournament.sides(fixture.match)):
        name = name_of(tournament.entrants[winner])
        line = msg("**{name}** wins the match, since a moderator removed their opponent.", name=name)
    else:
        line = msg("**{name}** wins the match by forfeit.", name=name_of(tournament.entrants[winner]))
    return [line], [go_to_tournament(tournament)]


def _announcement(game: Game, tournament: Tournament) -> Frame | None:
    if not (champion := tournament.champion):
        return None
    text = msg(
        "👑 {name} has won a {game} tournament of {number} players!",
        name=mention(champion),
        game=game.title,
        number=len(tournament.entrants),
    )
    return Frame(
        text if tournament.title_winners else joined("\n", [text, NO_TITLE]),
        [[go_to_tournament(tournament)]],
        pings=user_ids([champion]),
        language=tournament.language,
    )


def _barred(game: Game, tournament: Tournament, user_id: int) -> str:
    out = msg("They are out of the {game} tournament.", game=game.title)
    if opponent := tournament.opponent_of(user_id):
        return joined(" ", [out, msg("**{name}** wins their match.", name=name_of(opponent))])
    if tournament.next_match(user_id):
        return joined(" ", [out, msg("Their next opponent will advance without playing.")])
    return out


def _event_of(record: GameRecord) -> Event | None:
    """What the tournament adds to a match's table, and once the game is over to its result."""
    if not (origin := Tournament.read_origin(record.origin)):
        return None
    _, (match, _) = origin
    stakes = [msg("Tournament"), round_name(round_size(match)), *([] if record.rated else [msg("unrated")])]
    return Event(
        title=joined(" · ", stakes),
        leaving=msg("You **forfeit the match**, and are out of the tournament."),
        forfeited=msg("You have left the tournament."),
        winner=match_winner(record) if record.outcome else None,
        result=[_result(record, match)] if record.outcome else [],
        instead_of_rematch=[Button(board_link(record), msg("Tournament"), Style.LINK)],
    )


def _result(record: GameRecord, match: int) -> str:
    if (seat := match_winner(record)) is None:
        return msg("Neither was playing, so both are out.") if forfeiters(record) else PLAYED_AGAIN
    name = name_of(record.players[seat])
    if match == FINAL or record.details.get(WAS_LAST):
        return msg("👑 **{name}** is the champion!", name=name)
    return msg("**{name}** goes through to the next round.", name=name)


def awaiting_opponent(tournament: Tournament, user_id: int) -> str:
    """For someone who is still in, and has no open match."""
    bracket, seed = tournament.bracket, tournament.index_of(user_id)
    if bracket and seed is not None and bracket.is_bye(bracket.winners.index(seed)):
        return msg("You have a bye. I'll ping you when your first opponent is known.")
    return msg("Your next match isn't open yet. I'll ping you when it is.")


def _entries(games: Mapping[str, Game], entered: Sequence[Tournament], user_id: int) -> list[str]:
    """The person's matches that haven't begun."""
    called: list[str] = []
    later: list[str] = []
    for tournament in entered:
        fixture, match = tournament.fixture_of(user_id), tournament.next_match(user_id)
        if not match or (fixture and fixture.game_id):
            continue
        occasion = _heading(games[tournament.game], match)
        if fixture and (opponent := tournament.opponent_of(user_id)):
            line = msg(
                "{occasion}: your match against **{name}** is waiting. [Go to it]({link})",
                occasion=occasion,
                name=name_of(opponent),
                link=f"<{tournament.link_to(fixture.message_id)}>",
            )
            called.append(line)
        else:
            later.append(joined("\n", [occasion, awaiting_opponent(tournament, user_id)]))
    return (called + later)[:MOST_WAITING]


def leave_question(game: Game, tournament: Tournament) -> Frame:
    text = msg(
        "Leave the {game} tournament in {channel}? You **forfeit your next match** and are out. "
        "Your rating stays.",
        game=game.title,
        channel=f"<#{tournament.channel_id}>",
    )
    return question(text, TOURNAMENT.id(tournament.id, "forfeit"), msg("Leave and forfeit"), msg("Stay"))


WORDING = Wording(
    board=board,
    heading=_heading,
    call=_call,
    call_ended=_call_ended,
    announcement=_announcement,
    barred=_barred,
    event_of=_event_of,
    leave_question=lambda game, tournament, _: leave_question(game, tournament),
    entries=_entries,
    titles=lambda won: msg_plural("👑 {count} tournament won", "👑 {count} tournaments won", won),
)
