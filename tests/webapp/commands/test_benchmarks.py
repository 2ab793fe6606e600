"""That the two largest benchmarks run, and that their checks can fail. No figure is judged here."""

import io
import re
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from webapp.commands.benchmarks.features import FEATURES
from webapp.commands.benchmarks.features.api import Api
from webapp.commands.benchmarks.features.commands import Commands
from webapp.commands.benchmarks.features.pages import Pages
from webapp.commands.benchmarks.load.editors import Editor
from webapp.commands.benchmarks.load.listeners import Listener


def test_a_small_load_on_a_real_server_loses_nothing():
    call_command("benchmark", "load", "--users=2", "--count=2", stdout=(out := io.StringIO()))
    rows = dict(re.findall(r"^\| (\w[^|]*?) +\| +([\d,]+) ", out.getvalue(), re.MULTILINE))
    assert rows["Files recognised"] == "2" and int(rows["Saves acknowledged"]) >= 3
    assert rows["Acknowledged edits that were lost"] == rows["Sockets closed or out of date"] == "0"


def test_a_feature_is_timed_at_both_sizes_through_each_interface():
    call_command("benchmark", "features", "--only=export csv", "--repeats=1", stdout=(out := io.StringIO()))
    assert len(re.findall(r"\| +[1-9][\d,]* / [1-9][\d,]* (?=\|)", out.getvalue())) == 3


def test_the_load_notices_a_lost_edit_and_a_socket_that_is_behind():
    client = SimpleNamespace(url="", session="")
    editor, listener = Editor(client, "project", 0), Listener(client)
    stored = {"plan": {"floors": [{"labels": [{"id": "kept"}]}]}, "revision": {"number": 3}}
    editor.client, editor.acknowledged = SimpleNamespace(get=lambda _: stored), {"kept", "lost"}
    assert editor.lost_edits() == {"lost"}
    listener.projects = {"a": {"id": "a", "revision": 2}}
    assert [listener.is_up_to_date([{"id": "a", "revision": number}]) for number in (2, 3)] == [True, False]


def test_the_api_and_the_browser_time_every_feature_and_no_interface_has_one_that_is_not_listed():
    listed = {feature.method for feature in FEATURES}
    api, pages, commands = ({name for name in vars(way) if name[0] != "_"} for way in (Api, Pages, Commands))
    assert api == pages and api | commands == listed and commands - api == {"back_up", "restore"}


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["features", "--only=flying"], "No feature"),
        (["upload", "nowhere"], "not a file"),
        (["load", "--users=0"], "1 or more"),
    ],
)
def test_wrong_arguments_are_named_before_anything_starts(arguments, words):
    with pytest.raises(CommandError, match=words):
        call_command("benchmark", *arguments)
