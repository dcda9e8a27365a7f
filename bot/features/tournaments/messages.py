"""A tournament in words: its sign-up, its bracket, the call to each match, and its end."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from sqlalchemy import Connection

from bot.chat.buttons import WORD, Button, ButtonKind, Style
from bot.chat.frame import Frame, Picture
from bot.chat.markup import countdown, cut, duration, message_link, plain
from bot.features.tournaments.queries import titles_won
from bot.features.tournaments.tournament import LINK, Fixture, Phase, Tournament, goes_through, read_origin
from bot.table.event import Event
from bot.table.game import Game
from bot.table.records import FORGOTTEN, GameRecord, Player
from engine.bracket import FEWEST, FINAL, MOST, NOBODY, UNDECIDED, round_of, round_size
from engine.game import SEATS, Seat
from engine.text import Text, joined, msg, msg_as, msg_plural
from render.bracket import bracket_picture, first_round_shown, round_name

TOURNAMENT = ButtonKind[str, str]("tournament", WORD, "join|withdraw|start|cancel|stop|match|leave|forfeit")
"""`stop` confirms `cancel`, and `forfeit` confirms `leave`."""
READY = ButtonKind[str, str, str]("ready", WORD, r"\d{1,2}", r"\d{1,6}")
"""A tournament, its match, and the attempt at that match."""

SIGN_UP_TIME = 24 * 3600
"""Seconds after which a sign-up that nobody has started expires."""

MOST_WAITING = 3
"""The matches that `/games` has room for."""

_LONGEST_NAME = 20
_ROOM_FOR_ROUNDS = 3300
"""Characters, of a message's 4,000. The rest is for the heading, and for languages longer than English."""


def go_to_tournament(tournament: Tournament) -> Button:
    return Button(tournament.link_to(tournament.message_id), msg("Tournament"), Style.LINK)


def title(game: Game) -> str:
    return msg("{game} tournament", game=game.title)


def _name(player: Player) -> str:
    if player == FORGOTTEN:
        return msg("A former player")
    return plain(cut(player.name, _LONGEST_NAME))


def _mention(player: Player) -> str:
    return f"<@{player.user_id}>" if player.user_id else _name(player)


def _small(*parts: str) -> str:
    return Text("-# {x}", {"x": joined(" · ", parts)})


def _round_title(game: Game, match: int) -> str:
    return Text("🏆 {x}", {"x": joined(" · ", [title(game), round_name(round_size(match))])})


# The tournament's own message


def tournament_frame(
    game: Game, tournament: Tournament, links: Mapping[int, str], obstacle: str = ""
) -> Frame:
    """`links` lead to the open matches, by number. `obstacle` says why no match can be called."""
    heading = Text("## 🏆 {x}", {"x": title(game)})
    terms = [game.describe_size(tournament.size), msg("{time} to move", time=duration(tournament.time_limit))]
    button = partial(_button, tournament)
    if tournament.phase is Phase.SIGN_UP:
        row = [
            button("join", msg("Join"), Style.GREEN),
            button("withdraw", msg_as("a button: take back my own sign-up", "Withdraw")),
            button("start", msg_as("a button: start the tournament", "Start"), Style.BLUE),
            button("cancel", msg("Cancel")),
        ]
        expiry = msg("expires {when}", when=countdown(tournament.opened_at + SIGN_UP_TIME))
        lines = [heading, *_sign_up(tournament), _small(*terms, expiry)]
        return Frame(joined("\n", lines), [row], language=tournament.language)
    state = _state(tournament, obstacle)
    if not (bracket := tournament.bracket):
        return Frame(joined("\n", [heading, *state]), language=tournament.language)
    row = [
        button("match", msg("My match"), Style.BLUE),
        button("leave", msg("Leave")),
        button("cancel", msg("Cancel")),
    ]
    picture = Picture(
        partial(bracket_picture, bracket, [each.name for each in tournament.entrants]),
        msg("The bracket. The message lists the same matches."),
        "bracket.png",
    )
    text = joined("\n", [heading, *state, *_rounds(tournament, links), _small(*terms)])
    return Frame(text, [] if tournament.ended else [row], picture, language=tournament.language)


def _button(tournament: Tournament, action: str, label: str, style: Style = Style.GREY) -> Button:
    return Button(TOURNAMENT.id(tournament.id, action), label, style)


def _sign_up(tournament: Tournament) -> list[str]:
    lines: list[str] = [
        msg(
            "A knockout for {fewest} to {most}. Tap **Join** to play. **{name}** starts it.",
            fewest=FEWEST,
            most=MOST,
            name=_name(tournament.organiser),
        )
    ]
    if tournament.entrants:
        names = joined(", ", map(_name, tournament.entrants))
        lines.append(msg("**Joined ({number}):** {names}", number=len(tournament.entrants), names=names))
    return lines


def _state(tournament: Tournament, obstacle: str) -> list[str]:
    if tournament.champion:
        return [msg("👑 **{name}** is the champion!", name=_name(tournament.champion))]
    state = {
        Phase.OVER: msg("Everyone who was left forfeited, so there is no champion."),
        Phase.CANCELLED: msg("The tournament was cancelled."),
        Phase.EXPIRED: msg("Nobody started it, so the sign-up has expired."),
    }.get(tournament.phase, obstacle)
    return [state] if state else []


def _rounds(tournament: Tournament, links: Mapping[int, str]) -> list[str]:
    """Every open match, and as many of the picture's other matches as fit, the latest rounds first."""
    bracket = tournament.bracket
    assert bracket
    lines = {match: _line(tournament, match, links.get(match)) for match in bracket.open_matches}
    for match in range(FINAL, first_round_shown(bracket)):
        if match not in lines and max(bracket.sides(match)) >= 0 and not bracket.is_bye(match):
            line = _line(tournament, match, None)
            if sum(len(each) + 1 for each in (line, *lines.values())) <= _ROOM_FOR_ROUNDS:
                lines[match] = line
    text: list[str] = []
    for size in sorted(set(map(round_size, lines)), reverse=True):
        text += [_small(round_name(size)), *(lines[match] for match in round_of(size) if match in lines)]
    return text


def _line(tournament: Tournament, match: int, link: str | None) -> str:
    bracket = tournament.bracket
    assert bracket

    def side(seed: int) -> str:
        if seed < 0:
            return "–" if seed == NOBODY else "…"
        winner = bracket.winners[match]
        out = seed in bracket.withdrawn if winner == UNDECIDED else seed != winner
        markup = "**{name}**" if seed == winner else "~~{name}~~" if out else "{name}"
        return Text(f"`{seed + 1}` {markup}", {"name": _name(tournament.entrants[seed])})

    first, second = map(side, bracket.sides(match))
    pair = msg("{first} v {second}", first=first, second=second)
    return (
        Text(
            "{pair} · [{label}](<{link}>)",
            {"pair": pair, "label": msg_as("a link to a game's table", "table"), "link": link},
        )
        if link
        else pair
    )


def champion_frame(game: Game, tournament: Tournament, *, ping: bool) -> Frame:
    champion = tournament.champion
    assert champion
    text = msg(
        "👑 {name} has won a {game} tournament of {number} players!",
        name=_mention(champion),
        game=game.title,
        number=len(tournament.entrants),
    )
    pings = (champion.user_id,) if ping and champion.user_id else ()
    return Frame(text, [[go_to_tournament(tournament)]], pings=pings, language=tournament.language)


# A match's messages


def _to_players(game: Game, tournament: Tournament, match: int, lines: Sequence[str], *row: Button) -> Frame:
    players = tournament.players(match)
    pair = msg("{first} v {second}", first=_mention(players[0]), second=_mention(players[1]))
    return Frame(
        joined("\n", [_round_title(game, match), pair, *lines]),
        [row] if row else [],
        pings=tuple(each.user_id for each in players if each.user_id),
        language=tournament.language,
    )


def table_coming(game: Game, tournament: Tournament, match: int) -> Frame:
    """Pings both players from the message that is about to be their table."""
    return _to_players(game, tournament, match, [msg("Your table is here.")])


def ready_call(
    game: Game, tournament: Tournament, fixture: Fixture, deadline: float, racing: Collection[Seat] = ()
) -> Frame:
    names = [_name(each) for each in tournament.players(fixture.match)]
    lines: list[str] = [msg("The match is played again.")] if fixture.attempt > 1 else []
    for seat in SEATS:
        if seat in racing:
            lines.append(msg("⏳ **{name}** is finishing a race.", name=names[seat]))
        elif seat in fixture.ready:
            lines.append(msg("✅ **{name}** is ready.", name=names[seat]))
    if len(fixture.ready) < len(SEATS):
        lines.append(msg("Tap **Ready**, or you forfeit {when}.", when=countdown(deadline)))
    ready = Button(READY.id(tournament.id, *map(str, fixture.key)), msg("Ready"), Style.GREEN)
    return _to_players(game, tournament, fixture.match, lines, ready)


def call_ended(game: Game, tournament: Tournament, match: int) -> Frame:
    """For a match that will have no game."""
    assert tournament.bracket
    if (winner := tournament.bracket.winners[match]) >= 0:
        line = msg("**{name}** wins the match by forfeit.", name=_name(tournament.entrants[winner]))
    elif winner == NOBODY:
        line = msg("Neither was ready, so both are out.")
    else:
        line = msg("The tournament was cancelled.")
    return _to_players(game, tournament, match, [line], go_to_tournament(tournament))


def event_of(record: GameRecord) -> Event | None:
    """What the tournament adds to a match's table, and once the game is over to its result."""
    if not (origin := read_origin(record.origin)):
        return None
    (_, (match, _)), place = origin, record.place
    link = record.details.get(LINK) or message_link(place.guild_id, place.parent_id or place.channel_id, None)
    result = []
    if record.outcome and (seat := goes_through(record.outcome)) is not None:
        name = _name(record.players[seat])
        champion = msg("👑 **{name}** is the champion!", name=name)
        result = [
            champion if match == FINAL else msg("**{name}** goes through to the next round.", name=name)
        ]
    elif record.outcome:
        result = [msg("The match is played again.")]
    stakes = [msg("Tournament"), round_name(round_size(match)), *([] if record.rated else [msg("unrated")])]
    return Event(
        title=joined(" · ", stakes),
        leaving=msg("You **forfeit the match**, and are out of the tournament."),
        forfeited=msg("You have left the tournament."),
        result=result,
        instead_of_rematch=[Button(link, msg("Tournament"), Style.LINK)],
    )


def waiting_for_ready(games: Mapping[str, Game], entered: Sequence[Tournament], user_id: int) -> list[Frame]:
    """For `/games`: the person's matches that have been called and haven't begun, as one frame or none."""
    lines: list[str] = []
    for tournament in entered:
        fixture = tournament.fixture_of(user_id)
        if fixture and not fixture.game_id and tournament.game in games:
            opponent = next(each for each in tournament.players(fixture.match) if each.user_id != user_id)
            line = msg(
                "{occasion}: your match against **{name}** is waiting. [Go to it]({link})",
                occasion=_round_title(games[tournament.game], fixture.match),
                name=_name(opponent),
                link=f"<{tournament.link_to(fixture.message_id)}>",
            )
            lines.append(line)
    return [Frame(joined("\n", lines[:MOST_WAITING]))] if lines else []


def titles_lines(connection: Connection, user_id: int, game: str) -> list[str]:
    """For `/stats`."""
    won = titles_won(connection, user_id, game)
    return [msg_plural("👑 {count} tournament won", "👑 {count} tournaments won", won)] if won else []
