"""Discord's error answers."""

import math
import time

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
    50008: (400, "Cannot send messages in a non-text channel"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class Refusal(Exception):
    """An answer other than success. A code that isn't in ERRORS has status 400 unless told.

    Code 50035 can name the `field` at fault, as a dotted path, with a `reason`.
    """

    def __init__(self, code=0, *, status=None, message=None, field=None, reason="The value is not valid."):
        self.code = code
        self.status = status or ERRORS.get(code, (400,))[0]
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


class Exhausted(RateLimited):
    """A route's bucket is empty until `ends`, and the headers say so."""

    def __init__(self, ends):
        wait = max(ends - time.monotonic(), 0)
        super().__init__(wait)
        self.headers |= {
            "X-RateLimit-Limit": "5",
            "X-RateLimit-Remaining": "0",
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait + 0.0005:.3f}",
        }


class Blocked(Refusal):
    """Cloudflare's own 429: a page of HTML, for a request that never reached Discord."""

    def __init__(self, wait):
        super().__init__(status=429)
        self.body = "<!DOCTYPE html><html><h1>Error 1015</h1><h2>You are being rate limited</h2></html>"
        self.headers = {"Retry-After": str(math.ceil(wait)), "Server": "cloudflare"}


def require(condition, reason):
    if not condition:
        raise Malformed(reason)
