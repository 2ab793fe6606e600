import io

from PIL import Image, ImageChops

from ml.recognition.pages import InputError, pictures

MAX_BYTES = 5 * 2**20
MAX_PIXELS = 16_000_000
STORED_SIZE = (720, 240)


def logo_png(data: bytes) -> bytes:
    """A fresh, small PNG of the picture without its white margins. Nothing else of the file is kept."""
    if len(data) > MAX_BYTES:
        raise InputError(f"This logo is too large: the limit is {MAX_BYTES // 2**20} MB.")
    try:
        pictures.inspect(data)
    except InputError as error:
        raise InputError("This logo cannot be read. Use a PNG, JPEG or WebP picture.") from error
    width, height = Image.open(io.BytesIO(data)).size
    if width * height > MAX_PIXELS:
        raise InputError(f"This logo is too large: the limit is {MAX_PIXELS // 10**6} megapixels.")
    picture = pictures.read_page(data, 0)
    logo = picture.crop(ImageChops.invert(picture).getbbox())
    logo.thumbnail(STORED_SIZE, Image.Resampling.LANCZOS)
    buffer = io.BytesIO()
    logo.save(buffer, "PNG", transparency=(255, 255, 255))  # some PDF viewers tint a picture's white
    return buffer.getvalue()
