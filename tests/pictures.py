"""One picture, saved in every way that we accept."""

import io

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps

pillow_heif.register_heif_opener()


def saved(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def _turned(image, kind, **options):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), kind, exif=exif.tobytes(), **options)


def _ink_on_nothing(image, mode):
    ink = Image.new("L", image.size)
    return Image.merge("LA", (ink, ImageOps.invert(image.convert("L")))).convert(mode)


def _palette_with_clear_ground(image):
    picture = image.convert("L").convert("P")
    picture.putpalette([level for shade in range(255) for level in (shade,) * 3] + [0, 0, 0])
    return saved(picture, "PNG", transparency=255)


def _deep(image, white, dtype=np.uint16):
    return Image.fromarray((np.asarray(image.convert("L")) * (white / 255)).astype(dtype))


# Each takes a grey picture in RGB mode.
VARIANTS = {
    "png": lambda image: saved(image, "PNG"),
    "jpeg": lambda image: saved(image, "JPEG", quality=97),
    "webp": lambda image: saved(image, "WEBP", lossless=True),
    "tiff": lambda image: saved(image, "TIFF", compression="tiff_lzw"),
    "gif": lambda image: saved(image.convert("L"), "GIF"),
    "bmp": lambda image: saved(image, "BMP"),
    "heic": lambda image: saved(image, "HEIF", quality=90, enc_params={"preset": "ultrafast"}),
    "turned jpeg": lambda image: _turned(image, "JPEG", quality=97),
    "turned png": lambda image: _turned(image, "PNG"),
    "turned tiff": lambda image: _turned(image, "TIFF"),
    "turned heic": lambda image: _turned(image, "HEIF", quality=90, enc_params={"preset": "ultrafast"}),
    "rgba": lambda image: saved(_ink_on_nothing(image, "RGBA"), "PNG"),
    "grey with alpha": lambda image: saved(_ink_on_nothing(image, "LA"), "PNG"),
    "clear palette": _palette_with_clear_ground,
    "grey": lambda image: saved(image.convert("L"), "PNG"),
    "16-bit png": lambda image: saved(_deep(image, 65535), "PNG"),
    "12-bit tiff": lambda image: saved(_deep(image, 4095), "TIFF"),
    "big-endian tiff": lambda image: saved(_deep(image, 65535, ">u2"), "TIFF"),
    "zero-is-white tiff": lambda image: saved(_deep(ImageOps.invert(image), 65535), "TIFF", tiffinfo={262: 0}),
    "float tiff": lambda image: saved(_deep(image, 1, np.float32), "TIFF"),
    "cmyk jpeg": lambda image: saved(image.convert("CMYK"), "JPEG", quality=97),
    "cmyk tiff": lambda image: saved(image.convert("CMYK"), "TIFF"),
}
