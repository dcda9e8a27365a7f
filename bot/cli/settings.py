"""The bot's settings: the environment first, then `.env` in the current folder. Empty means unset."""

import os
import re
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, ValidationInfo, field_validator
from yarl import URL

from bot.cli import env_file
from bot.db import url as store_url

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
MAX_SHARDS = 10_000
MAX_CONTACT = 200
_HOST = r"[\w-]+(?:\.[\w-]+)+"
_QUOTES = "\"'“”‘’"  # noqa: RUF001


class SettingsError(Exception):
    """One line that names the setting and the fix, and holds no secret."""


class Settings(BaseModel):
    model_config = ConfigDict(validate_default=True, frozen=True, hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(default="sqlite:///spit-and-spite.db", repr=False)
    discord_api_url: str = Field(default="https://discord.com/api/v10", repr=False)
    discord_gateway_url: str = Field(default="wss://gateway.discord.gg/", repr=False)
    shard_count: int = 1
    shard_ids: tuple[int, ...] = ()
    """The shards that this process runs, in order; all of them unless set."""
    log_level: str = "INFO"
    support_contact: str | None = None
    """Where players report problems: a web address or an email address, with no space or angle bracket."""
    heartbeat_url: SecretStr | None = None

    def require_token(self) -> str:
        """The token, or SettingsError."""
        if self.discord_token is None:
            raise SettingsError(missing_token())
        return self.discord_token.get_secret_value()

    @field_validator("discord_token", mode="before")
    @classmethod
    def _token(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        token = re.sub(r"(?i)^bot\s+", "", value)
        if not re.fullmatch(r"[\w.=+/-]+", token, re.ASCII):
            raise ValueError("it has a space or another character that no token has; paste it again")
        return token

    @field_validator("database_url")
    @classmethod
    def _database(cls, text: str) -> str:
        if re.search(r"[\x00-\x1f]", text):
            raise ValueError(r"it has a control character; in double quotes, write a path with / and not \ ")
        store_url.parse(text)
        return text

    @field_validator("heartbeat_url")
    @classmethod
    def _heartbeat(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret:
            _url(secret.get_secret_value(), "https", "http")
        return secret

    @field_validator("discord_api_url")
    @classmethod
    def _api(cls, text: str) -> str:
        url = _url(text, "https", "http")
        return str(url.with_path("/api/v10") if url.path == "/" else url).rstrip("/")

    @field_validator("discord_gateway_url")
    @classmethod
    def _gateway(cls, text: str) -> str:
        return str(_url(text, "wss", "ws"))

    @field_validator("shard_count", mode="before")
    @classmethod
    def _count(cls, value: object) -> int:
        if not re.fullmatch(r"[0-9]{1,5}", str(value)) or not 1 <= int(str(value)) <= MAX_SHARDS:
            raise ValueError(f"it must be a whole number from 1 to {MAX_SHARDS}")
        return int(str(value))

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _ids(cls, value: str | tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        count = info.data.get("shard_count")
        if count is None:  # SHARD_COUNT is itself wrong, and is reported.
            return ()
        ids = sorted(set(_numbers(value) if isinstance(value, str) else value or range(count)))
        if ids[-1] >= count:
            raise ValueError(f"there is no shard {ids[-1]}, as they count from 0 and SHARD_COUNT is {count}")
        return tuple(ids)

    @field_validator("log_level")
    @classmethod
    def _level(cls, text: str) -> str:
        level = "WARNING" if text.upper() == "WARN" else text.upper()
        if level not in LOG_LEVELS:
            raise ValueError(f"it must be one of {', '.join(LOG_LEVELS)}")
        return level

    @field_validator("support_contact")
    @classmethod
    def _contact(cls, text: str | None) -> str | None:
        if text is None:
            return None
        text = re.sub(r"(?i)^mailto:", "", text.strip("<>"))
        if len(text) > MAX_CONTACT:
            raise ValueError(f"it must have at most {MAX_CONTACT} characters")
        if re.fullmatch(rf"[\w.+'-]+@{_HOST}", text):
            return text
        if page := re.fullmatch(rf"(?i)(https?://)?({_HOST}(?::[0-9]+)?(?:[/?#][^\s<>`]*)?)", text):
            return f"{(page[1] or 'https://').lower()}{page[2]}"
        raise ValueError("it must be one web address or email address, such as https://example.org/help")


def load() -> Settings:
    """Read the settings, or raise SettingsError."""
    names = Settings.model_fields
    environment = {name.lower(): value for name, value in os.environ.items() if name.lower() in names}
    _refuse_comments(environment)
    try:
        return Settings.model_validate(_trimmed(env_file.read(Path(".env"), names)) | _trimmed(environment))
    except env_file.EnvFileError as error:
        raise SettingsError(str(error)) from None
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            name = str(fault["loc"][0]).upper()
            reason = fault["msg"].removeprefix("Value error, ").rstrip(" .")
            faults.append(f"{reason}." if reason.startswith(name) else f"{name} is not valid: {reason}.")
        raise SettingsError(" ".join(faults)) from None


def missing_token() -> str:
    """One line on how to get a token."""
    if Path(".env.txt").is_file():  # Notepad adds the ending, and Windows hides it.
        return "DISCORD_TOKEN is not set: rename .env.txt in this folder to .env."
    return (
        "DISCORD_TOKEN is not set: create an application at https://discord.com/developers/applications, "
        "press Reset Token on its Bot page, and put DISCORD_TOKEN=that-token in a file named .env here."
    )


def _refuse_comments(environment: dict[str, str]) -> None:
    """systemd and `docker --env-file` pass on a `# comment` as part of the value."""
    for name, value in environment.items():
        if re.search(r"(^|\s)#", value):
            advice = "Put the comment on a line of its own."
            # Release 0.1.0 took the comment for part of the file's name, and kept its games there.
            with suppress(ValueError, OSError):
                if (file := store_url.sqlite_file(store_url.parse(value))) and file.is_file():
                    advice += f' Then bring your games along with `spit-and-spite restore "{file}"`.'
            raise SettingsError(f"{name.upper()} ends in a # comment, which counts as part of it. {advice}")


def _trimmed(values: dict[str, str]) -> dict[str, str]:
    """Drops empty values, and the quotes and spaces that dashboards and `docker --env-file` leave on."""
    return {name: value for name, raw in values.items() if (value := _unquote(raw))}


def _unquote(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES else text


def _url(text: str, *schemes: str) -> URL:
    try:
        url = URL(text)
        if url.scheme in schemes and url.host and url.port and not re.search(r"\s", text):
            return url
    except ValueError:
        pass  # The library's message may quote a password.
    raise ValueError(f"it must be a URL such as {schemes[0]}://host or {schemes[1]}://host:8080")


def _numbers(text: str) -> list[int]:
    numbers: list[int] = []
    for part in re.split(r"[\s,]+", re.sub(r"\s*[-–]\s*", "-", text.strip("[], "))):
        match = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise ValueError("it must list shard numbers, such as 0,1 or 0-3")
        numbers += range(int(match[1]), int(match[2] or match[1]) + 1)
    return numbers
