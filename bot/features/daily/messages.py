"""Today's deal in words: a try's result, the standings, and the two public messages. None names a card."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from bot.chat.buttons import Button, ButtonKind, Style
from bot.chat.clock import Clock
from bot.chat.frame import Frame
from bot.chat.languages.dates import date_text
from bot.chat.markup import countdown, plain, small_print
from bot.features.daily.days import closing_time, day_of, deal_day, start_of
from bot.features.daily.deal import Score
from bot.features.daily.queries import Placing, Report, Standings, Try
from bot.features.daily.tries import stored_report
from bot.table import button_ids as ids
from bot.table.event import Event
from bot.table.records import GameRecord
from engine.text import Text, joined, msg, msg_as, msg_plural

_DAY = r"\d{1,6}"
TODAY = ButtonKind[()]("today")
TODAY_AFTER = ButtonKind[str]("today", _DAY)
"""The same, under the announcement of that day's best."""
SHARE = ButtonKind[str]("share", _DAY)
STANDINGS = ButtonKind[str]("standings", _DAY)

PODIUM = 3
"""The last place that an announcement lists."""

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _title(day: int, today: int) -> str:
    if day == today:
        return msg("Today's deal")
    return msg("The deal of {date}", date=date_text(datetime.fromtimestamp(start_of(day), UTC).date()))


def _score(score: Score) -> str:
    if score.won:
        return msg_plural("Won in {count} turn", "Won in {count} turns", score.turns)
    return msg_plural("{count} card left", "{count} cards left", score.cards_left)


def _streak(days: int) -> str:
    return msg_plural("🔥 {count}-day streak", "🔥 {count}-day streak", days)


def _bold(text: str) -> str:
    return Text("**{text}**", {"text": text})


def next_deal(today: int) -> str:
    return msg("The next deal comes {when}.", when=countdown(start_of(today + 1)))


def _report_lines(report: Report) -> list[str]:
    if report.score:
        lines = [joined(" · ", [_bold(_score(report.score)), _streak(report.streak)])]
    else:
        lines = [msg("Your try wasn't played to the end, so it has no place.")]
    if report.place:
        lines.append(
            msg("Place **{place}** of {players} in this server.", place=report.place, players=report.players)
        )
    expert = msg_plural(
        "With your cards, {level} won in {count} turn.",
        "With your cards, {level} won in {count} turns.",
        report.expert_turns,
        level=msg_as("a level of the computer", "Ruthless"),
    )
    return [*lines, expert]


def _what_next(day: int, today: int) -> str:
    return msg("`/today` has a new deal for you.") if day < today else next_deal(today)


def _share_button(day: int, report: Report) -> list[Button]:
    return [Button(SHARE.id(str(day)), msg("Share"), Style.GREEN)] if report.score else []


def _placing_lines(placings: Sequence[Placing], reader: Placing | None = None) -> list[str]:
    lines: list[str] = []
    for each in placings:
        name = _bold(plain(each.name)) if each == reader else plain(each.name)
        place = _MEDALS.get(each.place, f"`{each.place}`")
        lines.append(joined(" · ", [joined(" ", [place, name]), _score(each.score)]))
    return lines


def event_of(clock: Clock, record: GameRecord) -> Event | None:
    if (day := deal_day(record)) is None:
        return None
    today = day_of(clock.now())
    event = Event(
        title=_title(day, today),
        name=msg("Daily deal"),
        closes_at=closing_time(day),
        leaving=msg("**You get no second try at this deal**, no place, and no day for your streak."),
        way_back=Button(TODAY.id(), msg("Today's deal"), Style.BLUE),
        when_moved=msg("This table has moved. `/today` brings it here."),
        when_refused=msg(
            "Discord refused to show your table. Your try is kept: use `/today` again, here or elsewhere."
        ),
    )
    if not record.outcome:
        when = countdown(closing_time(day))
        return replace(
            event, title=msg("{deal}: win in few turns · closes {when}", deal=event.title, when=when)
        )
    if not (report := stored_report(record)):
        return event
    standings = [Button(STANDINGS.id(str(day)), msg("Standings"))] if report.players else []
    return replace(
        event,
        result=[*_report_lines(report), _what_next(day, today)],
        instead_of_rematch=[*_share_button(day, report), *standings],
    )


def standings_frame(attempt: Try, report: Report, standings: Standings, today: int) -> Frame:
    day, (best, own, _) = attempt.day, standings
    lines = [
        Text("## {title}", {"title": _title(day, today)}),
        *_report_lines(report),
        *_placing_lines([*best, own] if own and own not in best else best, own),
        small_print(_what_next(day, today)),
    ]
    row = [
        *_share_button(day, report),
        Button(ids.REVIEW.id(attempt.game_id), msg("Review")),
        Button(ids.REPLAY.id(attempt.game_id), msg("Replay")),
    ]
    return Frame(joined("\n", lines), [row])


def shared_frame(name: str, attempt: Try, today: int) -> Frame:
    assert attempt.score
    parts = [_bold(plain(name)), _title(attempt.day, today), _score(attempt.score), _streak(attempt.streak)]
    return Frame(
        joined(" · ", parts),
        [[Button(TODAY.id(), msg_as("a button: play today's deal", "Play"), Style.GREEN)]],
    )


def announcement_frame(standings: Standings, day: int, today: int) -> Frame:
    late = Text("### {title}", {"title": _title(day, today)})
    lines = [
        msg("### The best at yesterday's deal") if day == today - 1 else late,
        *_placing_lines([each for each in standings.best if each.place <= PODIUM]),
        msg_plural("-# {count} player finished it.", "-# {count} players finished it.", standings.players),
    ]
    play = Button(TODAY_AFTER.id(str(day)), msg("Play today's deal"), Style.GREEN)
    return Frame(joined("\n", lines), [[play]])
