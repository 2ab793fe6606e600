from bisect import bisect_left

from django.db import connection

from webapp.operations.models import Tally

OUTCOMES = ("done", "failed", "cancelled", "interrupted")
# In seconds. Stored tallies refer to these by position.
BOUNDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800, float("inf"))

# The ORM's upsert can only replace a value, not add to it.
ADD = """
    INSERT INTO operations_tally (measure, queue, label, bucket, seconds, count) VALUES {rows}
    ON CONFLICT (measure, queue, label, bucket) DO UPDATE
    SET seconds = operations_tally.seconds + excluded.seconds, count = operations_tally.count + 1
"""


def add(queue: str, times: dict[tuple[Tally.Measure, str], float]) -> None:
    """Counts one more of each measure and label. Sorted, so that two workers lock their rows in the same order."""
    rows = [
        (measure, queue, label, bisect_left(BOUNDS, time), time) for (measure, label), time in sorted(times.items())
    ]
    with connection.cursor() as cursor:
        statement = ADD.format(rows=", ".join(["(%s, %s, %s, %s, %s, 1)"] * len(rows)))
        cursor.execute(statement, [value for row in rows for value in row])
