import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from ml.recognition.pages import MAX_BYTES, FileInfo, InputError, inspect_file, read_pages
from tests.pictures import VARIANTS, saved

PICTURE = Image.new("RGB", (160, 96), "white")
ImageDraw.Draw(PICTURE).rectangle((8, 8, 71, 39), fill="black")
ImageDraw.Draw(PICTURE).rectangle((96, 48, 143, 87), fill="grey")
FILES = {name: save(PICTURE) for name, save in VARIANTS.items()} | {"pdf": saved(PICTURE, "PDF")}
FORMATS = {"png": "PNG", "jpeg": "JPEG", "webp": "WebP", "tiff": "TIFF", "gif": "GIF", "bmp": "BMP", "heic": "HEIC"}
FORMATS["pdf"] = "PDF"


def difference(page, picture):
    return np.abs(np.asarray(page, float) - np.asarray(picture, float)).mean()


def book(kind, pages):
    first, *rest = (Image.new("RGB", (60, 40), (5 * page,) * 3) for page in range(pages))
    return saved(first, kind, save_all=True, append_images=rest)


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + FILES["png"][24:29]
    return FILES["png"][:12] + header + struct.pack(">I", zlib.crc32(header)) + FILES["png"][33:]


def pdf_of(page, trailer=""):
    """pdfium rebuilds the missing table of offsets."""
    return f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R{page}>> endobj
trailer <</Root 1 0 R{trailer}>>
%%EOF""".encode()


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_gives_the_same_picture(variant):
    (page,) = read_pages(FILES[variant])
    assert (page.mode, page.size, page.info) == ("RGB", PICTURE.size, {})
    assert difference(page, PICTURE) < 1


@pytest.mark.parametrize(("variant", "name"), FORMATS.items())
def test_formats_are_told_by_content(variant, name):
    media_type = "application/pdf" if name == "PDF" else f"image/{variant}"
    assert inspect_file(FILES[variant]) == FileInfo(name, media_type, 1)


def test_a_picture_that_mentions_a_pdf_is_still_a_picture():
    assert inspect_file(saved(PICTURE, "JPEG", comment=b"converted from %PDF-1.4")).format == "JPEG"


def test_white_lines_on_nothing_stay_visible():
    lines = Image.new("RGBA", (50, 50), (255, 255, 255, 0))
    ImageDraw.Draw(lines).rectangle((5, 5, 45, 45), outline="white")
    assert next(read_pages(saved(lines, "PNG"))).convert("L").getextrema() == (0, 255)


@pytest.mark.parametrize(("kind", "pages"), [("PDF", 30), ("TIFF", 30), ("GIF", 1), ("WEBP", 1), ("MPO", 1)])
def test_every_page_is_read_in_order_but_no_animation_frames(kind, pages):
    shades = [page.getpixel((20, 20))[0] for page in read_pages(book(kind, 30))]
    assert shades == pytest.approx([5 * page for page in range(pages)], abs=2)


def test_a_pdf_page_is_upright_and_on_white():
    (page,) = read_pages(FILES["pdf"])
    assert difference(page.resize(PICTURE.size, Image.Resampling.BOX), PICTURE) < 5


@pytest.mark.parametrize(
    ("page", "size"),
    [
        ("/MediaBox[0 0 595 842]", (1653, 2339)),
        ("/MediaBox[0 0 595 842]/Rotate 90", (2339, 1653)),
        ("/MediaBox[0 0 100 50]", (2000, 1000)),
        ("/MediaBox[0 0 200000 100000]", (4000, 2000)),
    ],
)
def test_pdf_pages_are_rendered_large_enough_and_never_huge(page, size):
    assert next(read_pages(pdf_of(page))).size == size


def test_pdfs_can_be_read_from_many_threads():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda data: next(read_pages(data)).size, [FILES["pdf"]] * 8)) == {(2000, 1200)}


ENCRYPTION = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b"BMW owners' club minutes, page one", "not a kind of file"),
        (lambda: saved(PICTURE, "PPM"), "not a kind of file"),
        (lambda: FILES["png"].ljust(MAX_BYTES + 1), "50 MB"),
        (lambda: png_claiming(10_001, 10_000), "100 megapixels"),
        (lambda: png_claiming(60_000, 60_000), "100 megapixels"),
        (lambda: FILES["png"][:33] + (bytes(4) + b"noOp" + zlib.crc32(b"noOp").to_bytes(4)) * 10**5, "besides"),
        (lambda: b"\xff\xd8" + b"\xff" * 10**5, "besides its pixels"),
        (lambda: book("PDF", 31), "30 pages"),
        (lambda: pdf_of("").replace(b"trailer", b"4 0 obj 0 endobj\n" * 200_000 + b"trailer"), "too much"),
        (lambda: book("TIFF", 31), "30 pages"),
        (lambda: pdf_of("/MediaBox[0 0 595 842]", ENCRYPTION), "encrypted"),
    ],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_refusal_names_the_cause_without_decoding(make, message):
    with pytest.raises(InputError, match=message):
        inspect_file(make())


def test_a_picture_at_the_pixel_limit_is_accepted():
    assert inspect_file(png_claiming(10_000, 10_000)).pages == 1


@pytest.mark.parametrize("share", [0.1, 0.5, 0.85])
@pytest.mark.parametrize(("variant", "name"), FORMATS.items())
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_truncated_file_says_so(variant, name, share):
    with pytest.raises(InputError, match=f"This {name} file is truncated"):
        list(read_pages(FILES[variant][: max(20, int(share * len(FILES[variant])))]))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from(list(VARIANTS)), st.integers(0, 400), st.binary(min_size=1, max_size=4))
@pytest.mark.filterwarnings("ignore")
def test_a_damaged_file_gives_pages_or_a_message(variant, place, junk):
    data = FILES[variant][:place] + junk + FILES[variant][place + len(junk) :]
    try:
        assert {page.mode for page in read_pages(data)} == {"RGB"}
    except InputError as error:
        assert str(error).startswith("This ")
