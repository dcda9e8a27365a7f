"""Over whole games of seeded, careless taps, the board holds still and tells the truth."""

import random
import re
from dataclasses import replace
from itertools import chain
from types import SimpleNamespace

import pytest

from bot.chat import languages
from bot.chat.buttons import Style
from bot.chat.clock import Moment
from bot.chat.lines import block
from bot.features.learn.lessons import LessonScreen
from bot.games import GAMES, spit, spite_malice
from bot.table.board import SEAT_MARKS, short_names
from bot.table.local_game import LocalGame
from bot.table.messages.session import OUTDATED
from bot.table.messages.table_frames import table_frame
from bot.table.messages.table_messages import NO_VIEW
from bot.table.records import GameRecord, Place, Player, Preferences, Stage
from bot.table.state import GameState
from engine.cards import JOKER, RANK_LABELS
from engine.spit.moves import Fill, Play, Slap
from engine.spit.view import Phase
from engine.spite_malice.moves import Drop, Source
from engine.text import msg, translated
from tests.scripted.phone import LINE_WIDTH, ROW_WIDTH, as_shown, columns, row_width, shape

LANGUAGES = list(languages.catalogs())
"""The board holds still in all of these."""

NAMES = ("Alexandria Cortez-O'Neill the 3rd", "山田太郎と愉快な仲間たち 🎴 **x**")
TROUBLE = msg(
    "Taken back. {reason}", reason="The database is locked by another program that is writing to it."
)
LONG_REMARK = "A remark that is much too long for one line of a phone's screen."
SIZES = {"spit": 100, "spite": 10}

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
alone_and_in_twos = pytest.mark.parametrize("duel", [False, True], ids=["computer", "people"])


class StillClock:
    """Moves only when a test says so, and rings no alarm."""

    time = 1e9

    def now(self):
        return self.time

    def call_later(self, _delay, _callback):
        return SimpleNamespace(cancel=lambda: None)


class TroubledGame(LocalGame):
    trouble = ""


def new_table(game, seed, duel):
    clock = StillClock()
    record = GameRecord(
        id="board",
        game=game.name,
        stage=Stage.LIVE,
        seed=b"%d" % seed,
        size=SIZES[game.name],
        time_limit=180,
        time_left=(180, 180),
        running=(True, True),
        clock_at=clock.now(),
        players=(Player(NAMES[0], 1), Player(NAMES[1], 2) if duel else game.levels[-1].player),
        place=Place(1, 1),
        shard=0,
        started_at=0,
        rated=True,
    )
    table = TroubledGame(GameState.of(game, record, Moment.now(clock)), clock)
    table.offers_lesson = True
    return table


def taps_for(move, seat):
    match move:
        case Play(pile, center):
            return [f"stock.{seat}.{pile}", f"center.{center}"]
        case Fill(pile, gap):
            return [f"stock.{seat}.{gap}", f"stock.{seat}.{pile}"]
        case Slap(center):
            return [f"center.{center}"]
        case Drop(slot, hold):
            return ["drop", f"hand.{slot}", f"hold.{hold}"]
        case _ if hasattr(move, "source"):
            card = "side" if move.source is Source.SIDE else f"{move.source.name.lower()}.{move.index}"
            return [card, f"center.{move.center}"]
    return ["spit"]


def play(table, seed):
    """Yields after each tap, each move of the computer's and each wait, until the game is over."""
    chance, game = random.Random(seed), table.game
    while not table.closed:
        table.shown(table.match.position)
        if table.closed:
            return
        table.clock.time += chance.choice([0.2, 0.8, 0.8, 1.6, 11])
        yield
        position = table.match.position
        seat = chance.choice(
            [each for each in (0, 1) if game.pacing.computer_races or position.owes_move(each)]
        )
        move = game.choose(table.view(seat), seat, game.levels[0].key) if position.legal_moves(seat) else None
        board = table.controls.board(seat)
        if seat not in table.people:
            if move:
                table.move(seat, move)
            continue
        anything = [each.id for each in chain(*board.rows, board.actions) if not each.disabled]
        careless = chance.random() < 0.4
        for button in [chance.choice(anything)] if careless else taps_for(move, seat):
            if table.match.position is position and not table.controls.aside(button):
                table.controls.tap(seat, button)
                if not table.closed:
                    yield


def variants(table, panel, number):
    """The frame, and in turn what it becomes with a remark, with trouble and when paused."""
    yield table_frame(table, panel)
    match number % 12:
        case 0:
            yield table_frame(table, panel, [(OUTDATED, NO_VIEW, LONG_REMARK)[number // 12 % 3]])
        case 4:
            table.trouble = TROUBLE
            yield table_frame(table, panel)
            table.trouble = ""
        case 8 if table.game.pacing.computer_races:
            state, table.state = table.state, replace(table.state, absent=frozenset(table.people))
            yield table_frame(table, panel)
            table.state = state


def assert_steady(shapes, frame, language):
    for form, each in (("picture", frame), ("words", frame.in_words())):
        now = shape(each, language)
        assert shapes.setdefault((language, form), now) == now, each.text
        assert max(map(columns, as_shown(each.text, language))) <= LINE_WIDTH, each.text


@every_game
@alone_and_in_twos
def test_nothing_changes_size_or_place_in_a_whole_game(game, duel):
    table = new_table(game, 1, duel)
    panels = [None, 0] if duel and game.secret_hands else [None]
    shapes = {panel: {} for panel in panels}
    for number, _ in enumerate(play(table, 1)):
        panel = None if number % 5 == 0 else panels[-1]
        for frame in variants(table, panel, number):
            assert_steady(shapes[panel], frame, random.Random(number).choice(LANGUAGES))
    assert number > 200


@every_game
def test_nothing_changes_size_or_place_in_a_lesson(game):
    chance, clock, shapes = random.Random(0), StillClock(), {}
    lobby, english = SimpleNamespace(in_channel=lambda *_: None), SimpleNamespace(given=lambda *_: "en")
    app = SimpleNamespace(lobby=lobby, languages=english, clock=clock, gate=None)
    visitor = SimpleNamespace(user_id=1, place=Place(1, 1), shard=0, player=Player(NAMES[0], 1))
    screen = LessonScreen(app, game, visitor, Preferences(), None)
    lesson, steps = screen._lesson, set()
    while lesson.step:
        frame = screen._frame()
        frame.on_shown()
        for language in LANGUAGES:
            assert_steady(shapes, frame, language)
        steps.add(lesson.steps_done)
        clock.time += 2
        button = chance.choice([each.id for each in chain(*frame.rows) if not each.disabled]).split(":")[-1]
        if not screen.aside(button):
            lesson.tap(button)
    assert len(steps) == len(game.guide.lesson)


@every_game
@alone_and_in_twos
def test_no_line_is_cut_short_in_any_language(game, duel):
    table, seen = new_table(game, 2, duel), set()
    for _ in play(table, 2):
        panel = 0 if duel and game.secret_hands else None
        words, board = table_frame(table, panel).in_words().text, table.controls.board(0)
        if words in seen:
            continue
        seen.add(words)
        english = " ".join(as_shown(words))
        cuts = re.sub(r"(Alexandria|山田太郎と|Computer|Drop|coming|waiting)…+", "", english)
        for language in LANGUAGES:
            text = " ".join(as_shown(words, language))
            whole = "…" not in cuts and text.count("…") <= english.count("…")
            assert whole or "💡" in english or "Hint" in english, text
            assert " ".join(as_shown(board.note or board.prompt, language)) in text


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_row_of_cards_wraps_on_a_phone(game, language):
    catalog = languages.catalog(language)
    for row in new_table(game, 1, duel=False).controls.board(0).rows:
        labels = [translated(button.label, catalog) for button in row]
        assert row_width(labels) <= ROW_WIDTH, labels


def spit_claims(view, seat, locked):
    """For each thing that a racer's line may say, whether it is true."""
    plays, fills = bool(view.plays(seat)), bool(view.fills(seat))
    return {
        "🔒": locked,
        "Tap a card": plays and not locked,
        "Tap a center": plays and not locked,
        "One of your cards fits": plays,
        "one of yours fits": plays,
        "one of theirs fits": bool(view.plays(1 - seat)),
        "Nothing": not plays,
        "Fill a gap": fills,
        "Tap a gap": fills,
        "tap the card": fills,
        "to uncover": not fills,
        "ap Spit!": view.may_spit,
        "Spit! is coming": view.may_spit,
        "Slap": view.phase is Phase.SLAP,
    }


@alone_and_in_twos
def test_a_racers_line_agrees_with_the_position_and_the_lock(duel):
    said = set()
    for seed in range(2):
        table = new_table(spit.GAME, seed, duel)
        for _ in play(table, seed):
            frame, view = table_frame(table), table.view(None)
            lines = as_shown(frame.text)
            assert frame.rows[0][0].style != frame.rows[2][0].style or frame.rows[0][0].style in (3, 4)
            for seat in table.people:
                assert not duel or lines[-1 - seat].startswith(SEAT_MARKS[seat])
                told, row = lines[-1 - seat], frame.rows[2 - 2 * seat]
                locked = table.clock.now() < table.controls._racers[seat].locked_until
                assert (Style.RED in {each.style for each in row}) == (locked and view.phase is Phase.RACE)
                for claim, true in spit_claims(view, seat, locked).items():
                    assert true or claim not in told, told
                    said |= {claim} if claim in told else set()
                assert_cards_named_truly(told, view, seat, row)
    assert len(said) >= 11


def assert_cards_named_truly(told, view, seat, row):
    """A line names only cards that are still there, and one that fits only once the player has picked it."""
    tops = {str(stack.top): (pile, stack.top) for pile, stack in enumerate(view.stocks[seat])}
    if cards := re.findall(r"\w+[♣♦♥♠]", told):
        pile, card = tops[cards[0]]
        centers = {str(view.centers[center].top) for center in view.centers_taking(card)}
        assert set(cards[1:]) <= {str(center.top) for center in view.centers} - centers, told
        if "fits both" in told:
            assert (len(centers), row[pile].style) == (2, Style.GREEN)
        elif "🔒" in told or "too late" in told:
            assert not centers, told


@alone_and_in_twos
def test_a_turns_instruction_can_always_be_followed(duel):
    table, said = new_table(spite_malice.GAME, 3, duel), set()
    for _ in play(table, 3):
        view = table.view(0)
        told = " ".join(as_shown(table_frame(table, 0 if duel else None).text)[-2:])
        moves = view.legal_moves()
        ranks = {view.card_at(each.source, each.index).rank for each in moves if not isinstance(each, Drop)}
        for claim, true in {
            "Your turn": bool(moves),
            "Waiting": not moves,
            "what fits": bool(ranks),
            "Joker ★": JOKER in ranks,
            "green center": JOKER in ranks,
            "Your turn. Nothing fits": not ranks,
            "hand card": any(view.hand),
            "green hold pile": any(view.hand),
        }.items():
            assert true or claim not in told, told
            said |= {claim} if claim in told else set()
        if found := re.search(r"(\w+)[♣♦♥♠] doesn't fit yet", told):
            assert RANK_LABELS.index(found[1]) not in ranks
    assert len(said) >= 6


def test_lines_are_laid_out_again_in_another_language():
    wordy = SimpleNamespace(gettext=lambda template: f"**{template * 9}**")
    lines = translated(block(3, msg("Above. "), msg("Do this. ")), wordy).split("\n")
    assert len(lines) == 3
    assert max(len(line.replace("*", "")) for line in lines) <= LINE_WIDTH
    assert "".join(lines).count("**") == 2


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Player One", "Computer"], ("Player One", "Computer")),
        (["W" * 32, "山田太郎と愉快な仲間"], ("WWWWW…", "山田太郎と…")),
        (["Alexander the Great", "Alexander the Small"], ("🔵Alexander…", "🟠Alexander…")),
        (["1. *a*", "a\nb"], (r"1\. \*a\*", "a b")),
    ],
)
def test_names_are_short_safe_and_never_alike(names, short):
    assert short_names(names) == short


def test_a_piles_number_never_stands_alone_on_a_line():
    told = block(2, "Player One dropped Q♠ on hold pile 1.")
    assert told.splitlines() == ["Player One dropped Q♠ on hold", "pile 1."]
