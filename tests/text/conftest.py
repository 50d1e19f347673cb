import json
import sys

import pytest

from pan_evaluator.cli import launch
from whowrote.cli import app


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command line in this process, and gives its exit status, output and messages."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["whowrote", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            launch(app, "whowrote")
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def finding(command):
    """The JSON of a command that must succeed. Its messages are left in `finding.messages`."""

    def run(*arguments):
        status, output, run.messages = command(*arguments, "--json")
        assert status == 0, run.messages
        return json.loads(output)

    return run


@pytest.fixture
def refusal(command):
    """The one-line message of a command that must fail."""

    def run(*arguments):
        status, output, messages = command(*arguments)
        assert (status, output, messages.count("\n")) == (2, "", 1), messages
        return messages

    return run
