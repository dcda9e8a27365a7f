"""For newcomers: the greeting, `/help`, `/rules` and the lessons."""

from functools import partial

from bot.core.app import App
from bot.core.feature import Feature
from bot.features.learn import commands
from bot.features.learn.greeting import greet
from bot.features.learn.lessons import LESSON, Lessons


def _set_up(app: App) -> None:
    app.on_erased.append(app.add_part(Lessons(app)).end)
    app.on_server_joined.append(partial(greet, app))
    app.lobby.additions.buttons.append(commands.lesson_button)


FEATURE = Feature(
    commands=[commands.rules, commands.learn, commands.help_],
    buttons={
        commands.COMMANDS: commands.show_commands,
        commands.RULES: commands.show_rules,
        commands.HOUSE_RULES: commands.show_house_rules,
        commands.GROUP_RULES: commands.show_group_rules,
        commands.LEARN: commands.start_lesson,
        LESSON: commands.tap_lesson,
    },
    set_up=_set_up,
)
