"""Discord's error answers."""

ERRORS = {
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached."),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class Refusal(Exception):
    """An answer other than success. A code that isn't in ERRORS needs its status.

    Code 50035 can name the `field` at fault, as a dotted path, with a `reason`.
    """

    def __init__(self, code=0, *, status=None, message=None, field=None, reason="The value is not valid."):
        self.code = code
        self.status = status or ERRORS[code][0]
        self.body = {"code": code, "message": message or ERRORS.get(code, (0, f"Error {self.status}"))[1]}
        if field:
            errors = {"_errors": [{"code": "INVALID", "message": reason}]}
            for key in reversed(field.split(".")):
                errors = {key: errors}
            self.body["errors"] = errors
        self.headers = {}
        super().__init__(self.body["message"])


class Malformed(Refusal):
    """A request that is the bot's own mistake, whatever the circumstances."""

    def __init__(self, reason):
        super().__init__(50035, message=f"Invalid Form Body: {reason}")


class RateLimited(Refusal):
    def __init__(self, retry_after, *, scope="user", code=0):
        super().__init__(code, status=429, message=None if code else "You are being rate limited.")
        self.body |= {"retry_after": round(retry_after + 0.0005, 3), "global": scope == "global"}
        self.headers = {"Retry-After": str(int(retry_after) + 1), "X-RateLimit-Scope": scope}
        if scope == "global":
            self.headers["X-RateLimit-Global"] = "true"


def require(condition, reason):
    if not condition:
        raise Malformed(reason)
