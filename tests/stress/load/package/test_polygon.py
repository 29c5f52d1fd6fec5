import shutil

import pytest

from stress.errors import StressError
from stress.load.package.opening import load_package
from stress.load.package.ready import prepare
from stress.progress import Progress
from stress.run import load_toolchain

MANIFEST = """\
<problem short-name="total">
  <names><name language="russian" value="Сумма"/><name language="english" value="Total"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>4500</time-limit>
      <memory-limit>536870912</memory-limit>
      <test-count>2</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test method="manual" sample="true"/><test method="generated" cmd="gen 500"/></tests>
    </testset>
  </judging>
  <files><executables>
    <executable><source path="files/gen.py" type="python.3"/></executable>
  </executables></files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/short.py" type="python.3"/></solution>
      <solution tag="accepted"><source path="solutions/single.py" type="python.3"/></solution>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
      <solution tag="accepted"><source path="solutions/old.py" type="python.2"/></solution>
    </solutions>
  </assets>
</problem>
"""
FILES = {
    "files/gen.py": """
        import random, sys
        random.seed(" ".join(sys.argv[1:]))
        n = int(sys.argv[1])
        print(n)
        print(*(random.randint(1, 9) for _ in range(n)))
    """,
    "files/val.py": r"""
        import re, sys
        n, line = re.fullmatch(r"([1-9]\d*)\n([1-9]( [1-9])*)\n", sys.stdin.read()).groups()[:2]
        sys.exit(3 * (len(line.split()) != int(n)))
    """,
    "files/check.py": """
        import sys
        is_right = open(sys.argv[2]).read().split() == open(sys.argv[3]).read().split()
        print("ok" if is_right else "wrong answer", file=sys.stderr)
        sys.exit(not is_right)
    """,
    "solutions/main.py": "input()\nprint(sum(map(int, input().split())))",
    "solutions/single.py": "n = int(input())\nprint(sum(map(int, input().split())) * (n > 1))",
    "solutions/short.py": "input()\nprint(sum(map(int, input().split()[:100])))",
    "solutions/old.py": "print 1",
}


@pytest.fixture
def polygon(write, tmp_path):
    """A standard package: no generated test, no answer, and Windows line ends."""

    def write_package(*edits):
        manifest = MANIFEST
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            manifest = manifest.replace(old, new)
        for name, text in {**FILES, "problem.xml": manifest, "tests/01": ""}.items():
            write(f"total/{name}", text)
        (tmp_path / "total/tests/01").write_bytes(b"2\r\n3 4\r\n")
        return tmp_path / "total"

    return write_package


def test_the_manifest_names_the_judges_files(polygon):
    assert load_package(polygon()).judges_files == ()
    folder = polygon('input-file=""', 'input-file="a.in"', 'output-file=""', 'output-file="stdout"')
    assert load_package(folder).judges_files == (r"a\.in",)


def test_the_manifest_gives_limits_programs_and_roles(polygon):
    folder = polygon()
    loaded = load_package(folder)
    assert (loaded.limits.seconds, loaded.limits.megabytes) == (4.5, 512)
    assert (loaded.problem.name, loaded.problem.title) == ("total", "Total")
    assert loaded.problem.checker == f"testlib:{folder}/files/check.py"
    assert [path.name for path in loaded.problem.solvers] == ["main.py", "single.py"]
    assert loaded.problem.wrong == {folder / "solutions/short.py": "WA"}
    assert loaded.notices == ("old.py was skipped: it is in Python 2",)


@pytest.mark.slow
def test_a_zip_is_replayed_on_the_tests_that_its_commands_make(polygon, report, tmp_path):
    shutil.make_archive(tmp_path / "total-3$linux", "zip", polygon())
    shutil.rmtree(tmp_path / "total")
    found = report("replay", "total-3$linux.zip", "--as-filed", exit=0)
    verdicts = [[run["verdict"] for run in each["runs"]] for each in found["results"]]
    assert verdicts == [["AC", "AC"], ["AC", "WA"], ["AC", "AC"]]


@pytest.mark.slow
def test_fuzz_doubts_an_accepted_solution(polygon, report):
    polygon()
    main, single = report("fuzz", "total", "--count", 60, exit=3)["results"]
    assert (main["verdict"], single["suspected"], single["input"]) == ("AC", "WA", "1\n1\n")
    assert "main.py against single.py" in single["question"]


@pytest.mark.slow
def test_a_copy_lists_the_missing_test_and_is_then_as_filed(polygon, report, tmp_path):
    old = '<solution tag="accepted"><source path="solutions/single.py"'
    polygon(old, old.replace("accepted", "wrong-answer"), 'cmd="gen', 'group="all" cmd="gen')
    report("replay", "total", "--as-filed", exit=1)
    report("export", "total", "--format", "package", "--out", "more.zip", exit=0)
    report("replay", "more.zip", "--as-filed", exit=0)
    copy = load_package(tmp_path / "more.zip")
    assert copy.listed_tests[2].input.read_text().startswith("1\n")
    manifest = (copy.folder / "problem.xml").read_text("utf-8")
    assert f"<test-count>{len(copy.listed_tests)}<" in manifest
    assert 'description="fails single.py" group="all"' in manifest


def test_each_group_gives_the_validator_its_flags(polygon):
    folder = polygon('sample="true"', 'group="0"', 'cmd="gen 500"', 'cmd="gen 500" group="big"')
    (validator,) = load_package(folder).validators
    assert validator.arguments == ("--testset", "tests", "--group", "big")
    assert validator.alternatives == (("--testset", "tests", "--group", "0"),)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</problem>", "", "not valid XML"),
        ("4500", "soon", "time-limit in problem.xml must be"),
        ("files/val.py", "../val.py", "no file of the package"),
        ("tests/%02d<", "tests/one<", "must be like tests/%02d"),
        ("testset", "other", "no testset"),
    ],
)
def test_a_broken_manifest_is_refused_by_name(polygon, old, new, message):
    with pytest.raises(StressError, match=message):
        load_package(polygon(old, new))


@pytest.mark.slow
def test_the_checker_judges_what_the_interactor_wrote(polygon, report, write):
    relays = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\n"
    write("total/files/talk.py", relays + "open(sys.argv[2], 'w').write(input())")
    polygon("<assets>", '<assets><interactor><source path="files/talk.py"/></interactor>')
    found = report("replay", "total", "--as-filed", exit=0)
    assert [each["verdict"] for each in found["results"]] == ["AC", "WA", "AC"]
    assert found["results"][1]["dialogue"][0]["text"] == "500"


def test_tests_that_were_made_and_then_damaged_are_made_again(polygon, tmp_path):
    def answer():
        return prepare(load_package(folder), load_toolchain(tmp_path), Progress()).tests / "01.ans"

    folder = polygon("</tests>", '<test method="manual"/></tests>')
    answer().write_text("")
    assert answer().read_text() == "7\n"
    assert (
        "test 03"
        in prepare(load_package(folder), load_toolchain(tmp_path), Progress()).absent_tests
    )


def test_a_complete_group_has_its_points_and_what_it_depends_on(polygon):
    groups = """</tests><groups><group name="a" points-policy="complete-group"/>
        <group name="b" points-policy="complete-group"><dependencies><dependency group="a"/>
        </dependencies></group></groups>"""
    tests = 'sample="true"', 'group="a" points="30.0"', 'cmd="', 'group="b" points="70.0" cmd="'
    first, second = load_package(polygon(*tests, "</tests>", groups)).scores
    assert (first.points, first.tests, second.points, second.tests) == (
        30,
        {"01"},
        70,
        {"01", "02"},
    )
    assert not load_package(polygon(*tests)).scores
