import json
import subprocess
import sys

from tests.fuzzing.targets import TARGETS
from tests.server import ROOT

SEEDS = {"printed_lengths": 2000, "geojson": 60, "masks": 80, "archives": 150, "plan_documents": 40}


def test_damaged_input_is_read_or_refused_within_the_caps():
    orders = [f"{name}={SEEDS[name]}" for name in TARGETS]
    run = subprocess.run([sys.executable, "-m", "tests.fuzzing", *orders], cwd=ROOT, capture_output=True, text=True)
    assert " failed:" not in run.stderr, run.stderr[run.stderr.index(" failed:") - 30 :][:3000]
    assert run.returncode == 0, run.stderr[-3000:]
    for name, tally in json.loads(run.stdout).items():
        assert tally["read"] > SEEDS[name] / 10, f"{name} hardly gets past the first checks"
