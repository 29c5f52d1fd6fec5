import pytest

from stress.errors import StressError
from stress.run import load_toolchain


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return tmp_path / "home"


def test_files_merge_key_by_key_up_to_the_home_folder(home, write):
    write("stress.toml", "[cpp]\ntime_extra = 9")
    write("config/stress/stress.toml", "[cpp]\nstd = 'c++11'\nflags = '-DMINE'")
    write("home/stress.toml", "[cpp]\nstd = 'c++14'\ninclude = ['library']")
    near = write("home/round/a/stress.toml", "[cpp]\nstd = 'c++20'")
    cpp = load_toolchain(near.parent).languages[0]
    assert (cpp.std, cpp.flags, cpp.time_extra) == ("c++20", ("-DMINE",), 0)
    assert cpp.include == (str(home / "library"),)


def test_a_file_that_others_may_write_is_used_confined_or_not_at_all(write, tmp_path):
    write("stress.toml", "[cpp]\nstd = 'c++11'").chmod(0o666)
    cpp = load_toolchain(tmp_path, sandbox=None).languages[0]
    assert (cpp.std, cpp.sandbox) == ("c++11", True)
    with pytest.raises(StressError, match="may write to it"):
        load_toolchain(tmp_path, sandbox=False)


def test_only_the_users_own_settings_widen_the_sandbox(home, write):
    wide = "[c]\nvisible = ['/{0}']\nwritable = ['/{0}']\ninherit = ['{0}']\nflags = '-L/lib/{0}'"
    write("config/stress/stress.toml", wide.format("own"))
    found = write("home/a/stress.toml", wide.format("found"))
    c = load_toolchain(found.parent, ["c.visible=/typed"]).languages[1]
    assert c.visible == ("/own", "/lib/own", "/typed")
    assert (c.writable, c.inherit, c.flags) == (("/own",), ("own",), ("-L/lib/found",))


@pytest.mark.slow
def test_doctor_shows_what_is_in_effect(write, report):
    file = write("stress.toml", "[rust]\ncommand = 'nosuch'")
    found = report("doctor", exit=0)
    tools = {tool["purpose"]: tool for tool in found["tools"]}
    assert found["settings"][-1] == str(file)
    assert (tools["rust"]["path"], tools["rust"]["settings"]) == ("", {"command": "nosuch"})
    assert tools["python"]["version"].startswith("3.")
    assert {tool["trial"] for tool in tools.values() if tool["path"]} == {"ok", ""}
    assert found["sandbox"]["shortcoming"] == ""


@pytest.mark.slow
@pytest.mark.needs("g++")
@pytest.mark.parametrize(
    ("line", "std"),
    [("consteval int f() { return 0; }", "gnu++20"), ("void f() throw(int);", "gnu++14")],
)
def test_another_standard_is_tried_unless_one_is_set(write, sums, report, line, std):
    adds = 'int n, s = 0; scanf("%d", &n); while (scanf("%d", &n) == 1) s += n; printf("%d", s);'
    write("a.cpp", f"#include <cstdio>\n{line}\nint main() {{ {adds} }}")
    fuzz = ("fuzz", "total.py", "a.cpp", "--count", 10, "--no-sanitize")
    (warning,) = report(*fuzz, exit=0)["results"][0]["warnings"]
    assert warning.startswith(f"It builds as {std}")
    assert report(*fuzz, "--set", "cpp.std=gnu++17", exit=1)["results"][0]["verdict"] == "CE"
