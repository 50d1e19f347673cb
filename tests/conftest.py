import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

EXAMPLES = Path(__file__).parents[1] / "examples"

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the test processes already fill the cores
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def _missing(what):
    """A contributor may lack what a test needs. CI must not pass without it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def missing():
    """`missing("a Greek font")` skips the test, or fails it in CI."""
    return _missing


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora, treebanks and official evaluator outputs."""
    folder = os.environ.get("WHOWROTE_DATA")
    if not folder or not Path(folder).is_dir():
        _missing("WHOWROTE_DATA to name the data folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def whowrote():
    """`whowrote("run", "-i", path)` runs the command. `env` adds variables; other keywords go to subprocess.run."""

    def run(*arguments, env=None, **options):
        return subprocess.run(
            [sys.executable, "-m", "whowrote", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            **{"timeout": 300} | options,
        )

    return run


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    """Headless Chromium as a Selenium driver. `get_log("browser")` holds the page's console errors."""
    chromium, chromedriver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and chromedriver):
        _missing("chromium and chromedriver on PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in (
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--window-size=1200,900",
        f"--user-data-dir={tmp_path_factory.mktemp('chromium')}",
    ):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium refuses to start as root otherwise.
    with webdriver.Chrome(options, webdriver.ChromeService(chromedriver)) as driver:
        yield driver


@pytest.fixture(scope="session")
def letters():
    return EXAMPLES / "letters"


@pytest.fixture(scope="session")
def example():
    """`example("GR001")` gives that problem's unknown and known file."""
    return lambda name: [EXAMPLES / "verification" / name / file for file in ("unknown.txt", "known01.txt")]


@pytest.fixture(scope="session")
def save():
    """`save(text, path)` writes a text as the program behind the path's suffix would."""
    from benchmarks import saving

    return lambda text, path: saving.save(text, path, _missing)
