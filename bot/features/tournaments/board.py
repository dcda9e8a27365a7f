"""A tournament's board: its sign-up, and then its bracket as a picture and in words."""

from collections.abc import Mapping
from functools import partial

from bot.chat.buttons import WORD, Button, ButtonKind, Style
from bot.chat.frame import Frame, Picture
from bot.chat.markup import countdown, small_print
from bot.features.contests import Phase, joined_line, linked, name_of, terms
from bot.features.tournaments.tournament import Tournament
from bot.table.game import Game
from engine.bracket import FEWEST, FINAL, MOST, NOBODY, UNDECIDED, round_of, round_size
from engine.text import Text, joined, msg, msg_as
from render.bracket import bracket_picture, first_round_shown, round_name

TOURNAMENT = ButtonKind[str, str]("tournament", WORD, "join|withdraw|start|cancel|stop|match|leave|forfeit")
"""`stop` confirms `cancel`, and `forfeit` confirms `leave`."""

NO_TITLE = msg("They won no game in which both sides moved, so it isn't a title.")

_ROOM_FOR_ROUNDS = 3200
"""Characters, of a message's 4,000. The rest is for the heading, and for languages longer than English."""


def title(game: Game) -> str:
    return msg("{game} tournament", game=game.title)


def board(game: Game, tournament: Tournament, links: Mapping[int, str], obstacle: str = "") -> Frame:
    def button(action: str, label: str, style: Style = Style.GREY) -> Button:
        return Button(TOURNAMENT.id(tournament.id, action), label, style)

    lines = _state(tournament, obstacle)
    row, picture = [], None
    if tournament.phase is Phase.SIGN_UP:
        expiry = msg("expires {when}", when=countdown(tournament.expires_at))
        lines += [*joined_line(tournament), small_print(*terms(game, tournament), expiry)]
        row = [
            button("join", msg("Join"), Style.GREEN),
            button("withdraw", msg_as("a button: take back my own sign-up", "Withdraw")),
            button("start", msg_as("a button: start the tournament", "Start"), Style.BLUE),
        ]
    elif tournament.bracket:
        lines = [small_print(*terms(game, tournament)), *lines, *_rounds(tournament, links)]
        row = [button("match", msg("My match"), Style.BLUE), button("leave", msg("Leave"))]
        names = [each.name for each in tournament.entrants]
        picture = Picture(
            partial(bracket_picture, tournament.bracket, names, tournament.removed),
            msg("The bracket. The message lists the same matches."),
            "bracket.png",
        )
    rows = [] if tournament.ended else [[*row, button("cancel", msg("Cancel"))]]
    heading = Text("## 🏆 {x}", {"x": title(game)})
    return Frame(joined("\n", [heading, *lines]), rows, picture, language=tournament.language)


def _state(tournament: Tournament, obstacle: str) -> list[str]:
    if tournament.champion:
        crowned = msg("👑 **{name}** is the champion!", name=name_of(tournament.champion))
        return [crowned] if tournament.title_winners else [crowned, NO_TITLE]
    state = {
        Phase.SIGN_UP: msg(
            "A knockout for {fewest} to {most}. Tap **Join** to play. **{name}** starts it.",
            fewest=FEWEST,
            most=MOST,
            name=name_of(tournament.organiser),
        ),
        Phase.RUNNING: obstacle or msg("It has begun. I ping both players when their match opens."),
        Phase.OVER: msg("Everyone who was left forfeited, so there is no champion."),
        Phase.CANCELLED: msg("The tournament was cancelled."),
        Phase.EXPIRED: msg("Nobody started it, so the sign-up has expired."),
    }
    return [state[tournament.phase]]


def _rounds(tournament: Tournament, links: Mapping[int, str]) -> list[str]:
    """Every open match, and as many of the picture's other matches as fit, the latest rounds first."""
    bracket = tournament.bracket
    assert bracket
    lines = {match: _line(tournament, match) for match in bracket.open_matches}
    for fixture in tournament.fixtures:
        if link := links.get(fixture.match):
            label = msg_as("a link to a game's table", "table") if fixture.game_id else msg("Ready")
            lines[fixture.match] = linked(lines[fixture.match], label, link)
    for match in range(FINAL, first_round_shown(bracket)):
        if match not in lines and max(bracket.sides(match)) >= 0:
            line = _line(tournament, match)
            if sum(len(each) + 1 for each in (line, *lines.values())) <= _ROOM_FOR_ROUNDS:
                lines[match] = line
    text: list[str] = []
    for size in sorted(set(map(round_size, lines)), reverse=True):
        text += [small_print(round_name(size)), *(lines[match] for match in round_of(size) if match in lines)]
    return text


def _line(tournament: Tournament, match: int) -> str:
    bracket = tournament.bracket
    assert bracket

    def side(seed: int) -> str:
        if seed < 0:
            return "…"
        winner, name = bracket.winners[match], name_of(tournament.entrants[seed], 16)
        forfeited = bracket.forfeited(seed, match)
        out = forfeited or winner not in (seed, UNDECIDED)
        markup = "**{name}**" if seed == winner else "~~{name}~~" if out else "{name}"
        entrant = Text(f"`{seed + 1}` {markup}", {"name": name})
        if forfeited and seed in tournament.removed:
            return msg("{player} (removed by a moderator)", player=entrant)
        return msg("{player} (forfeit)", player=entrant) if forfeited else entrant

    first, second = map(side, bracket.sides(match))
    if bracket.is_bye(match):
        return msg("{player} has a bye", player=first)
    if NOBODY in (sides := bracket.sides(match)):
        return msg("{player} has no opponent left", player=side(max(sides)))
    return msg("{first} v {second}", first=first, second=second)
