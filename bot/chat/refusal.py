"""The exception that turns a request down."""


class Refusal(Exception):
    """A request that can't be granted. The message is a sentence for whoever made it."""
