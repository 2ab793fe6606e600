"""Brings every pixel format to the 8-bit RGB that a person would see."""

import numpy as np
from PIL import ExifTags, Image, TiffImagePlugin

# Deep files do not say how many of their bits are used: scanners put 10 or 12 into 16, and floats end at 1.
WHITE_LEVELS = (1, 2**8 - 1, 2**10 - 1, 2**12 - 1, 2**14 - 1, 2**16 - 1)
PALE = 200


def to_rgb(image: Image.Image) -> Image.Image:
    """The result carries no metadata: a stale orientation or colour profile would change it when it is saved."""
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    rgb = _on_ground(image.convert("RGBA")) if image.has_transparency_data else image.convert("RGB")
    rgb.info.clear()
    return rgb


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which leaves little but white."""
    values = np.nan_to_num(np.asarray(image, dtype=np.float32))
    peak = float(values.max())
    white = next((level for level in WHITE_LEVELS if peak <= level), peak)
    grey = (values * (255 / white)).round().clip(0, 255).astype(np.uint8)
    if "transparency" in image.info:
        grey[values == image.info["transparency"]] = 255
    # Pillow turns "zero is white" round only for TIFFs of up to 8 bits.
    is_tiff = isinstance(image, TiffImagePlugin.TiffImageFile)
    is_negative = is_tiff and image.getexif().get(ExifTags.Base.PhotometricInterpretation) == 0
    return Image.fromarray(255 - grey if is_negative else grey)


def _on_ground(image: Image.Image) -> Image.Image:
    """On white, unless the drawing is all pale lines meant for a dark page."""
    alpha = image.getchannel("A")
    shades = image.convert("L").histogram(mask=alpha)
    is_pale = 0 < sum(shades) < image.width * image.height / 2 and not any(shades[:PALE])
    ground = Image.new("RGB", image.size, "black" if is_pale else "white")
    ground.paste(image, mask=alpha)
    return ground
