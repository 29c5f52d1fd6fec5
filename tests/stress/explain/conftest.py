import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from stress.built_in.reference.fire import PROBLEM as FIRE

from stress.assignment import Assignment
from stress.explain.terminal import show_report
from stress.inputs.case import Answer, Author
from stress.judge.judgement import Judgement
from stress.limits import Limits
from stress.search.results import Finding, Report, SolutionResult
from stress.verdict import Verdict

MAZE = b"4 4\n####\n#JF#\n#..#\n#..#\n"
#: Neither browser may call home.
CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FIREFOX = {
    "app.update.disabledForTesting": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "toolkit.telemetry.enabled": False,
}


class Make:
    """Reports with a plausible value for whatever a test does not name."""

    def finding(self, verdict="WA", *, input=MAZE, expected=b"3\n", actual=b"4\n", **judged):
        answer = None if expected is None else Answer(expected, Author.REFERENCE)
        return Finding(
            input,
            Judgement(Verdict(verdict), answer, actual, **judged),
            path=Path("regressions/fire/3f2a9c1e.in"),
            replay_command="stress replay fire a.cpp --cases regressions/fire/3f2a9c1e.in",
        )

    def result(self, finding=None, **fields):
        return replace(SolutionResult(Path("a.cpp"), Limits(1), finding), **fields)

    def assignment(self, problem=FIRE):
        return Assignment(problem, Limits(1), (problem.name,))

    def report(self, *results, problem=FIRE, **fields):
        report = Report("fuzz", self.assignment(problem), 7, 20412, 12.3, results)
        return replace(report, **fields)

    def failure(self, verdict="WA", *, problem=FIRE, **fields):
        return self.report(self.result(self.finding(verdict, **fields)), problem=problem)


@pytest.fixture
def make():
    return Make()


@pytest.fixture(autouse=True)
def no_say_from_the_environment(monkeypatch):
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE", "TTY_INTERACTIVE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "60")


@pytest.fixture
def shown(capsys):
    def show(report, verbose=True):
        show_report(report, verbose)
        return capsys.readouterr().out

    return show


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(name, marks=[pytest.mark.slow, pytest.mark.needs(name)])
        for name in ("chromium", "firefox-esr")
    ],
)
def browser(request):
    api, path = pytest.importorskip("playwright.sync_api"), shutil.which(request.param)
    with api.sync_playwright() as playwright:
        if request.param == "chromium":
            started = playwright.chromium.launch(executable_path=path, args=CHROMIUM)
        else:
            options = {"channel": "moz-firefox", "firefox_user_prefs": FIREFOX}
            started = playwright.firefox.launch(executable_path=path, **options)
        yield started
        started.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Every page must also load nothing but itself, and raise no error."""
    page, file = browser.new_page(), tmp_path / "report.html"
    requests, errors = set(), []
    page.set_default_timeout(20_000)
    page.on("request", lambda request: requests.add(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    def visit(html, width=1280):
        file.write_text(html, encoding="utf-8")
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(file.as_uri())
        return page

    yield visit
    page.close()
    assert ([url for url in requests if not url.startswith(("file:", "blob:"))], errors) == ([], [])
