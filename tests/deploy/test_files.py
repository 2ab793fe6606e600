"""What can be checked of the containers without building or running one."""

import re
import subprocess
from pathlib import PurePath

import dockerfile
import pytest
from django.core.management import get_commands, load_command_class

from tests.deploy.compose import resolved
from tests.server import ROOT
from webapp.jobs.models import Job
from webapp.scratch.services import find_program

SHARED = ("compose.yaml", "compose.shared.yaml")
STEPS = dockerfile.parse_file(str(ROOT / "deploy/Dockerfile"))


def published(services):
    return {
        (name, port.get("host_ip"), port["target"]) for name in services for port in services[name].get("ports", ())
    }


def test_each_secret_is_new_private_and_has_no_default(deploy):
    secrets = dict(re.findall(r"(\w+(?:PASSWORD|KEY|TOKEN))=(.*)", (deploy / ".env").read_text()))
    assert len({value for value in secrets.values() if len(value) == 64}) == 5
    assert (deploy / ".env").stat().st_mode & 0o777 == 0o600
    again = subprocess.run([deploy / "configure", "a.example", "internal", "https://a.example"], capture_output=True)
    assert again.returncode == 1 and secrets["POSTGRES_PASSWORD"] in (deploy / ".env").read_text()
    for name in secrets.keys() - {"FLOORSMITH_METRICS_TOKEN"}:
        with pytest.raises(ValueError, match=name):
            resolved(deploy, "compose.yaml", **{name: ""})


def test_only_the_proxy_is_public_and_only_it_is_believed(deploy):
    services = resolved(deploy, "compose.yaml")
    public = {("proxy", None, 80), ("proxy", None, 443)}
    assert published(services) == public
    assert (
        services["web"]["environment"]["FORWARDED_ALLOW_IPS"] == services["proxy"]["networks"]["edge"]["ipv4_address"]
    )
    with pytest.raises(ValueError, match="PRIVATE_ADDRESS"):
        resolved(deploy, *SHARED)
    private = published(resolved(deploy, *SHARED, PRIVATE_ADDRESS="10.0.0.1")) - public
    assert private == {("postgres", "10.0.0.1", 5432), ("redis", "10.0.0.1", 6379), ("storage", "10.0.0.1", 8333)}


def test_every_container_runs_a_command_that_exists_from_a_stage_that_exists(deploy):
    services = resolved(deploy, "compose.yaml")
    gpu = resolved(deploy, "compose.gpu.yaml", PRIVATE_ADDRESS="10.0.0.1")["recognition"]
    stages, queues = {step.value[-1] for step in STEPS if step.cmd == "FROM"}, []
    for service in (gpu, *(service for service in services.values() if "build" in service)):
        name, *arguments = service["command"]
        options = load_command_class(get_commands()[name], name).create_parser("", name).parse_args(arguments)
        assert service["build"]["target"] in stages and "volumes" not in service
        if name == "worker":
            queues.append(options.queues)
            assert service["healthcheck"]["test"][2] in get_commands()
            assert "FLOORSMITH_SECRET_KEY" not in service["environment"]
    assert queues[0] == "recognition" and sorted(queues[1:]) == sorted(Job.Kind.values)


def test_the_image_is_built_from_files_that_it_is_given_and_is_not_root():
    given = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    sources = [source for step in STEPS if step.cmd == "COPY" and not step.flags for source in step.value[:-1]]
    assert {PurePath(source).parts[0] for source in sources} == set(given)
    assert all((ROOT / source).exists() for source in sources)
    users = {}
    for step in STEPS:
        if step.cmd == "FROM":
            users[stage := step.value[-1]] = users.get(step.value[0], "root")
        elif step.cmd == "USER":
            users[stage] = step.value[0]
    assert users["cpu"] == users["cuda"] == "10001:10001"


def test_the_shell_is_sound():
    shellcheck = find_program("shellcheck")
    subprocess.run(
        [shellcheck, ROOT / "deploy/configure", ROOT / "run", ROOT / "scripts/setup", ROOT / "scripts/check"],
        check=True,
    )
    lines = "\n".join(step.value[0] for step in STEPS if step.cmd == "RUN")
    subprocess.run([shellcheck, "--shell=sh", "-"], input=lines, text=True, check=True)
