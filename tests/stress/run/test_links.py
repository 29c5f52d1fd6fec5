"""A link leads where the compiler or the interpreter would go, and a launcher is passed by."""

import pytest

from stress.limits import Limits
from stress.run import build, load_toolchain, run_cold
from stress.run.platform.windows.venvs import past_the_launcher


@pytest.fixture
def printed(tmp_path):
    return lambda path: run_cold(build(path, load_toolchain(tmp_path)), b"", Limits(10)).stdout


@pytest.mark.needs("gcc")
def test_a_header_above_a_linked_folder_is_built_again_once_it_changes(write, tmp_path, printed):
    write("real/a/sol.c", '#include <stdio.h>\n#include "../lib/v.h"\nint main() { puts(V); }')
    (tmp_path / "link").symlink_to(tmp_path / "real/a")
    for value in ("old", "new"):
        write("real/lib/v.h", f'#define V "{value}"')
        assert printed(tmp_path / "link/sol.c").split() == [value.encode()]


def test_dots_after_a_link_name_the_file_that_a_shell_would_open(write, tmp_path, printed):
    write("real/a/unused.py", "")
    write("real/sol.py", "print('meant')")
    write("sol.py", "print('another')")
    (tmp_path / "link").symlink_to(tmp_path / "real/a")
    assert printed(tmp_path / "link/../sol.py") == b"meant\n"


def test_a_linked_script_imports_the_modules_beside_its_target(write, tmp_path, printed):
    write("real/helper.py", "WORD = 'meant'")
    write("helper.py", "WORD = 'another'")
    (tmp_path / "sol.py").symlink_to(write("real/sol.py", "import helper; print(helper.WORD)"))
    assert printed(tmp_path / "sol.py") == b"meant\n"


def test_the_launcher_of_a_windows_venv_is_replaced_by_its_interpreter(write):
    real, launcher = write("Python/python.exe", ""), write("venv/Scripts/python.exe", "")
    write("venv/pyvenv.cfg", f"home = {real.parent}\r\nversion = 3.12.1\r\n")
    assert past_the_launcher([str(launcher), "-B"], {"A": "1"}) == (
        [str(real), "-B"],
        {"A": "1", "__PYVENV_LAUNCHER__": str(launcher)},
    )
    assert past_the_launcher([str(real)], None) == ([str(real)], None)
