import numpy as np
import pytest
from PIL import Image

from ml.plan.transform import apply
from workers.regions import cut_region


@pytest.mark.parametrize("angle", [0, 90, 180, -12.5, 301])
def test_a_mark_in_the_region_maps_back_to_its_place_on_the_page(angle):
    picture = Image.new("RGB", (400, 300), "white")
    picture.paste("black", (225, 115, 235, 125))
    part, to_page = cut_region(picture, 2, angle, (0.2, 0.25, 0.9, 0.8))
    ys, xs = np.nonzero(np.asarray(part.convert("L")) < 128)
    assert apply(to_page, (xs.mean() + 0.5, ys.mean() + 0.5)) == pytest.approx((460, 240), abs=2)
