"""Problems in the layouts of testcase.ac and Library Checker."""

import json

import pytest

from stress.errors import StressError
from stress.load import Amendments, resolve
from stress.run import load_toolchain

VALIDATOR = """#include "testlib.h"
int main() { int n; return !(scanf("%d", &n) == 1 && 1 <= n && n <= MOST); }"""
TESTCASE_AC = {
    "third_party/testlib/testlib.h": "#include <stdio.h>\n#define MOST 50\n",
    "testcase/boj/90002/metadata.yaml": "title: Twice\ntimeLimitMs: 1500\nmemoryLimitMb: 128\n",
    "testcase/boj/90002/validator.cpp": VALIDATOR,
    "testcase/boj/90002/generator_any.py": "import sys; print(int(sys.argv[1]) % 50 + 1)",
    "testcase/boj/90002/singlegen_most.py": "print(50)",
    "testcase/boj/90002/correct_sum.py": "n = int(input()); print(n + n)",
    "testcase/boj/90002/rejected_most.py": "print(min(2 * int(input()), 99))",
    "testcase/boj/90002/sample_1.in": "3\n",
    "testcase/boj/90002/sample_1.out": "6\n",
    "testcase/boj/90002/testcase_1.txt": "7\n",
    "testcase/boj/90002/testcase_2.in.txt": "8\n",
    "testcase/boj/90002/testcase_2.out.txt": "16\n",
    "testcase/boj/4179/metadata.yaml": "title: Hidden by the built-in problem\n",
    "testcase/koi/2090/1/high/2/metadata.yaml": "isSpecialJudge: true\ntimeLimitMs: 0\n",
}
LIBRARY_CHECKER = {
    "common/testlib.h": '#include <stdio.h>\n#include "params.h"\n',
    "common/random.h": "#include <stdio.h>\n#include <stdlib.h>\n",
    "math/twice/info.toml": """timelimit = 1.0
        tests = [{name = "example.in", number = 1}, {name = "high.cpp", number = 2}]
        solutions = [
            {name = "wa.py", expect = "WA"},
            {name = "most.cpp", expect = "WA"},
            {name = "slow.py", allow_tle = true},
            {name = "part.cpp", function = true},
        ]
        params = {MOST = 50}""",
    "math/twice/verifier.cpp": VALIDATOR,
    "math/twice/checker.cpp": """#include "testlib.h"
        int main(int, char **v) {
            int a = 0, b = 1;
            int read = fscanf(fopen(v[2], "r"), "%d", &a) + fscanf(fopen(v[3], "r"), "%d", &b);
            return read < 2 || a != b;
        }""",
    "math/twice/gen/example_00.in": "3\n",
    "math/twice/gen/high.cpp": """#include "random.h"\n#include "../params.h"
        int main(int, char **v) { printf("%lld\\n", MOST - atoll(v[1]) % 50); }""",
    "math/twice/sol/correct.cpp": """#include <stdio.h>
        int main() { int n; if (scanf("%d", &n)) printf("%d\\n", 2 * n); }""",
    "math/twice/sol/most.cpp": """#include "random.h"\n#include "../params.h"
        int main() { printf("%lld", MOST); }""",
    "math/twice/sol/wa.py": "print(min(2 * int(input()), 99))",
    "math/twice/sol/slow.py": "print(sum(2 for _ in range(int(input()))))",
}
PROBLEM = "clones/tc/testcase/boj/90002"


@pytest.fixture(autouse=True)
def clones(tmp_path, monkeypatch):
    for clone, files in (("tc", TESTCASE_AC), ("lc", LIBRARY_CHECKER)):
        for name, text in files.items():
            (path := tmp_path / "clones" / clone / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    (tmp_path / "stress.toml").write_text('archives = ["clones/tc", "clones/lc"]\n')
    monkeypatch.chdir(tmp_path)


def problem_of(word):
    return resolve(word, Amendments()).problem


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("boj-90002", "boj-90002"),
        ("90002", "boj-90002"),
        (PROBLEM, "boj-90002"),
        ("koi-2090-1-high-2", "koi-2090-1-high-2"),
        ("twice", "twice"),
        ("clones/lc/math/twice", "twice"),
        ("boj-4179", "fire"),
    ],
)
def test_a_name_or_a_folder_leads_to_its_problem(word, name):
    assert problem_of(word).name == name


@pytest.mark.parametrize("folder", ["clones/tc/testcase", "clones/tc/testcase/boj"])
def test_the_setting_may_name_a_folder_inside_the_clone(tmp_path, folder):
    (tmp_path / "stress.toml").write_text(f'archives = ["{folder}"]\n')
    assert problem_of("boj-90002").title == "Twice"


def test_the_users_own_problem_file_comes_before_an_archive(tmp_path):
    (tmp_path / "twice.py").write_text(
        "from stress import *\nPROBLEM = Problem(Format(Int('n', 1, 2)), title='Mine')"
    )
    assert problem_of("twice").title == "Mine"


@pytest.mark.parametrize(
    ("file", "text", "word", "message"),
    [
        ("stress.toml", "", "boj-90002", "clone testcase.ac"),
        ("stress.toml", 'archives = "clones/tc"', "boj-90002", "archives must be a list"),
        ("stress.toml", 'archives = ["gone"]', "boj-90002", r"gone \(no such folder\)"),
        (f"{PROBLEM}/metadata.yaml", "timeLimitMs: soon", "90002", "timeLimitMs .* not 'soon'"),
        ("clones/lc/math/twice/info.toml", "tests = []", "twice", "lacks 'timelimit'"),
        ("clones/lc/math/twice/info.toml", "timelimit =", "twice", "not as Library Checker"),
        (
            "clones/lc/math/twice/info.toml",
            'timelimit = 1\ntests = []\nchecker = "../a.cpp"',
            "twice",
            "a.cpp is no file of the problem",
        ),
    ],
)
def test_a_bad_setting_or_file_is_named(tmp_path, file, text, word, message):
    (tmp_path / file).write_text(text)
    with pytest.raises(StressError, match=message):
        problem_of(word)


def test_archives_under_a_heading_is_told_where_it_belongs(tmp_path):
    (tmp_path / "stress.toml").write_text('[cpp]\narchives = ["clones/tc"]\n')
    with pytest.raises(StressError, match="above every heading"):
        load_toolchain(tmp_path)


def test_what_the_metadata_leaves_open_is_not_taken_as_known():
    package = resolve("koi-2090-1-high-2", Amendments())
    assert package.is_time_guessed
    assert "isSpecialJudge" in package.several_answers


def test_a_link_out_of_the_problem_is_not_copied(tmp_path):
    (tmp_path / "private").write_text("9\n")
    (tmp_path / PROBLEM / "sample_2.in").symlink_to(tmp_path / "private")
    assert not list(resolve("90002", Amendments()).folder.rglob("sample_2*"))


@pytest.mark.needs("g++")
@pytest.mark.parametrize(("word", "tests"), [("boj-90002", 4), ("twice", 3)])
def test_its_solutions_do_as_filed_and_a_wrong_one_gets_the_least_input(cli, tmp_path, word, tests):
    before = sorted((tmp_path / "clones").rglob("*"))
    replayed = cli("replay", word, "--as-filed", "--json")
    assert replayed.returncode == 0, replayed.stderr
    assert json.loads(replayed.stdout)["cases"] == tests
    (tmp_path / "mine.py").write_text("n = int(input()); print(2 * n + (10 < n < 40))")
    (result,) = json.loads(cli("fuzz", word, "mine.py", "--count", 50, "--json").stdout)["results"]
    assert (result["verdict"], result["input"]) == ("WA", "11\n")
    assert sorted((tmp_path / "clones").rglob("*")) == before


@pytest.mark.needs("g++")
@pytest.mark.parametrize(
    ("printed", "verdict"), [("n + n, ' '", "AC"), ("n + n", "AC"), ("' ', n + n", "WA")]
)
def test_a_checker_of_testcase_ac_sees_no_trailing_white_space(cli, tmp_path, printed, verdict):
    (tmp_path / PROBLEM / "checker.cpp").write_text("""#include <stdio.h>
        int main(int, char **v) {
            FILE *output = fopen(v[2], "r"), *answer = fopen(v[3], "r");
            for (int c; (c = fgetc(output)) == fgetc(answer) && c != '\\n';) if (c < 0) return 0;
            return 1;
        }""")
    (tmp_path / "mine.py").write_text(f"n = int(input()); print({printed})")
    done = cli("fuzz", "boj-90002", "mine.py", "--count", 20, "--json")
    assert [each["verdict"] for each in json.loads(done.stdout)["results"]] == [verdict]


@pytest.mark.slow
@pytest.mark.needs("g++")
def test_the_small_generators_of_testcase_ac_do_not_prove_the_bounds(report, tmp_path):
    (home := tmp_path / "clones/tc/testcase/boj/90004").mkdir()
    (home / "validator.cpp").write_text("""#include <stdio.h>
        int main() {
            int n, a;
            if (scanf("%d", &n) != 1 || n < 1 || n > 1000) return 1;
            for (int i = 0; i < n; i++) if (scanf("%d", &a) != 1 || a != (i * i + n) % 97) return 1;
            return scanf("%d", &a) == 1;
        }""")
    (home / "generator.py").write_text(
        "import sys; print(n := int(sys.argv[1]) % 12 + 1)\n"
        "print(*((i * i + n) % 97 for i in range(n)))"
    )
    (home / "correct.py").write_text("print(input())")
    (tmp_path / "mine.py").write_text("print(min(int(input()), 500))")
    (result,) = report("fuzz", "boj-90004", "mine.py", "--count", 20, exit=3)["results"]
    assert "go beyond" in result["question"]


@pytest.mark.needs("g++")
def test_a_submission_that_is_named_in_the_clone_gets_its_headers(report):
    found = report("replay", "twice", "clones/lc/math/twice/sol/most.cpp", exit=1)
    assert found["results"][0]["verdict"] == "WA"


@pytest.mark.needs("g++")
def test_a_description_in_a_problem_that_is_named_is_confined(cli, tmp_path):
    marker = tmp_path / "marker"
    (tmp_path / PROBLEM / "description.py").write_text(
        "from stress import Format, Int, Problem\n"
        f"try: open({str(marker)!r}, 'w')\nexcept OSError: pass\n"
        "PROBLEM = Problem(Format(Int('n', 1, 50)))"
    )
    (work := tmp_path / "work").mkdir()
    (work / "stress.toml").write_text('archives = ["../clones/tc"]')
    (tmp_path / "stress.toml").unlink()
    (work / "mine.py").write_text("print(int(input()) * 3)")
    run = cli("fuzz", "boj-90002", "mine.py", "--count", 5, cwd=work)
    assert run.returncode == 1, run.stderr
    assert not marker.exists() or "Run only code that you trust" in run.stderr
