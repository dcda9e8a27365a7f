"""The part of `/settings` where a person chooses their language."""

from bot.chat import languages
from bot.chat.buttons import WORD, Button, ButtonKind, Style, in_rows
from bot.chat.frame import Frame
from bot.core.request import Request
from engine.text import msg

LANGUAGES = ButtonKind[()]("languages")
LANGUAGE = ButtonKind[str]("language", WORD)

AUTOMATIC = "auto"
_ROW_LENGTH = 3


def _choices() -> dict[str, str]:
    # Translators: the setting that follows the language of the person's Discord app.
    return {AUTOMATIC: msg("Same as Discord"), **languages.names()}


def button(setting: str | None) -> Button:
    """Opens the list of languages. The globe finds it for someone who can't read the rest."""
    choices = _choices()
    name = choices.get(setting or AUTOMATIC, choices[AUTOMATIC])
    return Button(LANGUAGES.id(), msg("🌐 Language: {language}", language=name))


async def show_languages(request: Request) -> None:
    await request.reply.acknowledge()
    setting = (await request.app.people.preferences(request.visitor.user_id)).language or AUTOMATIC
    buttons = [
        Button(LANGUAGE.id(code), name, Style.GREEN if code == setting else Style.GREY)
        for code, name in _choices().items()
    ]
    text = msg(
        "## 🌐 Language\nFor messages that only you see, and for games that you start where the server "
        "hasn't chosen a language."
    )
    await request.reply.replace(Frame(text, in_rows(buttons, _ROW_LENGTH)))
