"""`python -m tests.fuzzing geojson=5000 masks=100:200` runs those seeds of each target, and prints what came of them.

It is a process of its own so that the kernel can hold it to its caps, also inside compiled code.
"""

import faulthandler
import json
import os
import random
import resource
import signal
import sys
import traceback
from collections import Counter

import django

MEMORY_BYTES = 1500 * 2**20
SECONDS_PER_INPUT = 10  # of the processor, so that a busy machine fails nothing


def main(orders):
    from tests.fuzzing.targets import REFUSALS, TARGETS

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    faulthandler.register(signal.SIGPROF, chain=True)  # shows where it hung, then lets the signal end the process
    outcomes = {}
    for name, seeds in (order.split("=") for order in orders):
        outcomes[name] = tally = Counter(read=0, refused=0, failed=0)
        for seed in range(*map(int, seeds.split(":"))):
            print(f"\r{name} {seed}", end="", file=sys.stderr)
            signal.setitimer(signal.ITIMER_PROF, SECONDS_PER_INPUT)
            try:
                TARGETS[name](random.Random(seed))
                tally["read"] += 1
            except REFUSALS:
                tally["refused"] += 1
            except Exception:
                tally["failed"] += 1
                print(f" failed:\n{traceback.format_exc()}", file=sys.stderr)
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(json.dumps(outcomes))
    sys.exit(any(tally["failed"] for tally in outcomes.values()))


if __name__ == "__main__":
    # Each thread's buffers would count towards the cap.
    os.environ.update(DJANGO_SETTINGS_MODULE="webapp.settings", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    django.setup()
    main(sys.argv[1:])
