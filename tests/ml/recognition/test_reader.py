"""Text, read from pictures and from PDFs."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from ml.recognition.pages.plan_pages import plan_pages
from ml.recognition.text.reader import TextReader, reading_direction

WORDS = ["Living Room", "Kitchen", "4.67m x 3.29m"]
PDF = b"""%%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 400 200] /Rotate %d /Contents 4 0 R
  /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica
  /Encoding /WinAnsiEncoding>> >> >> >> endobj
4 0 obj <</Length 0>> stream
BT /F 12 Tf 40 150 Td (Living Room) Tj 200 0 Td (15'5 x 10'10) Tj 0 1 -1 0 360 20 Tm (Hall) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
%%%%EOF"""


@pytest.fixture(scope="module")
def reader():
    return TextReader(threads=1)


@pytest.mark.parametrize("quarters", range(4))
def test_text_is_read_whichever_way_up_it_is(reader, quarters):
    picture = Image.new("RGB", (320, 320), "white")
    for row, words in enumerate(WORDS):
        ImageDraw.Draw(picture).text((40, 60 + 70 * row), words, "black", ImageFont.load_default(20))
    page = np.rot90(picture, quarters).copy()
    lines = reader.read(page, reader.find(page))
    assert {line.text.replace(" ", "").replace("×", "x") for line in lines} == {
        words.replace(" ", "") for words in WORDS
    }
    assert reading_direction(lines) == pytest.approx((-1j) ** quarters)


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_pdf_states_its_lines_where_they_are_drawn(degrees):
    ((image, lines, _),) = plan_pages(PDF % degrees)
    headings = {line.text: line.along / abs(line.along) / 1j ** (degrees // 90) for line in lines}
    assert headings == pytest.approx({"Living Room": 1, "15'5 x 10'10": 1, "Hall": -1j}, abs=0.01)
    rows, columns = np.nonzero(np.asarray(image.convert("L")) < 128)
    is_covered = np.zeros(len(rows), bool)
    for line in lines:
        offsets = (columns + 1j * rows - line.centre) / line.along
        is_covered |= (np.abs(offsets.real) < 0.52) & (np.abs(offsets.imag) * abs(line.along) < 0.55 * line.height)
    assert is_covered.all()


def test_the_reader_leaves_no_telemetry_behind(tmp_path):
    """ONNX Runtime otherwise keeps a device id and a queue of reports in the home folder."""
    script = "from ml.recognition.text.reader import TextReader; TextReader(1)"
    environment = {"HOME": str(tmp_path), "PYTHONPATH": str(Path.cwd())}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    assert not list(tmp_path.rglob("*"))
