from tests.command_line import command, discord

__all__ = ["command", "discord"]
