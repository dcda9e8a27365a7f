import pytest

from bot.games.spit import typed as spit_typed
from bot.games.spite_malice import typed as spite_typed
from engine.game import AmbiguousMove, IllegalMove, UnreadableMove
from engine.spit import moves as spit_moves
from engine.spit.view import Phase
from engine.spite_malice.moves import Drop, Play, Source
from tests.diagrams import spit, spite

SIDE, HAND, HOLD = Source.SIDE, Source.HAND, Source.HOLD
SPITE = spite(side="2♣ 10♠", cards="9♥ 10♦ Q♠ Q♦ ★", holds="5♣ | 9♣ 4♦ | | ", centers=[8, 9, 3]).observe(0)
SPIT = spit(mine="9♥ | 2♥ A♠ | 6♦ 5♣ | 5♦", centers="8♣ | K♣").observe(0)


@pytest.mark.parametrize(
    ("texts", "move"),
    [
        (["9h", "9♥", "9♥️", "9 H", " 9 ", "nine", "play the 9 of hearts", "９Ｈ", "9h 1"], Play(HAND, 0, 0)),  # noqa: RUF001
        (["10d", "td", "T♦", "hand 10", "ten from hand"], Play(HAND, 1, 1)),
        (["side", "SIDE", "side card", "10s", "side 2", "side 10"], Play(SIDE, 0, 1)),
        (["joker 2", "★ 2", "joker as 10", "★=10", "joker 10", "joker on center 2"], Play(HAND, 4, 1)),
        (["4", "hold 2", "hold 2 3", "hold 4d", "4 from hold 2"], Play(HOLD, 1, 2)),
        (["drop q 3", "drop queen on hold pile 3", "Discard Qs 3", "drop q3"], Drop(2, 2)),
        (["9h on 8", "9 on 8c", "9 onto the eight", "9 on center 1"], Play(HAND, 0, 0)),
        (["4 on 3", "hold 2 on 3", "hold 2 4"], Play(HOLD, 1, 2)),
        (["drop q on 5", "drop q on 5c", "drop q on 1", "drop q on pile 1"], Drop(2, 0)),
        (["undo"], spite_typed.Undo()),
    ],
)
def test_spite_moves_as_people_type_them(texts, move):
    assert {text: spite_typed.read(text, SPITE, 0) for text in texts} == dict.fromkeys(texts, move)


@pytest.mark.parametrize(
    ("text", "error", "reason"),
    [
        ("10", AmbiguousMove, "side card 10♠.*\n.*10♦ from your hand"),
        ("t", AmbiguousMove, "Which one"),
        ("joker", AmbiguousMove, "as 9"),
        ("drop q", AmbiguousMove, "hold pile 1"),
        ("drop q on 4", AmbiguousMove, "hold pile 2 .4♦.\n.*hold pile 4"),
        ("9 on 6", IllegalMove, "No center shows 6"),
        ("queen", IllegalMove, "Q♠ doesn't fit: the centers need 4, 9 or 10"),
        ("9h 2", IllegalMove, "that center needs 10"),
        ("king", IllegalMove, "no K"),
        ("hold 3", IllegalMove, "no card there"),
        ("joker as 2", IllegalMove, "No center needs 2"),
        ("drop 5 1", IllegalMove, "no 5 in your hand"),
        ("drop q 7", IllegalMove, "1 to 4"),
        *(
            (text, UnreadableMove, "Try something like")
            for text in ("", "banana", "drop", "9h 9h", "@everyone", "²²²")
        ),
    ],
)
def test_spite_refusals_say_which_kind_and_why(text, error, reason):
    with pytest.raises(error, match=reason):
        spite_typed.read(text, SPITE, 0)


def test_a_number_after_side_may_be_the_side_card():
    view = spite(side="5♣ 3♥", cards="9♥", centers=[2]).observe(0)
    assert spite_typed.read("side 3", view, 0) == Play(SIDE, 0, 0)


@pytest.mark.parametrize(
    ("texts", "move"),
    [
        (["9h", "9", "9 left", "9 on 8", "9♥ on 8♣", "9 1", "nine l"], spit_moves.Play(0, 0)),
        (["as", "a", "ace", "A♠ right", "ace on king", "a 2"], spit_moves.Play(1, 1)),
        (["gap 5c", "5c gap", "move 5 clubs", "move 5c to gap", "5c to gap 5"], spit_moves.Fill(2, 4)),
        (["spit", "Spit!"], spit_moves.Spit()),
        (["9 on the left one", "nine -> left", "9 on an 8", "9 on a 8"], spit_moves.Play(0, 0)),
        (["5c into gap five", "5c in gap 5th"], spit_moves.Fill(2, 4)),
        (["slap left", "slap 1", "slap first", "slap the left one"], spit_moves.Slap(0)),
    ],
)
def test_spit_moves_as_people_type_them(texts, move):
    assert {text: spit_typed.read(text, SPIT, 0) for text in texts} == dict.fromkeys(texts, move)


@pytest.mark.parametrize(
    ("view", "text", "error", "reason"),
    [
        (SPIT, "5", AmbiguousMove, "5♣ and 5♦"),
        (spit(mine="9♥", centers="8♣ | 10♣").observe(0), "9", AmbiguousMove, "fits both"),
        (SPIT, "5c", IllegalMove, "5♣ isn't one higher or lower than 8♣ or K♣"),
        (SPIT, "2h", IllegalMove, "no 2♥ face up"),
        (spit(mine="9♥", centers="", phase=Phase.READY).observe(0), "9", IllegalMove, "`spit`"),
        (SPIT, "spit on it", UnreadableMove, "Try"),
    ],
)
def test_spit_refusals_say_which_kind_and_why(view, text, error, reason):
    with pytest.raises(error, match=reason):
        spit_typed.read(text, view, 0)
