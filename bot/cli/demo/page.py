"""Makes SimCord's page playable. By itself it only shows a snapshot of the messages.

Each file in `additions/` is served at the end of SimCord's file of the same name, where it can wrap
that module's functions. SimCord has no public hook for any of this, hence the exact version pin.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aiohttp import web
from simcord.components import walk_components
from simcord.preview import Preview
from simcord.preview._pages import _Page

PLACEHOLDER = b"""
.gallery-image:not([src]) { aspect-ratio: 4 / 3; width: 467px; background: #12383a; }
"""
"""The empty table that stands in for a message's first picture while it loads."""

_ADDITIONS = {f"/{file.name}": file.read_bytes() for file in Path(__file__).with_name("additions").iterdir()}
_ADDITIONS["/preview.css"] += PLACEHOLDER


class LivePage:
    """Patches a preview that has not started yet, so that every tab follows the bot and can always act."""

    def __init__(self, preview: Preview) -> None:
        self.preview = preview
        self._lock = asyncio.Lock()
        self._requests_shown = 0
        server = preview._server
        self._simcord_file = server._static
        self._simcord_state = preview._page_payload
        self._simcord_act = preview._action
        server._static = self._file  # type: ignore[method-assign]
        preview._page_payload = self._state  # type: ignore[method-assign]
        preview._action = self._act  # type: ignore[method-assign]

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[None]:
        """Lets one caller at a time use SimCord, and then shows every tab what the bot has sent."""
        async with self._lock:
            yield
            requests = len(self.preview.env.http_requests)
            if requests != self._requests_shown:
                await self.preview.refresh()
                self._requests_shown = requests

    async def _file(self, request: web.Request) -> Any:
        response = await self._simcord_file(request)
        response.body += _ADDITIONS.get(request.path, b"")
        return response

    def _state(self, page: _Page) -> dict[str, Any]:
        """What a tab shows, with the simulated time for its countdowns."""
        return self._simcord_state(page) | {"now": self.preview.env.now().isoformat()}

    async def _act(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Deliver an action, as Discord would, even if the tab was showing an older frame."""
        async with self.exclusive():
            page = self.preview._get_page(context_id)
            body = {**body, "published_revision": page.revision}
            if body.get("kind") == "click":
                body["control_key"] = _place_of_button(page, body["target_id"], body["control_key"])
            return await self._simcord_act(context_id, body)


def _place_of_button(page: _Page, message_id: str, key: str) -> str | None:
    """SimCord's key for the button whose custom id ends `key`, or None if it has been edited away."""
    components = page.snapshot["messages"].get(message_id, {}).get("components", [])
    places = {each.get("custom_id"): each.get("control_key") for each in walk_components(components)}
    return places.get(key.partition(":component:")[2])
