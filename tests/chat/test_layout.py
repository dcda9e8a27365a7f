"""The form in which a frame that pings is sent."""

import pytest

from bot.chat.buttons import Button
from bot.chat.frame import Frame
from bot.chat.layout import new_message


def test_a_role_ping_has_text_for_phones_and_notifies_that_role_alone():
    sent = new_message([Frame("<@&7> <@&8> @everyone", [[Button("join", "Join")]], role_pings=(7,))])
    assert sent["content"] == "<@&7> <@&8> @everyone"
    assert [row["components"][0]["label"] for row in sent["view"].to_components()] == ["Join"]
    assert sent["allowed_mentions"].to_dict() == {"roles": [7], "parse": []}


@pytest.mark.parametrize(("text", "rows"), [("x" * 2001, 1), ("x", 6)])
def test_a_ping_too_big_for_a_classic_message_is_still_sent_whole(text, rows):
    sent = new_message([Frame(text, [[Button(str(row), "Go")] for row in range(rows)], pings=(1,))])
    assert "content" not in sent
    assert len(sent["view"].to_components()) == 1 + rows
