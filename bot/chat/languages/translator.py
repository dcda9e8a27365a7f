"""Descriptions and choices of slash commands, in each Discord locale. Names stay as they are."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.chat import languages
from engine.text import Text

_TRANSLATED = {
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
}


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = languages.chosen(None, locale.value)
        if language == languages.ENGLISH or context.location not in _TRANSLATED:
            return None
        # `app_commands.describe` keeps only a text's English. With arguments, wrap it in `locale_str`.
        words, catalog = string.message, languages.catalog(language)
        return words.told_in(catalog) if isinstance(words, Text) else catalog.gettext(words)
