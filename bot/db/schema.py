"""The tables as they are now. A change here needs a migration, and a new `VERSION`."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    literal_column,
    select,
    true,
)

VERSION = 3

EVERYONE = 0
"""The `guild_id` of a person's own row in `ratings` and `names`."""

metadata = MetaData()


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


def _only(condition: ColumnElement[bool]) -> dict[str, Any]:
    return {"sqlite_where": condition, "postgresql_where": condition}


games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("owner", BigInteger),  # NULL for a game that `forget` ended
    Column("shard", Integer, nullable=False),
    Column("shard_count", Integer, nullable=False),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("bot_present", Boolean, nullable=False),
    Column("message_id", BigInteger),
    Column("ping_id", BigInteger),
    Column("code", Text),
    Column("size", Integer, nullable=False),
    Column("time_limit", Integer, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("hinted", Boolean, nullable=False),
    Column("computer_pace", Double),
    Column("started_at", Double, nullable=False),
    Column("clock_at", Double, nullable=False),
    Column("seats", Text, nullable=False),  # JSON: for each seat, the fields of a `Player`
    Column("clocks", Text, nullable=False),  # JSON: the seconds left on each, and whether each is running
    Column("ended_at", Double),
    Column("ending", Text),
    Column("winner", Integer),
    Column("counts", Boolean),
    Column("leaver", Integer),
    Column("seed", LargeBinary, nullable=False),
    Column("log", Text, nullable=False),
    _flag("held"),
    _flag("stranded"),
    _flag("unshown"),  # from when a result is stored until its table is known to show it
    _flag("voided"),
    Column("origin", Text),
    Column("language", Text, nullable=False, server_default="en"),
    _flag("friendly"),
    Column("parent_id", BigInteger),
    _flag("own_thread"),
    _flag("private"),
    _flag("partners"),
    Column("places", Text),  # JSON: where each seat of a group finished
    Column("changes", Text),  # JSON: each seat's rating before and after
    Column("details", Text),  # JSON: see `GameRecord.details`
    Index("games_by_end", "ended_at"),
)
UNSHOWN = games.c.unshown == true()
UNFINISHED = games.c.ending.is_(None)
ADOPTABLE = UNFINISHED & ~games.c.bot_present
Index("games_unfinished", games.c.shard, **_only(UNFINISHED))
Index("games_unshown", games.c.shard, **_only(UNSHOWN))
Index("games_adoptable", games.c.guild_id, games.c.channel_id, **_only(ADOPTABLE))

# The people in each unfinished game, to find it by. A finished game is found through `results`.
seated = Table(
    "seated",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Index("seated_by_person", "user_id"),
)

results = Table(
    "results",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("game_id", Text, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("ended_at", Double, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("opponent_id", BigInteger),
    Column("level", Text),
    Column("change", Integer),  # NULL unless the game was rated and counted
    Column("opponent_tag", Integer),  # stands in for a forgotten opponent: see `pair_cap.py`
    Column("season_guild", BigInteger),  # the server in whose season the game counts
    Column("season_points", Integer),  # what it gave there, once the opponent has been forgotten
    Index("results_by_end", "ended_at"),
    Index("results_by_time", "user_id", "game", "ended_at", "id", "verdict", "change"),
    Index("results_by_opponent", "user_id", "game", "level", "verdict", "opponent_id"),
)
TAGGED = results.c.opponent_tag.is_not(None)
Index("results_tagged", results.c.ended_at, **_only(TAGGED))
_IN_SEASON = results.c.season_guild.is_not(None)
Index("results_in_season", results.c.season_guild, results.c.game, results.c.ended_at, **_only(_IN_SEASON))

# A person's rating is copied to a row for each server they play in, so that a server's list is one index.
ratings = Table(
    "ratings",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("rating", Integer, nullable=False),
    Column("games", Integer, nullable=False),
)
# A bound parameter would keep the planners from using the partial index.
LISTED = ratings.c.games > literal_column("0")
Index(
    "ratings_ranked",
    ratings.c.guild_id,
    ratings.c.game,
    ratings.c.rating,
    ratings.c.user_id,
    ratings.c.games,
    **_only(LISTED),
)

# Only seasons that haven't been closed have rows here. A month is a number such as 202612.
standings = Table(
    "standings",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("month", Integer, primary_key=True),
    Column("rating", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Index("standings_ranked", "month", "guild_id", "game", "rating", "user_id"),
)

champions = Table(
    "champions",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("month", Integer, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("rating", Integer, nullable=False),
    Column("games", Integer, nullable=False),
)

announcements = Table(
    "announcements",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("period", Integer, primary_key=True),  # a season's month, or a deal's day
    Column("tried_at", Double),
    _flag("done"),
)
UNANNOUNCED = announcements.c.done == false()

people = Table(
    "people",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("named_at", Double, nullable=False),
)

names = Table(
    "names",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),  # EVERYONE for the account's own display name
    Column("name", Text, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("pictures", Boolean, nullable=False),
    Column("four_colour", Boolean, nullable=False),
    Column("pings", Boolean, nullable=False),
    Column("lesson_offered", Boolean, nullable=False),
    Column("language", Text),
    Column("challenge_pings", Boolean, nullable=False, server_default=true()),
)

declines = Table(
    "declines",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("challenger_id", BigInteger, primary_key=True),
    Column("declined_at", Double, nullable=False),
)

deals = Table(
    "deals",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("game", Text, nullable=False),
    Column("seed", LargeBinary, nullable=False),
    Column("expert_turns", Integer, nullable=False),
)

tries = Table(
    "tries",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("game_id", Text, nullable=False),
    Column("won", Boolean),  # NULL, like the rest, unless the try was played to its end
    Column("turns", Integer),
    Column("cards_left", Integer),
    Column("streak", Integer),
    Index("tries_by_person", "user_id", "day"),
)

spent_tries = Table(
    "spent_tries",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("tag", Integer, primary_key=True),  # stands in for a forgotten person: see `tries.py`
)

deal_lists = Table(
    "deal_lists",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
)

# For how long each shard served on each day, so that an outage ends no streak at the daily deal.
uptime = Table(
    "uptime",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("shard", Integer, primary_key=True),
    Column("seconds", Double, nullable=False),
)

shards = Table(
    "shards",
    metadata,
    Column("shard_count", Integer, primary_key=True),
    Column("shard", Integer, primary_key=True),
    Column("owner", BigInteger),
    Column("alive_at", Double),
    Column("trouble", Text),  # what was going wrong at that heartbeat, for `status`
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("channel_id", BigInteger),  # NULL once it has ended, which frees the channel
    Column("version", Integer, nullable=False),
    Column("state", Text, nullable=False),  # a `Tournament` as JSON
    Index("tournaments_by_channel", "channel_id", unique=True),
)

nights = Table(
    "nights",
    metadata,
    Column("id", Text, primary_key=True),
    Column("channel_id", BigInteger),  # NULL once it has ended
    Column("version", Integer, nullable=False),
    Column("state", Text, nullable=False),  # a `Night` as JSON
)

titles = Table(
    "titles",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("tournament_id", Text, primary_key=True),  # or a game night's
    Column("game", Text, nullable=False),
    Column("kind", Text, nullable=False, server_default="tournament"),
    Column("guild_id", BigInteger),  # NULL, like the time, for an old title that no game tells of
    Column("held_at", Double),
    Index("titles_by_server", "guild_id", "game"),
)

commands = Table(
    "commands",
    metadata,
    Column("application_id", BigInteger, primary_key=True, autoincrement=False),
    Column("digest", Text, nullable=False),
)

clubs = Table(
    "clubs",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("game_channels", Text, nullable=False, server_default=""),  # ids, with spaces between
    _flag("threads"),
    Column("seat_role", BigInteger),
    Column("announcements", BigInteger),
    _flag("only_moderators_start_tournaments"),
    Column("language", Text),
    Column("role_pinged_at", Double),
    _flag("greeted"),
    Column("removed_at", Double),
    Column("time_zone", Text),
)

bars = Table(
    "bars",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("digest", LargeBinary, primary_key=True),  # a keyed hash of the server's id and the person's
    Column("user_id", BigInteger),  # NULL once they have been forgotten
    Index("bars_by_person", "user_id", "guild_id"),
)

hash_keys = Table(
    "hash_keys",
    metadata,
    Column("purpose", Text, primary_key=True),
    Column("value", LargeBinary, nullable=False),
)

club_log = Table(
    "club_log",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Column("moderator_id", BigInteger),
    Column("deed", Text, nullable=False),
    Column("member_id", BigInteger),
    Column("subject", Text),
    Index("club_log_by_server", "guild_id", "id"),
)


def unfinished_of(user_id: int) -> ColumnElement[bool]:
    """Selects the challenges and live games that name a person."""
    return games.c.id.in_(select(seated.c.game_id).filter_by(user_id=user_id))
