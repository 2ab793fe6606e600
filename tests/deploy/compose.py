import json
import subprocess

from webapp.scratch.services import find_program


def resolved(deploy, *files, **variables):
    """The services as Compose reads them, which needs no Docker engine."""
    command = [find_program("docker-compose"), *(f"--file={file}" for file in files), "config", "--format=json"]
    run = subprocess.run(command, cwd=deploy, env=variables, capture_output=True, text=True)
    if run.returncode or run.stderr:
        raise ValueError(run.stderr)
    return json.loads(run.stdout)["services"]
