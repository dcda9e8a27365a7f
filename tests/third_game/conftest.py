from tests.chat.conftest import club

__all__ = ["club"]
