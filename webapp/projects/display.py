"""The copies of a page that go to browsers. They are drawn afresh, so no byte of an upload is ever served."""

import io

from PIL import Image

# Phones and tablets refuse to draw much more than 4096 x 4096 pixels on a canvas.
DISPLAY_SIDE = 4096
THUMBNAIL_SIDE = 640


def jpeg_copy(image: Image.Image, long_side: int) -> bytes:
    scale = min(1, long_side / max(image.size))
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    # An upload waits for its thumbnail, for which a filter that is three times as quick will do.
    sharpness = Image.Resampling.LANCZOS if long_side > THUMBNAIL_SIDE else Image.Resampling.HAMMING
    copy = image.resize(size, sharpness, reducing_gap=2)
    copy.info.clear()
    buffer = io.BytesIO()
    copy.save(buffer, "JPEG", quality=92, subsampling=0)
    return buffer.getvalue()
