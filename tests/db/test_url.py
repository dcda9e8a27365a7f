import pytest

from bot.db.url import parse


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sqlite:///games.db", "sqlite:///games.db"),
        (" sqlite+aiosqlite:////var/games.db\n", "sqlite:////var/games.db"),
        ("postgres://u:p%40ss@db:5433/games", "postgresql+asyncpg://u:p%40ss@db:5433/games"),
        ("postgresql+asyncpg://db/games?ssl=true", "postgresql+asyncpg://db/games?sslmode=require"),
        (
            "postgresql://u:p@db/games?sslmode=require&channel_binding=require&connect_timeout=10",
            "postgresql+asyncpg://u:p@db/games?sslmode=require",
        ),
    ],
)
def test_urls_as_hosts_hand_them_out(text, expected):
    assert parse(text).render_as_string(hide_password=False) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must look like"),
        ("games.db", "must look like"),
        ("mysql://u:hunter2@db/games", "mysql://"),
        ("sqlite://games.db", "three slashes"),
        ("sqlite://", "name a file"),
        ("sqlite:///:memory:", "name a file"),
        ("sqlite:///games.db?mode=ro", "no options"),
        ("postgres://", "must look like"),
        ("postgres://u:hunter2/games", "must look like"),
        ("postgres://u:hunter2@db:99999/games", "port"),
        ("postgres://u:a@hunter2@db/games", "%40"),
        ("postgres://u:a@b?hunter2=@db/games", "%40"),
        ("postgres://u:hunter2@db/games?sslmod=require", "'sslmod'"),
        ("postgres://u:hunter2@db/games?sslmode=yes", "verify-full"),
    ],
)
def test_a_bad_url_gets_its_cause_and_no_password(text, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        parse(text)
    assert "hunter2" not in str(raised.value)
