import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from ml.recognition.text import models
from ml.recognition.text.quantising import has_integer_products


@pytest.mark.skipif(not has_integer_products(), reason="this processor runs the text networks in float32")
def test_integers_read_and_find_what_floats_do(monkeypatch):
    picture = Image.new("RGB", (320, 96), "white")
    ImageDraw.Draw(picture).text((8, 28), "Bedroom 3.45 x 2.80", "black", ImageFont.load_default(31))
    pixels = np.asarray(picture)
    integers = models.LineFinder(1)(pixels), models.LineReader()(pixels[24:72])
    monkeypatch.setattr(models, "has_integer_products", lambda: False)
    floats = models.LineFinder(1)(pixels), models.LineReader()(pixels[24:72])
    assert [line.centre for line in integers[0]] == pytest.approx([line.centre for line in floats[0]], abs=1.5)
    assert integers[1][0].replace(" ", "") == floats[1][0].replace(" ", "") == "Bedroom3.45x2.80"
    assert 0 < abs(integers[1][1] - floats[1][1]) < 0.05
