"""Waiting for something in the simulator to change."""

import asyncio


class Watchers:
    __slots__ = ("_callbacks",)

    def __init__(self):
        self._callbacks = []

    def add(self, callback):
        self._callbacks.append(callback)
        return lambda: self._callbacks.remove(callback)

    def tell(self, subject):
        for callback in tuple(self._callbacks):
            try:
                callback(subject)
            except Exception as error:  # noqa: BLE001  A test's mistake must not become the bot's 500.
                context = {"message": "A subscriber failed", "exception": error}
                asyncio.get_running_loop().call_exception_handler(context)

    async def until(self, find, within, describe):
        """The first true result of `find()`, asked now and at every change, so that none slips by."""
        if found := find():
            return found
        future = asyncio.get_running_loop().create_future()

        def check(_):
            if not future.done():
                try:
                    if found := find():
                        future.set_result(found)
                except Exception as error:  # noqa: BLE001  Raised in the waiter instead.
                    future.set_exception(error)

        remove = self.add(check)
        try:
            async with asyncio.timeout(within):
                return await future
        except TimeoutError:
            raise TimeoutError(f"Still, after {within} s: {describe()}") from None
        finally:
            remove()


async def poll(find, within, describe):
    """The first true result of `find()`, for what announces no changes."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + within
    while not (found := find()):
        if loop.time() > deadline:
            raise TimeoutError(f"Still, after {within} s: {describe()}")
        await asyncio.sleep(0.01)
    return found
