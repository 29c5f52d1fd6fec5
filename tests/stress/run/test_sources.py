import pytest

from stress.limits import Limits
from stress.run import Runner, build, load_toolchain, run_cold
from stress.run.sources import c, java, javascript, python

REOPEN = 'freopen("in.txt", "r", stdin);'


def rejected_lines(rejections):
    return [int(why.split()[1].rstrip(":")) for why in rejections]


@pytest.mark.parametrize(
    ("mend", "text", "lines"),
    [
        (c.mend, f"#ifdef ONLINE_JUDGE\n#else\n{REOPEN}\n#endif\n{REOPEN}", [5]),
        (c.mend, f"#define LOCAL\n#ifdef LOCAL\n{REOPEN}\n#endif", [3]),
        (c.mend, f"#if 0\n#if 1\n{REOPEN}\n#endif\n#elif !defined(X)\n{REOPEN}\n#endif", [6]),
        (c.mend, f"char quote = '\"'; int n = 1'000; {REOPEN}", [1]),
        (c.mend, 'void f(string s) {\nfreopen((s + ".in").c_str(),\n"r", stdin); }', [2]),
        (c.mend, 'if (!freopen("in.txt", "r", stdin)) return 1;', [1]),
        (c.mend, 'ifstream cin("input.txt"); cin >> n;', [1]),
        (java.mend, 'class Main { { System.setIn(\nnew FileInputStream(\nf + ".txt")); } }', [2]),
        (java.mend, 'try { System.setIn(new FileInputStream("a")); } catch (E e) {}', []),
        (java.mend, "public class A {}\nclass Main { static void main(String[] a) {} }", [1]),
        (python.mend, "from sys import stdin\nstdin = open(\n    '불.txt',\n)\n", [2]),
        (python.mend, "'불'; input = open('input.txt', 'rb').readline\ninput()", [1]),
        (python.mend, "if __name__ == '__main__':\n    sys.stdin = open('a')", [2]),
        (python.mend, "try:\n    sys.stdin = open('a')\nexcept OSError:\n    pass", []),
        (python.mend, "file = open('input.txt')\nsys.stdin = file\ninput()", [1]),
        (java.mend, 'File f = new File("in.txt"); if (f.exists()) System.setIn(open(f));', []),
        (javascript.mend, "// x\nconst text = fs.readFileSync('./input.txt');", [2]),
    ],
)
def test_a_habit_is_mended_in_place_and_named_only_if_the_judge_would_meet_it(mend, text, lines):
    mended = mend(text)
    assert mended.text != text
    assert mended.text.count("\n") == text.count("\n")
    assert rejected_lines(mended.rejections) == lines


@pytest.mark.parametrize(
    ("mend", "text"),
    [
        (c.mend, 'freopen(argv[1], "r", stdin); freopen(NULL, "rb", stdin);'),
        (c.mend, 'freopen("/dev/stdin", "r", stdin); freopen("log.txt", "w", stderr);'),
        (c.mend, 'ofstream log("out.txt"); cout << 1;'),
        (java.mend, "class Main { { System.setOut(new PrintStream(System.out, false)); } }"),
        (java.mend, 'class Main { String s = "package x; class Y {"; /* package z; */ }'),
        (python.mend, "sys.stdin = open(0)\nsys.stdout = open(os.devnull, 'w')"),
        (python.mend, "sys.stdin = open(sys.argv[1])"),
        (python.mend, "open('out.txt', 'w').write('log')\nprint(1)"),
        (python.mend, "input = sys.stdin.readline\nopen('/words/data.txt')\ninput()"),
        (python.mend, "sys.stdin = open('unclosed"),
        (javascript.mend, "readFileSync(process.platform === 'linux' ? 0 : 'input.txt')"),
    ],
)
def test_what_is_no_local_redirect_is_left_alone(mend, text):
    assert (mend(text).text, mend(text).rejections) == (text, ())


def test_a_main_method_in_a_nested_class_is_found():
    text = "package a.b;\nclass Outer { static class Inner { static void main(String... x) {} } }"
    assert java.mend(text).main_class == "a.b.Outer$Inner"


@pytest.mark.slow
@pytest.mark.needs("javac")
@pytest.mark.parametrize(
    ("problem", "lines"), [("fire", [4]), ("baby-shark", [7, 20]), ("baek-chaewon", [])]
)
def test_a_published_solution_runs_untouched(problem, lines, shared, tmp_path):
    program = build(shared / "published" / f"{problem}.java", load_toolchain(tmp_path))
    assert rejected_lines(program.rejections) == lines
    case = min((shared / "cases" / problem).glob("*.in"), key=lambda path: path.stat().st_size)
    with Runner(program) as runner:
        outcomes = runner.run_many([case.read_bytes()] * 2, Limits(10))
        assert runner.is_warm
    outcomes.append(run_cold(program, case.read_bytes(), Limits(10)))
    answer = case.with_suffix(".ans").read_bytes().split()
    assert [outcome.stdout.split() for outcome in outcomes] == [answer] * 3
