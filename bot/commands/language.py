"""The part of `/settings` where a person chooses their language."""

from bot import languages
from bot.flows.call import Call
from bot.messages.frame import Frame
from bot.play import button_ids as ids
from bot.play.board import Button, Style
from engine.text import msg

AUTOMATIC = "auto"
_ROW_LENGTH = 3


def _choices() -> dict[str, str]:
    # Translators: the setting that follows the language of the person's Discord app.
    return {AUTOMATIC: msg("Same as Discord"), **languages.names()}


def button(setting: str | None) -> Button:
    """Opens the list of languages. The globe finds it for someone who can't read the rest."""
    choices = _choices()
    name = choices.get(setting or AUTOMATIC, choices[AUTOMATIC])
    return Button(ids.LANGUAGES.id(), msg("🌐 Language: {language}", language=name))


async def show_languages(call: Call) -> None:
    await call.reply.acknowledge()
    setting = (await call.host.store.people.preferences(call.visitor.user_id)).language or AUTOMATIC
    buttons = [
        Button(ids.LANGUAGE.id(code), name, Style.GREEN if code == setting else Style.GREY)
        for code, name in _choices().items()
    ]
    text = msg(
        "## 🌐 Language\nFor messages that only you see, and for games that you start where the server "
        "hasn't chosen a language."
    )
    rows = [buttons[start : start + _ROW_LENGTH] for start in range(0, len(buttons), _ROW_LENGTH)]
    await call.reply.replace(Frame(text, rows))
