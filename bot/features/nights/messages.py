"""A game night in words, other than on its board: the reminder, calls, results, and each player's state."""

from collections.abc import Iterable, Mapping, Sequence

from bot.chat.buttons import WORD, Button, ButtonKind, Style
from bot.chat.frame import Frame, question
from bot.chat.markup import countdown, timestamp
from bot.features.contests import (
    Fixture,
    Phase,
    Wording,
    board_link,
    go_to_board,
    linked,
    mention,
    name_of,
    never_moved,
    user_ids,
)
from bot.features.nights.board import NIGHT, board, heading, join_button, no_title, sit_out_button, top_three
from bot.features.nights.night import SITTING_OUT, WIN, Night, points_of
from bot.table.event import Event
from bot.table.game import Game
from bot.table.records import GameRecord, Player
from engine.text import joined, msg, msg_plural

NIGHT_READY = ButtonKind[str, str]("night-ready", WORD, r"\d{1,6}")
"""A night, and its match."""

MOST_LISTED = 2
"""The nights that `/games` has room for."""

GAME_NIGHT = msg("Game night")
NO_MORE_GAMES = msg("Time is up, so no more games begin tonight.")


def go_to_night(night: Night) -> Button:
    return go_to_board(night, GAME_NIGHT)


def reminder(game: Game, night: Night, role: int | None) -> Frame:
    """Pings the role, and whoever has joined."""
    called = [*([f"<@&{role}>"] if role else []), *map(mention, night.entrants)]
    text = msg("🌙 The {game} night starts at {time}.", game=game.title, time=timestamp(night.starts_at, "t"))
    return Frame(
        joined("\n", [text, " ".join(called)]),
        [[join_button(night.id), go_to_night(night)]],
        pings=user_ids(night.entrants),
        role_pings=(role,) if role else (),
        language=night.language,
    )


def _call(night: Night, fixture: Fixture, deadline: float) -> tuple[list[str], list[Button]]:
    ready = Button(NIGHT_READY.id(night.id, str(fixture.match)), msg("Ready"), Style.GREEN)
    asking = msg("Tap **Ready**, or you sit out {when}.", when=countdown(deadline))
    return [asking], [ready, sit_out_button(night.id)]


def _call_ended(night: Night, fixture: Fixture) -> tuple[list[str], list[Button]]:
    if night.closed or night.ended:
        cancelled = night.phase is Phase.CANCELLED
        return [msg("This game night was cancelled.") if cancelled else NO_MORE_GAMES], [go_to_night(night)]
    sides = [index for index in night.sides(fixture.match) if index in night.present]
    lines = _what_next([(night.entrants[each], night.scores[each].waiting_since is None) for each in sides])
    return [msg("This game won't be played."), *lines], [join_button(night.id), go_to_night(night)]


def _what_next(players: Iterable[tuple[Player, bool]]) -> list[str]:
    """Each player comes with whether they sit out."""
    named = [(name_of(player), out) for player, out in players if player.user_id]
    if [out for _, out in named] == [False, False]:
        return [msg("⏳ I'll ping you both for your next games.")]
    return [
        msg("💤 **{name}** sits out, and can come back with **Join**.", name=name)
        if out
        else msg("⏳ **{name}** will be pinged for another game.", name=name)
        for name, out in named
    ]


def _announcement(game: Game, night: Night) -> Frame | None:
    if not (winners := night.winners):
        return None
    text = msg_plural(
        "👑 {names} has won the {game} night!",
        "👑 {names} share the win at the {game} night!",
        len(winners),
        names=joined(", ", map(mention, winners)),
        game=game.title,
    )
    lines = [text, *top_three(night), *no_title(night)]
    return Frame(
        joined("\n", lines), [[go_to_night(night)]], pings=user_ids(winners), language=night.language
    )


def _event_of(record: GameRecord) -> Event | None:
    """What the night adds to a game's table, and once the game is over to its result."""
    if not (origin := Night.read_origin(record.origin)):
        return None
    sitting_out = record.details.get(SITTING_OUT, ())
    next_steps = _what_next(zip(record.players, sitting_out, strict=False))
    if never_moved(record):
        leaving = msg("One side hasn't moved, so it scores nothing for the game night.")
    else:
        leaving = msg("For the game night it **is a loss**, whatever the score.")
    points = (record.outcome and points_of(record)) or [0, 0]
    way_on = Button(board_link(record), GAME_NIGHT, Style.LINK)
    return Event(
        title=joined(" · ", [GAME_NIGHT, *([] if record.rated else [msg("unrated")])]),
        leaving=leaving,
        forfeited=msg("You have left this game."),
        winner=points.index(WIN) if WIN in points else None,
        result=[_score(record, points), *next_steps] if record.outcome else [],
        instead_of_rematch=[join_button(origin[0]) if any(sitting_out) else way_on],
    )


def _score(record: GameRecord, points: Sequence[int]) -> str:
    if WIN in points:
        name = name_of(record.players[points.index(WIN)])
        return msg("🌙 **{name}** scores {points} points.", name=name, points=WIN)
    return msg("🌙 Each scores a point.") if any(points) else msg("🌙 This game scores no points.")


def _status(night: Night, user_id: int) -> str:
    """Whether the person is waiting, playing or sitting out."""
    fixture, opponent = night.fixture_of(user_id), night.opponent_of(user_id)
    if fixture and opponent and not fixture.game_id:
        return msg("🔔 You are called: tap **Ready** to play **{name}**.", name=name_of(opponent))
    if opponent:
        playing = msg("🃏 You are playing **{name}**.", name=name_of(opponent))
        return (
            playing if night.wants_games(user_id) else joined(" ", [playing, msg("After that you sit out.")])
        )
    if night.closed or night.ended:
        return NO_MORE_GAMES
    if not night.wants_games(user_id):
        return msg("💤 You are sitting out. Tap **Join** to play.")
    if night.phase is Phase.SIGN_UP:
        date = timestamp(night.starts_at, "F")
        return msg("You have joined for {date}. I'll ping you for each game.", date=date)
    return msg("⏳ You are waiting. I'll ping you when an opponent is free.")


def status_frame(night: Night, user_id: int) -> Frame:
    switch = sit_out_button if night.wants_games(user_id) else join_button
    return Frame(_status(night, user_id), [[switch(night.id), go_to_night(night)]])


def _entries(games: Mapping[str, Game], entered: Sequence[Night], user_id: int) -> list[str]:
    lines = []
    for night in sorted(entered, key=lambda each: each.starts_at)[:MOST_LISTED]:
        call = night.fixture_of(user_id)
        message_id = call.message_id if call and not call.game_id else night.message_id
        state = linked(_status(night, user_id), msg("Go to it"), night.link_to(message_id))
        lines += [heading(games[night.game]), state]
    return lines


def _sit_out_question(_game: Game, night: Night, user_id: int) -> Frame | None:
    if night.closed or not night.wants_games(user_id):
        return None
    text = msg(
        "Sit out of the game night in {channel}? You keep your points, and can come back.",
        channel=f"<#{night.channel_id}>",
    )
    return question(text, NIGHT.id(night.id, "out"), msg("Sit out"), msg("Stay"))


WORDING = Wording(
    board=board,
    heading=lambda game, _: heading(game),
    call=_call,
    call_ended=_call_ended,
    announcement=_announcement,
    barred=lambda game, *_: msg("They are out of the {game} night.", game=game.title),
    event_of=_event_of,
    leave_question=_sit_out_question,
    entries=_entries,
    titles=lambda won: msg_plural("🌙 {count} game night won", "🌙 {count} game nights won", won),
)
