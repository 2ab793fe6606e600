from webapp.jobs.messages import RECOGNISE_TASK
from workers.app import app
from workers.process import this_process
from workers.recognition import run_job


@app.task(name=RECOGNISE_TASK)
def recognise(job_id: int) -> None:
    process = this_process()
    run_job(job_id, process.worker, process.recogniser.recognise_page)
