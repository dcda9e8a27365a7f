"""The engine's words for players can all be translated."""

import ast
import copy
import pickle
import re
from gettext import NullTranslations
from pathlib import Path
from string import Formatter

import pytest

import engine
from engine.game import IllegalMove
from engine.spite_malice.hint import hint
from engine.spite_malice.moves import Play, Source
from engine.spite_malice.review import review
from engine.text import joined, msg, msg_plural, translated
from tests.engine.spite_oracle import careless_game
from tests.engine.test_spite_computer import table


class Shouting(NullTranslations):
    def gettext(self, message):
        return re.sub(r"\{\w+\}|[a-z]", lambda found: found[0] if found[0][1:] else found[0].upper(), message)

    def ngettext(self, singular, plural, count):
        """Zero is singular, as in French."""
        return self.gettext(singular if count < 2 else plural)


def cards(count):
    return msg_plural("{name} has {count} card.", "{name} has {count} cards.", count, name="{Ann}")


def test_a_text_is_its_english_and_keeps_its_parts():
    text = msg("{name} wins.", name="Ann")
    assert (text, text.template, text.arguments) == ("Ann wins.", "{name} wins.", {"name": "Ann"})


def test_the_catalog_chooses_the_plural_and_names_stay_as_they_are():
    assert [cards(0), cards(1)] == ["{Ann} has 0 cards.", "{Ann} has 1 card."]
    assert translated(cards(0), Shouting()) == "{Ann} HAS 0 CARD."
    assert translated(cards(2), Shouting()) == "{Ann} HAS 2 CARDS."


def test_nested_texts_are_translated_even_after_copying():
    text = joined(" ", [msg("Play the {card}.", card=msg("Joker")), "plain", cards(2)])
    for same in (text, copy.deepcopy(text), pickle.loads(pickle.dumps(text))):
        assert same == "Play the Joker. plain {Ann} has 2 cards."
        assert translated(same, Shouting()) == "PLAY THE JOKER. plain {Ann} HAS 2 CARDS."


def test_a_refusal_keeps_its_template():
    with pytest.raises(IllegalMove, match="9♣ doesn't fit") as refusal:
        table((0, 0, 0), side="9♥ 7♦", hand="9♣").play(0, Play(Source.HAND, 0, 0))
    assert translated(refusal.value.text, Shouting()) == "9♣ DOESN'T FIT: THAT CENTER NEEDS A."


def test_no_english_is_left_in_the_hints_and_reviews_of_a_game():
    match = careless_game(6)
    texts = [hint(here.observe(here.to_move)).reason for here in match.positions() if not here.outcome]
    moments = [*review(match, 0), *review(match, 1)]
    assert moments
    for text in [*texts, *(words for moment in moments for words in (moment.played, moment.better))]:
        assert translated(text, Shouting()) == text.upper()


def calls():
    for path in Path(engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                yield node.func.id, node


def test_every_refusal_is_marked_and_every_template_is_a_literal_with_its_arguments():
    marked = [call for name, call in calls() if name == "msg"]
    refusals = [call for name, call in calls() if name in ("IllegalMove", "UnreadableMove")]
    assert marked
    assert {ast.unparse(call.args[0]).partition("(")[0] for call in refusals} == {"msg"}
    for call in marked:
        names = {name for _, name, _, _ in Formatter().parse(ast.literal_eval(call.args[0])) if name}
        assert names == {keyword.arg for keyword in call.keywords}
