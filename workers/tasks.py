from webapp.jobs.messages import TASK
from webapp.jobs.services import claim_next_job
from workers.app import app
from workers.process import this_worker
from workers.runners import run_job


@app.task(name=TASK)
def take_job(kind: str) -> None:
    if job := claim_next_job(kind, this_worker()):
        run_job(job)
