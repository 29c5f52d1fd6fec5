import pytest

from stress.errors import StressError
from stress.load.package.opening import load_package
from stress.load.package.requirements import matches
from stress.verdict import Verdict

NEW = "problem_format_version: 2025-09\nlimits: {time_limit: 5}"
LISTING = "submissions/submissions.yaml"


def test_replay_as_filed_passes_although_a_wrong_submission_fails(package, cli):
    package(NEW)
    run = cli("replay", "double", "--as-filed")
    assert (run.returncode, run.stdout.splitlines()[-1]) == (0, "2 of 2 got the expected verdict")


def test_replay_as_filed_fails_on_a_wrong_submission_that_passes(package, report):
    package(NEW, {"submissions/wrong_answer/b.py": "print(2 * int(input()), 'Twice')"})
    right, wrong = report("replay", "double", "--as-filed", exit=1)["results"]
    assert (right["as_filed"], wrong["as_filed"]) == (True, False)
    assert wrong["not_as_filed"] == "b.py is filed as WA, but gets AC."


def test_replay_as_filed_keeps_to_the_groups_of_the_listing(package, report):
    package(NEW, {LISTING: "'*/b.py': {secret/big: {permitted: [AC]}}"})
    wrong = "double/submissions/wrong_answer/b.py"
    (result,) = report("replay", "double", wrong, "--as-filed", exit=1)["results"]
    assert (
        result["not_as_filed"] == "b.py is filed as AC in secret/big, but gets WA on secret/big/1."
    )


def test_replay_as_filed_refuses_a_solution_that_is_not_filed(package, cli, write):
    package(NEW)
    run = cli("replay", "double", write("mine.py", ""), "--as-filed")
    assert run.returncode == 2
    assert "has no expected verdict" in run.stderr


@pytest.mark.parametrize(("settings", "is_kept"), [(NEW, False), ("", True)])
def test_only_a_legacy_wrong_answer_may_also_crash(package, settings, is_kept):
    folder = package(settings)
    (requirement,) = load_package(folder).filed[folder / "submissions/wrong_answer/b.py"]
    assert (requirement.breach({"1": Verdict.WA, "2": Verdict.RE}) is None) == is_kept


def test_the_listing_gives_roles_to_new_folders_and_puts_the_model_first(package):
    listing = """
        accepted/z.py: {model_solution: true, authors: Someone}
        slow: {permitted: [AC, TLE], required: [TLE]}
        maybe: {permitted: [AC, TLE]}
        wrong_answer: {use_for_time_limit: false, message: no}
    """
    names = ("accepted/z.py", "slow/s.py", "maybe/m.py")
    loaded = load_package(
        package(NEW, {LISTING: listing, **{f"submissions/{n}": "" for n in names}})
    )
    assert [path.name for path in loaded.problem.solvers] == ["z.py", "a.py"]
    wrong = {path.name: verdict for path, verdict in loaded.problem.wrong.items()}
    assert wrong == {"b.py": "WA", "s.py": "TLE"}
    assert "m.py" in [path.name for path in loaded.filed]
    assert [path.name for path in loaded.timed] == ["z.py", "a.py"]
    assert loaded.notices == ("These keys of submissions.yaml are not used: message.",)


@pytest.mark.parametrize(
    ("listing", "message"),
    [
        ("accepted: {permitted: [OK]}", "OK in submissions.yaml is none of"),
        ("accepted: {permited: [AC]}", "unknown key permited"),
        ("accepted: [AC]", "must hold keys"),
    ],
)
def test_a_slip_in_the_listing_is_named(package, listing, message):
    with pytest.raises(StressError, match=message):
        load_package(package(NEW, {LISTING: listing}))


@pytest.mark.parametrize(
    ("glob", "is_match"),
    [("secret", True), ("secret/*-{a,b}", True), ("*/1-b", True), ("sec", False), ("*-b", False)],
)
def test_a_glob_matches_within_names_and_takes_in_folders(glob, is_match):
    assert matches(glob, "secret/1-b") == is_match


def test_a_submission_is_never_run_in_another_way_than_it_is_filed(package):
    listing = "accepted: {language: python3}\nwrong_answer/b.py: {language: python2}"
    loaded = load_package(package(NEW, {LISTING: listing}))
    assert [path.name for path in loaded.filed] == ["a.py"]
    assert loaded.notices == ("b.py was skipped: submissions.yaml sets its language.",)
