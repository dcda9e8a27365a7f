"""Today's deal in words: a try's result, the standings, and the two public messages. None names a card."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.chat.frame import Frame
from bot.features.daily.days import closing_time, start_of
from bot.features.daily.queries import Placing, Standings, Try
from bot.table import button_ids as ids
from bot.table.board import Button, Style, countdown, plain
from bot.table.event import Event
from bot.table.records import Score
from engine.text import Text, joined, msg, msg_as, msg_plural

PODIUM = 3
"""The last place that an announcement lists."""

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Report(NamedTuple):
    """All that is told of a try that is over."""

    attempt: Try
    standings: Standings
    """Empty outside a server that has the bot."""
    expert: str
    """The title of the computer's best level."""
    expert_turns: int
    today: int


def _title(day: int, today: int) -> str:
    if day == today:
        return msg("Today's deal")
    return msg("The deal of {date}", date=datetime.fromtimestamp(start_of(day), UTC).date().isoformat())


def _score(score: Score) -> str:
    if score.won:
        return msg_plural("Won in {count} turn", "Won in {count} turns", score.turns)
    return msg_plural("{count} card left", "{count} cards left", score.cards_left)


def _streak(attempt: Try) -> str:
    return msg_plural("🔥 {count}-day streak", "🔥 {count}-day streak", attempt.streak)


def _bold(text: str) -> str:
    return Text("**{text}**", {"text": text})


def next_deal(today: int) -> str:
    return msg("The next deal comes {when}.", when=countdown(start_of(today + 1)))


def _lines(report: Report) -> list[str]:
    attempt, standings = report.attempt, report.standings
    if attempt.score:
        lines = [joined(" · ", [_bold(_score(attempt.score)), _streak(attempt)])]
    else:
        lines = [msg("Your try wasn't played to the end, so it has no place.")]
    if standings.own:
        lines.append(
            msg(
                "Place **{place}** of {players} in this server.",
                place=standings.own.place,
                players=standings.players,
            )
        )
    expert = msg_plural(
        "{level} won it in {count} turn.",
        "{level} won it in {count} turns.",
        report.expert_turns,
        level=report.expert,
    )
    return [*lines, expert]


def _what_next(report: Report) -> str:
    if report.attempt.day < report.today:
        return msg("`/today` has a new deal for you.")
    return next_deal(report.today)


def _share_button(attempt: Try) -> list[Button]:
    return [Button(ids.SHARE.id(str(attempt.day)), msg("Share"), Style.GREEN)] if attempt.score else []


def _list(placings: Sequence[Placing], reader: Placing | None = None) -> list[str]:
    lines: list[str] = []
    for each in placings:
        name = _bold(plain(each.name)) if each == reader else plain(each.name)
        place = _MEDALS.get(each.place, f"`{each.place}`")
        lines.append(
            Text("{place} {name} · {score}", {"place": place, "name": name, "score": _score(each.score)})
        )
    return lines


def in_play(day: int, today: int) -> Event:
    return Event(
        title=msg(
            "{deal}: win in few turns · closes {when}",
            deal=_title(day, today),
            when=countdown(closing_time(day)),
        ),
        leaving=msg("**You get no second try at this deal**, no place, and no day for your streak."),
    )


def over(day: int, today: int, report: Report | None = None) -> Event:
    if not report:
        return Event(title=_title(day, today))
    buttons = _share_button(report.attempt)
    if report.standings.best:
        buttons.append(Button(ids.STANDINGS.id(str(day)), msg("Standings")))
    return Event(
        title=_title(day, today), result=[*_lines(report), _what_next(report)], instead_of_rematch=buttons
    )


def standings_frame(report: Report) -> Frame:
    attempt, (best, own, _) = report.attempt, report.standings
    lines = [Text("## {title}", {"title": _title(attempt.day, report.today)}), *_lines(report)]
    if best:
        lines += _list([*best, own] if own and own not in best else best, own)
    lines.append(Text("-# {text}", {"text": _what_next(report)}))
    row = [
        *_share_button(attempt),
        Button(ids.REVIEW.id(attempt.game_id), msg("Review")),
        Button(ids.REPLAY.id(attempt.game_id), msg("Replay")),
    ]
    return Frame(joined("\n", lines), [row])


def shared_frame(name: str, attempt: Try, today: int) -> Frame:
    assert attempt.score
    parts = [_bold(plain(name)), _title(attempt.day, today), _score(attempt.score), _streak(attempt)]
    return Frame(
        joined(" · ", parts),
        [[Button(ids.TODAY.id(), msg_as("a button: play today's deal", "Play"), Style.GREEN)]],
    )


def announcement_frame(standings: Standings, day: int, today: int) -> Frame:
    late = Text("### {title}", {"title": _title(day, today)})
    lines = [
        msg("### The best at yesterday's deal") if day == today - 1 else late,
        *_list([each for each in standings.best if each.place <= PODIUM]),
        msg_plural("-# {count} player finished it.", "-# {count} players finished it.", standings.players),
    ]
    play = Button(ids.TODAY_AFTER.id(str(day)), msg("Play today's deal"), Style.GREEN)
    return Frame(joined("\n", lines), [[play]])
