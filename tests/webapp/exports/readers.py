"""Other people's programs, reading our exports."""

import io
import shutil
import subprocess
from xml.etree import ElementTree

import ezdxf.recover
import numpy as np
import pytest

from ml.plan.document import Plan, Room
from tests.plans import box_floor


def named(text):
    return Plan(floors=[box_floor(rooms=[Room(id="r1", anchor=(200, 150), name=text)], name=text)])


def poppler(program, pdf, *arguments):
    if not shutil.which(program):
        pytest.skip("needs poppler-utils")
    done = subprocess.run([program, *arguments], input=pdf, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def pdf_text(pdf):
    return poppler("pdftotext", pdf, "-", "-").decode()


def svg_texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def audited(dxf):
    drawing, auditor = ezdxf.recover.read(io.BytesIO(dxf))
    assert not auditor.errors and not auditor.fixes
    return drawing


def table(csv):
    """By NumPy's parser, which is not Python's."""
    head, *rows = np.loadtxt(io.StringIO(csv.decode("utf-8-sig")), str, None, ",", quotechar='"').tolist()
    return [dict(zip(head, row, strict=True)) for row in rows]
