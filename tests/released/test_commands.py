"""Messages and habits outlive releases, so every command, option and button that was released stays."""

import inspect

import pytest
from discord import app_commands

from bot.app import FEATURES
from bot.core.feature import all_commands
from bot.games import GAMES

RELEASED_COMMANDS = {
    "spit": "level move_limit opponent open_seat",
    "spite challenge": "opponent side_pile pace",
    "spite computer": "level side_pile",
    "join": "code",
    "play": "move",
    "ranking": "game scope",
    "stats": "player",
    "rules": "game",
    "learn": "game",
    **dict.fromkeys(["table", "leave", "help", "settings", "forget-me"], ""),
}
RELEASED_CHOICES = {
    ("spit", "level"): {"easy", "medium", "hard", "rival"},
    ("spite challenge", "side_pile"): {10, 15, 20},
    ("spite challenge", "pace"): {"live", "daily"},
    ("spite computer", "level"): {"average", "clever", "ruthless"},
    ("spite computer", "side_pile"): {10, 15, 20},
    ("ranking", "scope"): {"server", "everyone"},
    **{(name, "game"): {"spit", "spite"} for name in ("ranking", "rules", "learn")},
}
RELEASED_BUTTONS = """
    tap:ID:button hand:ID table:ID play:ID:move accept:ID decline:ID withdraw:ID start:game leave:ID
    start:game:ID quit:ID:loss dismiss rematch:ID review:ID replay:ID ranking:game:server:0:button
    rules:game privacy learn:game lesson:game:button set:pings:on forget
    join:ID resign:ID quit:ID:resign ranking:game:champions:0:button games gamespage:over:1 next commands
    house:game set:challenge_pings:off languages language:de today today:20000 share:20000 standings:20000
    tournament:ID:forfeit ready:ID:1:1 club-page:log:0 club-set:threads:on club-pick:language
    club-end:ID:1:yes club-bar:1 club-unbar:1 club-void:ID
"""


def parameters_of(name):
    commands = {
        command.qualified_name: command
        for top in all_commands(GAMES, FEATURES)
        for command in (top.commands if isinstance(top, app_commands.Group) else [top])
    }
    return commands[name].parameters


@pytest.mark.parametrize(("name", "option"), RELEASED_CHOICES)
def test_a_released_option_offers_its_values(name, option):
    [parameter] = (each for each in parameters_of(name) if each.name == option)
    assert RELEASED_CHOICES[name, option] <= {choice.value for choice in parameter.choices}


@pytest.mark.parametrize(("name", "options"), RELEASED_COMMANDS.items())
def test_a_released_command_takes_its_options(name, options):
    parameters = parameters_of(name)
    required = {each.name for each in parameters if each.required}
    assert required <= set(options.split()) <= {each.name for each in parameters}


@pytest.mark.parametrize("button", RELEASED_BUTTONS.split())
def test_a_released_button_has_a_handler_for_its_arguments(button):
    [(handler, arguments)] = (
        (handler, arguments)
        for feature in FEATURES
        for kind, handler in feature.buttons.items()
        if (arguments := kind.parse(button)) is not None
    )
    assert inspect.signature(handler).bind("request", *arguments).args == ("request", *arguments)
