from pathlib import Path

from webapp.settings.environment import env

_weights = env.str("FLOORSMITH_WEIGHTS", "")
RECOGNITION_WEIGHTS = Path(_weights).expanduser().resolve() if _weights else None  # None: the shipped ones
RECOGNITION_WORKERS = env.int("FLOORSMITH_WORKERS", 1)

# The time limit of each kind of job.
JOB_SECONDS = {
    "recognition": env.int("FLOORSMITH_JOB_SECONDS", 300),
    "completion": 60,
    "export": env.int("FLOORSMITH_EXPORT_SECONDS", 12 * 3600),
}
JOB_MAX_ATTEMPTS = 3
WORKER_QUIET_SECONDS = env.int("FLOORSMITH_WORKER_QUIET_SECONDS", 20)
WORKER_HEARTBEAT_SECONDS = min(3, WORKER_QUIET_SECONDS / 6)

CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_QUEUES = {kind: {"exchange": kind, "routing_key": kind} for kind in JOB_SECONDS}
CELERY_TASK_DEFAULT_QUEUE = "recognition"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 120  # a pool process loads its model before it reports in
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
