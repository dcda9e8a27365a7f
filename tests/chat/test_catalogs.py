import io
import re

import discord
import pytest
from babel.messages.pofile import read_po

from bot.app import FEATURES
from bot.chat import languages
from bot.chat.languages import upkeep
from bot.chat.languages.translator import Translator
from bot.chat.registration import command_tree
from bot.core.feature import all_commands
from bot.games import GAMES
from engine.text import joined, msg, translated
from render import font
from tests.languages import OTHERS, PSEUDO_LOCALE, add_pseudo, english_in, template
from tests.wire.commands import check_definitions


def catalog(code):
    return upkeep.read(upkeep.FOLDER / f"{code}.po")


@pytest.mark.parametrize("code", OTHERS)
def test_no_entry_is_missing_or_stale(code):
    assert list(upkeep.gaps(catalog(code), template())) == [], "run make catalogs, then translate"


@pytest.mark.parametrize("code", OTHERS)
def test_translations_keep_their_placeholders_commands_and_markup(code):
    assert list(upkeep.mistakes(catalog(code))) == []


@pytest.mark.parametrize("code", OTHERS)
def test_the_font_has_every_letter_of_the_words_in_pictures(code):
    drawn = [
        each.string for each in catalog(code) if "in a picture" in f"{each.context} {each.auto_comments}"
    ]
    assert drawn
    assert {char for words in drawn for char in "".join(words) if not font.can_draw(char)} == set()


def test_each_language_has_a_name_and_locales_of_its_own():
    assert len(set(languages.names().values())) == len(languages.catalogs())
    assert set(languages.by_locale().values()) == set(languages.catalogs())
    assert set(languages.by_locale()) <= {locale.value for locale in discord.Locale}
    asked = [(None, "es-419"), (None, "pt-BR"), (None, "ja"), ("de", "fr"), ("en", "fr"), ("gone", "fr")]
    assert [languages.chosen(*each) for each in asked] == ["es", "pt_BR", "en", "de", "en", "fr"]


def test_numbers_have_the_languages_own_marks():
    pace, limit = msg("{seconds:.1f} s a card", seconds=1.5), msg("at most {size:,} moves", size=1500)
    for code, marked in {"en": "1.5 1,500", "de": "1,5 1.500", "fr": "1,5 1\u202f500"}.items():
        told = translated(joined(" ", [pace, limit]), languages.catalog(code))
        assert " ".join(re.findall(r"1\D\d+", told)) == marked


def test_the_checks_find_what_is_wrong():
    broken = read_po(
        io.StringIO(r"""
msgid "{name} of old"
msgstr "{nombre}"

msgid "Joker"
msgstr "{"

#, fuzzy
msgid "Ace"
msgstr "As"

msgid "## Use `/table` **now**"
msgstr "## Usa `/mesa` **ya**"

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "una carta"
msgstr[1] "{count} cartas"
""")
    )
    assert list(upkeep.mistakes(broken)) == [
        "wrong placeholders: '{name} of old'",
        "wrong placeholders: 'Joker'",
        "changed commands or markup: '## Use `/table` **now**'",
    ]
    gaps = list(upkeep.gaps(broken, template()))
    assert {"stale: '{name} of old'", "missing: 'Ace'", "missing: 'King'"} <= set(gaps)
    assert "missing: '{count} card'" not in gaps


def test_a_new_language_is_one_file_with_its_own_plural_forms(tmp_path, monkeypatch):
    upkeep.update(tmp_path / "pl.po", template())
    text = (tmp_path / "pl.po").read_text(encoding="utf-8")
    text = text.replace('msgid "English"\nmsgstr ""', 'msgid "English"\nmsgstr "Polski"')
    text = text.replace('en-GB"\nmsgstr ""', 'en-GB"\nmsgstr "pl"')
    forms = 'msgstr[0] "karta"\nmsgstr[1] "karty"\nmsgstr[2] "kart"'
    text = re.sub(r'(msgid_plural "{count} cards"\n)(msgstr.*\n)+', rf"\1{forms}\n", text)
    (tmp_path / "pl.po").write_text(text, encoding="utf-8")
    monkeypatch.setattr(languages, "files", lambda _: tmp_path)
    found = languages.catalogs.__wrapped__()
    monkeypatch.setattr(languages, "catalogs", lambda: found)
    assert languages.names() == {"en": "English", "pl": "Polski"}
    assert languages.by_locale.__wrapped__() == {"en-US": "en", "en-GB": "en", "pl": "pl"}
    counted = [found["pl"].ngettext("{count} card", "{count} cards", count) for count in (1, 2, 5, 22)]
    assert counted == ["karta", "karty", "kart", "karty"]


async def definitions():
    tree = command_tree(discord.Client(intents=discord.Intents(guilds=True)), all_commands(GAMES, FEATURES))
    return [await command.get_translated_payload(tree, Translator()) for command in tree.get_commands()]


def described(nodes):
    """The pseudo-language's form of each description, and of each choice's name."""
    for node in nodes:
        assert not node.get("name_localizations")
        yield node["description_localizations"][PSEUDO_LOCALE]
        yield from (choice["name_localizations"][PSEUDO_LOCALE] for choice in node.get("choices", ()))
        yield from described(node.get("options", ()))


async def test_commands_keep_within_discords_limits_in_every_language():
    check_definitions(await definitions())


async def test_commands_keep_their_names_and_have_no_other_english(monkeypatch):
    add_pseudo(monkeypatch)
    titles = english_in(" ".join(game.title for game in GAMES))
    assert [text for text in described(await definitions()) if english_in(text) - titles] == []
