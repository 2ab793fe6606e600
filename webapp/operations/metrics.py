"""The whole installation's metrics. They come from the database, so any web process gives the same answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from ml.recognition.stages import STAGES
from webapp.jobs.models import Job
from webapp.jobs.selectors import live_workers
from webapp.operations.models import Tally
from webapp.operations.selectors import queues
from webapp.operations.tallies import BOUNDS, OUTCOMES

# A name, the field of a queue that it gives, and its help.
GAUGES = (
    ("floorsmith_jobs_queued", "queued", "Jobs that wait for a worker."),
    ("floorsmith_jobs_running", "running", "Jobs that a worker has."),
    ("floorsmith_oldest_wait_seconds", "oldest_wait_seconds", "The age of the oldest job that waits."),
    ("floorsmith_workers", "workers", "Worker processes that are alive."),
)

# By measure, queue and label. Every series is given from the start, or Prometheus would miss its first increase.
Totals = defaultdict[tuple[str, str, str], list[Tally]]


class Installation(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from _gauges()
        totals: Totals = defaultdict(list)
        for tally in Tally.objects.all():
            totals[tally.measure, tally.queue, tally.label].append(tally)
        yield _outcomes(totals)
        yield from _times(totals)


def exposition() -> bytes:
    return generate_latest(Installation())


def _gauges() -> Iterator[Metric]:
    now = queues()
    for name, field, about in GAUGES:
        gauge = GaugeMetricFamily(name, about, labels=["queue"])
        for queue in now:
            gauge.add_metric([queue.kind], getattr(queue, field))
        yield gauge
    labels = ("host", "device", "model_version")
    gauge = GaugeMetricFamily("floorsmith_worker_models", "Worker processes, by what they run where.", labels=labels)
    for values, count in Counter(live_workers().values_list(*labels)).items():
        gauge.add_metric(values, count)
    yield gauge


def _outcomes(totals: Totals) -> Metric:
    counter = CounterMetricFamily("floorsmith_jobs_ended", "Jobs and attempts that ended.", labels=["queue", "outcome"])
    for kind in Job.Kind.values:
        for outcome in OUTCOMES:
            counter.add_metric([kind, outcome], sum(tally.count for tally in totals["outcome", kind, outcome]))
    return counter


def _times(totals: Totals) -> Iterator[Metric]:
    for measure, about in (("wait", "From a job's arrival to its first start."), ("run", "How long a done job ran.")):
        series = {kind: totals[measure, kind, ""] for kind in Job.Kind.values}
        yield _histogram(f"floorsmith_job_{measure}_seconds", about, "queue", series)
    series = {stage: totals["stage", Job.Kind.RECOGNITION, stage] for stage in STAGES}
    yield _histogram("floorsmith_stage_seconds", "A recognition's time in each stage.", "stage", series)


def _histogram(name: str, about: str, label: str, series: dict[str, list[Tally]]) -> Metric:
    histogram = HistogramMetricFamily(name, about, labels=[label])
    for value, tallies in series.items():
        buckets = [
            (str(float(bound)).replace("inf", "+Inf"), sum(tally.count for tally in tallies if tally.bucket <= index))
            for index, bound in enumerate(BOUNDS)
        ]
        histogram.add_metric([value], buckets, sum(tally.seconds for tally in tallies))
    return histogram
