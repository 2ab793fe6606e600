"""Brings every pixel format to the 8-bit RGB that a person would see."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, TiffImagePlugin

# Deep files do not say how many of their bits are used: scanners put 10 or 12 into 16, and floats end at 1.
WHITE_LEVELS = (1, 2**8 - 1, 2**10 - 1, 2**12 - 1, 2**14 - 1, 2**16 - 1)
PALE = 200
# Working a band at a time keeps a 100-megapixel sheet from being held more than twice.
BAND_PIXELS = 2_000_000


def to_rgb(image: Image.Image) -> Image.Image:
    """The result carries no metadata: a stale orientation or colour profile would change it when it is saved."""
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    if image.has_transparency_data:
        return _on_ground(image)
    # A WebP file's own image cannot be read once its `info` has gone, so it is copied.
    rgb = image if image.mode == "RGB" and image.format != "WEBP" else image.convert("RGB")
    rgb.info.clear()
    return rgb


def _bands(image: Image.Image) -> Iterator[tuple[int, Image.Image]]:
    rows = max(1, BAND_PIXELS // image.width)
    for top in range(0, image.height, rows):
        yield top, image.crop((0, top, image.width, min(top + rows, image.height)))


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which leaves little but white."""
    peak = max(float(_values(band).max()) for _, band in _bands(image))
    white = next((level for level in WHITE_LEVELS if peak <= level), peak)
    # Pillow turns "zero is white" round only for TIFFs of up to 8 bits.
    is_tiff = isinstance(image, TiffImagePlugin.TiffImageFile)
    is_negative = is_tiff and image.getexif().get(ExifTags.Base.PhotometricInterpretation) == 0
    result = Image.new("L", image.size)
    for top, band in _bands(image):
        values = _values(band)
        grey = (values * (255 / white)).round().clip(0, 255).astype(np.uint8)
        if "transparency" in image.info:
            grey[values == image.info["transparency"]] = 255
        result.paste(Image.fromarray(255 - grey if is_negative else grey), (0, top))
    return result


def _values(band: Image.Image) -> NDArray[np.float32]:
    return np.nan_to_num(np.asarray(band, dtype=np.float32))


def _on_ground(image: Image.Image) -> Image.Image:
    """On white, unless the drawing is all pale lines meant for a dark page."""
    layers = (band.convert("RGBA") for _, band in _bands(image))
    shades = np.sum([layer.convert("L").histogram(mask=layer.getchannel("A")) for layer in layers], axis=0)
    is_pale = 0 < shades.sum() < image.width * image.height / 2 and not shades[:PALE].any()
    ground = Image.new("RGB", image.size, "black" if is_pale else "white")
    for top, band in _bands(image):
        layer = band.convert("RGBA")
        ground.paste(layer, (0, top), layer)
    return ground
