"""Files to upload, made from the bundled sample."""

import io
import json
import math

from PIL import Image

from ml.plan.document import Plan
from ml.plan.geojson import to_geojson
from webapp.projects.sample import SAMPLE_PLAN


def picture(times: int = 1) -> bytes:
    """A JPEG with so many times the sample's pixels."""
    sample, file = _sample(), io.BytesIO()
    size = round(sample.width * math.sqrt(times)), round(sample.height * math.sqrt(times))
    sample.resize(size, Image.Resampling.BICUBIC).save(file, "JPEG", quality=90)
    return file.getvalue()


def document(pages: int) -> bytes:
    """A PDF of scans."""
    sample, file = _sample(), io.BytesIO()
    sample.save(file, "PDF", save_all=True, append_images=[sample] * (pages - 1), resolution=150, quality=90)
    return file.getvalue()


def geojson(plan: Plan) -> bytes:
    return json.dumps(to_geojson(plan)).encode()


def _sample() -> Image.Image:
    with Image.open(SAMPLE_PLAN) as image:
        return image.convert("RGB")
