import runpy
import sys
import zlib

import pytest

from render import png
from render.spit.table import scene
from tests.render.images import opened


@pytest.mark.parametrize("library", ["isal", "zlib"])
def test_either_compressor_writes_a_valid_png_of_the_same_pixels(library, spit_game, monkeypatch):
    if library == "isal":
        expected = pytest.importorskip("isal.isal_zlib")
    else:
        expected = zlib
        monkeypatch.setitem(sys.modules, "isal.isal_zlib", None)
    module = runpy.run_path(png.__file__)
    assert module["compress"] is expected.compress

    image = scene(spit_game[30].observe()).image()
    data = module["encode_drawn_on"](png.rows_of(image), image.size, lambda _: None)
    opened(data).verify()
    assert opened(data).convert("RGB") == image.convert("RGB")
