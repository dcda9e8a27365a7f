from tests.chat.conftest import club, games

__all__ = ["club", "games"]
