import json

import pytest


@pytest.fixture(scope="session")
def answer(whowrote):
    """The JSON of a command that must succeed."""

    def run(*arguments):
        done = whowrote(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def refused(whowrote):
    """The one-line message of a command that must fail."""

    def run(*arguments):
        done = whowrote(*arguments)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
        return done.stderr

    return run


@pytest.fixture(scope="session")
def mails(letters):
    return letters.parent / "mails"
