"""A person's own account: `/settings`, the privacy page and `/forget-me`."""

from bot.core.feature import Feature
from bot.features.account import language, privacy, settings
from bot.features.account.privacy import PRIVACY

__all__ = ["FEATURE", "PRIVACY"]

FEATURE = Feature(
    commands=[settings.settings, privacy.forget_me],
    buttons={
        settings.SET: settings.change,
        language.LANGUAGES: language.show_languages,
        language.LANGUAGE: settings.set_language,
        PRIVACY: privacy.show_privacy,
        privacy.FORGET: privacy.forget,
    },
)
