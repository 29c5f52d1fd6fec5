import pytest

FUNCTION = ("--interactor", "function.py:interact")


def test_fuzz_shrinks_the_hidden_data_and_shows_the_dialogue(cli, report, tmp_path):
    words = ("--gen", "gen.py", "--interactor", "kattis:kattis.py", "up_to_60.py")
    (result,) = report("fuzz", *words, "--html", "page.html", exit=1)["results"]
    assert (result["verdict"], result["input"], result["detail"]) == ("WA", "61\n", "not that one")
    assert result["dialogue"][-1]["text"] == "! 60"
    assert "went wrong at turn 7" in (tmp_path / "page.html").read_text()
    replayed = cli("replay", *words)
    assert replayed.returncode == 1
    assert "7 solution    ! 60" in replayed.stdout


def test_a_pass_needs_no_reference(report):
    found = report("fuzz", "--gen", "gen.py", *FUNCTION, "right.py", "--count", 20, exit=0)
    assert "reference" not in str(found["notices"]) + str(found["results"][0]["warnings"])


def test_shrink_needs_only_the_input(report, write):
    write("big.in", "99\n")
    found = report("shrink", *FUNCTION, "up_to_60.py", "--input", "big.in", exit=1)
    assert found["results"][0]["dialogue"][-1]["text"] == "! 60"


@pytest.mark.slow
def test_an_interactor_that_only_fills_its_output_file_needs_a_reference(report, write):
    write("copies.py", "import sys\nopen(sys.argv[2], 'w').write(input())")
    write("sol.py", "print(1)")
    words = ("--gen", "gen.py", "--interactor", "testlib:copies.py", "sol.py", "--count", 10)
    assert "add --ref or --checker" in report("fuzz", *words, exit=2)["error"]
    write("ref.py", "print(2)")
    assert report("fuzz", *words, "--ref", "ref.py", exit=1)["results"][0]["verdict"] == "WA"


@pytest.mark.slow
def test_an_input_that_fails_the_reference_too_is_no_counterexample(cli, write):
    write("gen.py", "print(101)")
    done = cli("fuzz", "--gen", "gen.py", *FUNCTION, "--ref", "right.py", "up_to_60.py")
    assert done.returncode == 2
    assert "right.py gets WA from the interactor" in done.stderr


@pytest.mark.slow
@pytest.mark.needs("g++")
def test_the_built_in_problems_solutions_earn_their_verdicts(report, bundled):
    folder = bundled / "rotated_shelf"
    solutions = [*sorted(folder.glob("solver.*")), *sorted(folder.glob("wrong/*.*"))]
    results = report("fuzz", "rotated-shelf", *solutions, "--count", 1000, exit=1)["results"]
    assert [each["verdict"] for each in results] == ["AC", "AC", "WA", "WA", "WA", "TLE"]
    assert [each["input"] for each in results[3:]] == ["2 0\n1 2\n", "1 0\n1\n", "1 0\n1\n"]


@pytest.mark.slow
def test_a_draft_leaves_out_hidden_data_that_fails_the_reference(report, write, tmp_path):
    write("samples/1.in", "37\n")
    write("samples/2.in", "150\n")
    write("same.py", (tmp_path / "right.py").read_text() + "# a copy")
    report(
        "fuzz",
        "--samples",
        "samples",
        *FUNCTION,
        "--ref",
        "right.py",
        "same.py",
        "--count",
        60,
        exit=3,
    )
