from tests.command_line import command, discord
from tests.databases import database_url, postgres_url

__all__ = ["command", "database_url", "discord", "postgres_url"]
