import re

import pytest

from bot.chat import languages
from bot.games import GAMES
from bot.games.spit import typed as spit_typed
from bot.games.spite_malice import typed as spite_typed
from bot.table.typed_moves import listed_moves
from engine.game import IllegalMove, MoveError, Undo, UnreadableMove
from engine.spit import moves as spit_moves
from engine.spit.view import Phase
from engine.spite_malice.moves import Drop, Play, Source
from engine.text import translated
from tests import choices
from tests.diagrams import spit, spite
from tests.languages import OTHERS

SPIT_GAME, SPITE_GAME = GAMES
SPITE = spite(side="2♣ 10♠", cards="9♥ A♦ Q♠ Q♦ ★", holds="5♣ | 9♣ 4♦ | | ", centers=[8, 9, 3]).observe(0)
SPIT = spit(mine="9♥ | 2♥ A♥ | 6♦ 5♣ | Q♦", centers="8♣ | K♣").observe(0)
SLAP = spit(mine="", centers="7♣ 8♣ | 2♣", phase=Phase.SLAP).observe(0)


def outcome(game, text, *codes, view=None):
    result = choices.outcome(game, text, view or (SPIT if game is SPIT_GAME else SPITE), *codes)
    return type(result) if isinstance(result, MoveError) else result


@pytest.mark.parametrize(
    ("game", "move", "by_language"),
    [
        (
            SPITE_GAME,
            Play(Source.HAND, 0, 0),
            {
                "es": "nueve de corazones; juega el 9 de la mano; 9 en centro 1; 9 a la izquierda; 9corazón",
                "pt_BR": "nove de copas; jogar o 9 da mão; 9 da mao no primeiro centro",
                "de": "Herz 9; Herzneun; spiele die Neun aus der Hand; 9 Herz auf die 8; Herz 9 links",
                "fr": "neuf de cœur; 9 de coeur sur le 8; joue le 9 à gauche; 9 a gauche",
            },
        ),
        (
            SPITE_GAME,
            Play(Source.HOLD, 1, 2),
            {
                "es": "descarte 2; 4 del descarte 2; cuatro de la pila de descarte 2",
                "pt_BR": "descarte 2; quatro do descarte dois",
                "de": "Ablage 2; Karo 4 von Ablage 2",
                "fr": "défausse 2; DEFAUSSE 2; quatre de carreau",
            },
        ),
        (
            SPITE_GAME,
            Play(Source.HAND, 4, 1),
            {
                "es": "comodin como diez",
                "pt_BR": "coringa como 10",
                "de": "Joker als zehn",
                "fr": "★ pour dix",
            },
        ),
        (
            SPITE_GAME,
            Drop(2, 2),
            {
                "es": "descartar la reina de picas en la pila 3; drop dama 3",
                "pt_BR": "descartar dama 3; descarta a dama de espadas no descarte 3",
                "de": "Pikdame ablegen auf Ablage 3; Dame auf Ablage 3; lege die Dame auf 3 ab",
                "fr": "jeter la dame sur la troisième défausse; defausser d 3",
            },
        ),
        (
            SPITE_GAME,
            Play(Source.HAND, 0, 0),
            {
                "es": "quiero jugar el 9; pongo el 9 en el medio",
                "pt_BR": "eu jogo o 9; coloca o 9 no meio; 9 em cima do 8",
                "de": "ich spiele die 9; leg die 9 in die Mitte",
                "fr": "mets le 9 au centre; pose le 9 au milieu stp",
            },
        ),
        (
            SPITE_GAME,
            Undo(),
            {
                "es": "deshacer; deshacer jugada",
                "pt_BR": "desfazer; desfaz",
                "de": "zuruck; zurueck; Zug zurück",
                "fr": "annuler; annule",
            },
        ),
        (
            SPIT_GAME,
            spit_moves.Play(1, 1),
            {
                "es": "as; as 2; as de corazones",
                "pt_BR": "ás; as de copas",
                "de": "Herz Ass",
                "fr": "l'as à droite",
            },
        ),
        (
            SPIT_GAME,
            spit_moves.Fill(2, 4),
            {
                "es": "hueco 5; mueve el cinco al hueco",
                "pt_BR": "espaco 5",
                "de": "Kreuz 5 in die Lücke; fülle die Lücke Kreuz 5",
                "fr": "5 de trèfle dans le trou",
            },
        ),
        (
            SPIT_GAME,
            spit_moves.Slap(1),
            {
                "es": "golpear la pila de la derecha",
                "pt_BR": "bater na direita",
                "de": "klatsche rechts",
                "fr": "taper le tas de droite",
            },
        ),
    ],
)
def test_moves_as_people_type_them(game, move, by_language):
    asked = [(code, text) for code, texts in by_language.items() for text in texts.split("; ")]
    view = SLAP if isinstance(move, spit_moves.Slap) else None
    results = {(code, text): outcome(game, text, code, view=view) for code, text in asked}
    assert results == dict.fromkeys(asked, str(move))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("reina", IllegalMove),
        ("9 del descarte 3", IllegalMove),  # not a drop of the 9 on that pile
        ("9 de descarte 3", IllegalMove),
        ("descartar reina", {"d20", "d21", "d22"}),
        ("carta 1", IllegalMove),
        ("plátano", UnreadableMove),
        ("Herz 9", {"h00"}),
        ("de " * 23, UnreadableMove),
    ],
)
def test_what_is_unclear_in_spanish_plays_nothing(text, error):
    assert outcome(SPITE_GAME, text, "es") == error


@pytest.mark.parametrize(
    ("code", "text"), [("fr", "défausse le 4"), ("pt_BR", "descarte o 4"), ("es", "descarte el 4")]
)
def test_a_verb_that_also_names_the_hold_piles_plays_no_card_from_them(code, text):
    assert outcome(SPITE_GAME, text, code) is IllegalMove


@pytest.mark.parametrize("code", OTHERS)
def test_english_means_what_it_did(code):
    cards = [
        rank + suit
        for rank in ["a", "2", "5", "9", "10", "j", "q", "k"]
        for suit in ("", *"cdhs")
        if rank + suit != "as"
    ]
    forms = ("{}", "{} l", "{} r", "play a {}", "{} on 8", "{} to 2", "drop {} 3", "joker as {}", "gap {}")
    for game in GAMES:
        for text in (form.format(card) for form in forms for card in cards):
            if (english := outcome(game, text)) is not UnreadableMove:
                assert outcome(game, text, code) == english, text


@pytest.mark.parametrize("code", OTHERS)
def test_the_examples_that_a_refusal_gives_can_be_typed(code):
    for game, examples in ((SPIT_GAME, spit_typed.EXAMPLES), (SPITE_GAME, spite_typed.EXAMPLES)):
        typed = re.findall("`(.+?)`", translated(examples, languages.catalog(code)))
        assert typed
        assert [text for text in typed if outcome(game, text, code) is UnreadableMove] == []


@pytest.mark.parametrize("code", OTHERS)
def test_the_words_of_a_choice_are_in_the_language_and_can_be_typed(code):
    """They are shown in a list where ♣ and ♠ don't show, so they have no suit symbols."""
    asked = [(SPITE_GAME, SPITE, text) for text in ("", "undo", "hint")]
    asked += [(SPIT_GAME, SPIT, text) for text in ("", "9 left", "ace right")]
    for game, view, text in asked:
        listed = listed_moves(game, text, view, 0)
        assert listed
        for choice in listed:
            own = translated(choice.words, languages.catalog(code))
            assert own != choice.words
            assert not re.search("[♣♦♥♠]", own)
            assert outcome(game, f"{own} ", code) == outcome(game, choice.typed) == str(choice.move), own
