"""What a picture costs once it has been sent."""

import gc
import weakref

from bot.chat.frame import Frame, Picture
from bot.chat.layout import upload


def test_a_sent_picture_is_freed_without_the_garbage_collector():
    (file,) = upload(Frame("", picture=Picture(bytes, "")), b"picture")
    held = weakref.ref(file.fp)
    gc.disable()
    try:
        file.close()
        del file
        assert held() is None
    finally:
        gc.enable()
