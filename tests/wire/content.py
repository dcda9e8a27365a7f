"""What a message shows, and Discord's limits on it."""

import re
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.wire.errors import Malformed, Refusal, require

EPHEMERAL, LOADING, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
ROW, BUTTON, SECTION, TEXT, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 1, 2, 9, 10, 11, 12, 13, 14, 17
IN_CONTAINER = frozenset({ROW, SECTION, TEXT, GALLERY, FILE, SEPARATOR})
OPTION_PICKER, ROLE_PICKER, CHANNEL_PICKER = PICKERS = 3, 6, 8
LINK_STYLE = 5
MAX_UPLOAD = 10 * 1024 * 1024
MENTION = re.compile(r"(?<!\\)<@([!&]?)(\d+)>|@(?:everyone|here)")


class Button(NamedTuple):
    label: str
    custom_id: str | None
    disabled: bool
    style: int
    emoji: str | None
    url: str | None


class Picture(NamedTuple):
    filename: str
    size: int
    data: bytes | None
    alt: str | None = None
    id: int = 0


@dataclass(slots=True)
class Frame:
    """One version of a message. It never changes once shown."""

    route: str
    flags: int
    content: str = ""
    components: list = field(default_factory=list)
    attachments: tuple[Picture, ...] = ()
    text: str = ""
    rows: list[tuple[Button, ...]] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    pickers: dict[str, dict] = field(default_factory=dict)
    at: float = field(default_factory=time.monotonic)


def compose(route, payload, files, before=None):
    """The frame that a new message or an edit makes; raises Malformed where Discord would refuse it."""
    flags = payload.get("flags") or 0
    if before is None:
        before = Frame(route, flags & ~LOADING)
    flags = before.flags & ~LOADING | flags & COMPONENTS_V2
    frame = Frame(
        route,
        flags,
        payload.get("content", before.content) or "",
        payload.get("components", before.components) or [],
        _attachments(payload, files, before),
    )
    require(not payload.get("embeds"), "embeds can't go beside components, and aren't simulated")
    reader = _Reader(frame)
    if flags & COMPONENTS_V2:
        require(not frame.content, "content can't be used with Components V2")
        require(frame.components, "the message is empty")
        reader.read(frame.components, IN_CONTAINER | {CONTAINER})
        require(reader.count <= 40, "more than 40 components")
        require(sum(map(len, reader.texts)) <= 4000, "more than 4,000 characters of text")
        frame.text = "\n".join(reader.texts)
    else:
        require(frame.content or frame.components or frame.attachments, "the message is empty")
        require(len(frame.content) <= 2000, "more than 2,000 characters of content")
        require(len(frame.components) <= 5, "more than 5 rows")
        reader.read(frame.components, {ROW})
        frame.text, frame.pictures = frame.content, list(frame.attachments)
    return frame


def mentions(frame, allowed=None):
    """Whom this frame mentions, as far as `allowed_mentions` lets it: user ids, "role" and "everyone"."""
    parse = ("users", "roles", "everyone") if allowed is None else allowed.get("parse", ())
    found = set()
    for kind, number in MENTION.findall(frame.text):
        group = "everyone" if not number else "roles" if kind == "&" else "users"
        if group in parse or number in map(str, allowed.get(group, ())):
            found.add(int(number) if group == "users" else group.removesuffix("s"))
    return frozenset(found)


def _attachments(payload, files, before):
    listed = payload.get("attachments")
    kept = before.attachments
    if listed is not None:
        alts = {int(entry["id"]): entry.get("description") for entry in listed}
        kept = tuple(picture for picture in kept if picture.id in alts)
        files = [file._replace(alt=alts.get(index)) for index, file in enumerate(files)]
    for file in files:
        require(file.size, "an upload is empty")
        require(len(file.alt or "") <= 1024, "alt text of more than 1,024 characters")
        if file.size > MAX_UPLOAD:
            raise Refusal(40005)
    require(len(kept) + len(files) <= 10, "more than 10 attachments")
    return (*kept, *files)


class _Reader:
    """Walks a component tree once: checks it, numbers it as Discord does, and fills in the frame."""

    def __init__(self, frame):
        self.frame = frame
        self.count = 0
        self.texts = []
        self.custom_ids = set()

    def read(self, components, allowed):
        for component in components:
            kind = self._enter(component, allowed)
            if kind == ROW and any(each["type"] in PICKERS for each in component["components"]):
                require(len(component["components"]) == 1, "a picker needs a row to itself")
                self._picker(component["components"][0])
            elif kind == ROW:
                require(1 <= len(component["components"]) <= 5, "a row must have 1 to 5 buttons")
                self.frame.rows.append(tuple(map(self._button, component["components"])))
            elif kind == TEXT:
                require(component["content"].strip(), "a text display is empty")
                self.texts.append(component["content"])
            elif kind == GALLERY:
                require(1 <= len(component["items"]) <= 10, "a gallery must have 1 to 10 items")
                for item in component["items"]:
                    self._picture(item["media"], item.get("description"))
            elif kind == CONTAINER:
                require(component["components"], "a container is empty")
                self.read(component["components"], IN_CONTAINER)
            elif kind == SECTION:
                self._section(component)
            elif kind == FILE:
                self._picture(component["file"], None)

    def _enter(self, component, allowed):
        if component["type"] not in allowed:
            raise Malformed(f"a component of type {component['type']} can't stand here, or isn't simulated")
        self.count += 1
        component.setdefault("id", self.count)
        return component["type"]

    def _section(self, section):
        require(1 <= len(section["components"]) <= 3, "a section must have 1 to 3 texts")
        self.read(section["components"], {TEXT})
        accessory = section["accessory"]
        if accessory["type"] == BUTTON:
            self.frame.rows.append((self._button(accessory),))
        else:
            self._enter(accessory, {THUMBNAIL})
            self._picture(accessory["media"], accessory.get("description"))

    def _button(self, data):
        self._enter(data, (BUTTON,))
        label, custom_id, emoji = data.get("label") or "", data.get("custom_id"), data.get("emoji")
        require(label.strip() or emoji, "a button has neither label nor emoji")
        require(len(label) <= 80, "a label of more than 80 characters")
        if data["style"] == LINK_STYLE:
            require(data.get("url") and not custom_id, "a link button needs a url and no custom_id")
        else:
            self._custom_id(custom_id)
        disabled = data.get("disabled", False)
        return Button(label, custom_id, disabled, data["style"], emoji and emoji["name"], data.get("url"))

    def _picker(self, data):
        self._enter(data, PICKERS)
        self._custom_id(data["custom_id"])
        require(len(data.get("placeholder", "")) <= 150, "a placeholder of more than 150 characters")
        require(0 <= data["min_values"] <= data["max_values"] <= 25, "a picker takes 0 to 25 values")
        chosen = data.get("default_values", [])
        if data["type"] == OPTION_PICKER:
            options = data["options"]
            require(data["max_values"] <= len(options) <= 25, "a picker has too few or too many options")
            require(
                all(1 <= len(each["label"]) <= 100 for each in options), "a label needs 1 to 100 characters"
            )
            chosen = [each for each in options if each.get("default")]
        require(len(chosen) <= data["max_values"], "more values are chosen than a picker takes")
        self.frame.pickers[data["custom_id"]] = data

    def _custom_id(self, custom_id):
        require(custom_id and len(custom_id) <= 100, "a custom_id must have 1 to 100 characters")
        require(custom_id not in self.custom_ids, "a custom_id is used twice")
        self.custom_ids.add(custom_id)

    def _picture(self, media, alt):
        require(len(alt or "") <= 1024, "alt text of more than 1,024 characters")
        filename = media["url"].rpartition("/")[2]
        for picture in reversed(self.frame.attachments):
            if picture.filename == filename:
                media["url"], media["attachment_id"] = attachment_url(picture), str(picture.id)
                self.frame.pictures.append(picture._replace(alt=alt or picture.alt))
                return
        raise Malformed(f"{filename} is shown but not attached")


def attachment_url(picture):
    return f"https://cdn.invalid/attachments/{picture.id}/{picture.filename}"
