"""The copies of a page that go to browsers. They are drawn afresh, so no byte of an upload is ever served."""

import io

from PIL import Image

# Phones and tablets refuse to draw much more than 4096 x 4096 pixels on a canvas.
DISPLAY_SIDE = 4096
THUMBNAIL_SIDE = 640


def jpeg_copy(image: Image.Image, long_side: int) -> bytes:
    scale = min(1, long_side / max(image.size))
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    # An upload waits for this, and Lanczos would take three times as long to shrink it hardly better.
    copy = image.resize(size, Image.Resampling.HAMMING, reducing_gap=1.5)
    copy.info.clear()
    buffer = io.BytesIO()
    copy.save(buffer, "JPEG", quality=92, subsampling=0)
    return buffer.getvalue()
