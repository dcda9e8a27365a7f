"""A game night's board: who has joined, then the standings and the games to watch, and last the top three."""

from collections.abc import Mapping

from bot.chat.buttons import WORD, Button, ButtonKind, Style
from bot.chat.frame import Frame
from bot.chat.markup import countdown, small_print, timestamp
from bot.features.contests import Phase, joined_line, linked, name_of, terms
from bot.features.nights.night import MOST_EMPTY, PLAYERS_FOR_A_TITLE, TIE, WIN, Night
from bot.table.game import Game
from engine.text import Text, joined, msg, msg_as, msg_plural

NIGHT = ButtonKind[str, str]("night", WORD, "join|out|cancel|skip|stop")
"""`skip` confirms `cancel` for one night, and `stop` for its series."""

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NAME_LENGTHS = (18, 10, 4)
_ROOM_FOR_PLAYERS = 3200
"""Characters, of a message's 4,000. The rest is for the heading, and for languages longer than English."""


def heading(game: Game) -> str:
    return msg("🌙 {game} night", game=game.title)


def join_button(night_id: str) -> Button:
    return Button(NIGHT.id(night_id, "join"), msg("Join"), Style.GREEN)


def sit_out_button(night_id: str) -> Button:
    return Button(NIGHT.id(night_id, "out"), msg("Sit out"))


def board(game: Game, night: Night, links: Mapping[int, str], obstacle: str = "") -> Frame:
    lines: list[str] = [Text("## {x}", {"x": heading(game)})]
    row = [
        join_button(night.id),
        sit_out_button(night.id),
        Button(NIGHT.id(night.id, "cancel"), msg("Cancel")),
    ]
    rules = [msg("A win is {win} points and a tie {tie}", win=WIN, tie=TIE), *terms(game, night)]
    rules += [msg("every week")] if night.weekly else []
    if night.phase is Phase.SIGN_UP:
        lines += [*_invitation(night), *joined_line(night), small_print(*rules)]
    elif night.phase is Phase.RUNNING:
        lines += [obstacle or _time_left(night), *_players(night, links), small_print(*rules)]
        row = row[-1:] if night.closed else row
    else:
        lines += [timestamp(night.starts_at, "F"), *top_three(night), *ending(night)]
    return Frame(joined("\n", lines), [] if night.ended else [row], language=night.language)


def _invitation(night: Night) -> list[str]:
    return [
        msg(
            "Starts {date}, {countdown}, and lasts {length}.",
            date=timestamp(night.starts_at, "F"),
            countdown=countdown(night.starts_at),
            length=msg_plural("{count} minute", "{count} minutes", night.minutes),
        ),
        msg("Tap **Join**, now or once it is on. I ping you for each game, and nobody is knocked out."),
    ]


def _time_left(night: Night) -> str:
    if night.closed:
        return msg("Time is up. The games that are still going count.")
    return msg("It ends {when}. Tap **Join** to play.", when=countdown(night.ends_at))


def _players(night: Night, links: Mapping[int, str]) -> list[str]:
    """Everyone, and every game, with names as long as there is room for."""
    if not night.standings:
        return [msg("Nobody has joined yet.")]
    for length in _NAME_LENGTHS:
        lines = [*_standings(night, length), *_games(night, links, length)]
        if sum(len(each) + 1 for each in lines) <= _ROOM_FOR_PLAYERS:
            break
    return lines


def _standings(night: Night, name_length: int) -> list[str]:
    marks = dict.fromkeys(night.waiting, "⏳")
    for fixture in night.fixtures:
        marks |= dict.fromkeys(night.sides(fixture.match), "🃏" if fixture.game_id else "🔔")
    lines: list[str] = [msg("` #` Player · Points · Games")]
    for place, index in night.standings:
        name, score = name_of(night.entrants[index], name_length), night.scores[index]
        lines.append(f"`{place:>2}` {marks.get(index, '💤')} {name} · **{score.points}** · {score.games}")
    return [*lines, small_print(msg("🃏 playing · 🔔 called · ⏳ waiting · 💤 sitting out"))]


def _games(night: Night, links: Mapping[int, str], name_length: int) -> list[str]:
    lines = []
    for fixture in night.fixtures:
        if link := links.get(fixture.match):
            first, second = (name_of(each, name_length) for each in night.players(fixture.match))
            label = msg_as("a link to a game's table", "watch") if fixture.game_id else msg("Ready")
            lines.append(linked(msg("{first} v {second}", first=first, second=second), label, link))
    return lines


def top_three(night: Night) -> list[str]:
    """A line for each of the first three places, which several can share."""
    lines = []
    for place, medal in _MEDALS.items() if night.phase is Phase.OVER else ():
        sharing = [index for at, index in night.standings if at == place and night.scores[index].games]
        if sharing:
            score = night.scores[sharing[0]]
            parts = [
                joined(", ", (f"**{name_of(night.entrants[each], 16)}**" for each in sharing)),
                msg_plural("{count} point", "{count} points", score.points),
                msg_plural("{count} game", "{count} games", score.games),
            ]
            lines.append(joined(" ", [medal, joined(" · ", parts)]))
    return lines


def no_title(night: Night) -> list[str]:
    line = msg(
        "It isn't a title, since fewer than {count} people finished a game.", count=PLAYERS_FOR_A_TITLE
    )
    return [line] if night.winners and not night.title_winners else []


def ending(night: Night) -> list[str]:
    """How a night has ended, and what becomes of its series."""
    lines = no_title(night)
    if night.phase is Phase.CANCELLED:
        lines.append(msg("This game night was cancelled."))
    elif night.phase is Phase.EXPIRED:
        lines.append(msg("This game night was skipped: I was offline until it was too late to begin."))
    elif not night.winners:
        lines.append(msg("Nobody scored, so there is no winner."))
    if night.weekly and night.empty_in_a_row >= MOST_EMPTY:
        stopped = msg(
            "The series has stopped, after {count} nights in a row with no game. `/night` plans another.",
            count=MOST_EMPTY,
        )
        lines.append(stopped)
    elif night.weekly:
        lines.append(msg("The next one gets a new board."))
    return lines
