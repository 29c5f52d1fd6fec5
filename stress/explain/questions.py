"""The words of an UNSURE result: its one question, and what else would settle it."""

from stress.explain.text import listed, one_line
from stress.search import Doubt, Unknown

_EDIT_THE_DRAFT = (
    "Add --validator, or --statement if you gave none. Or write the draft out with `stress new` "
    "and correct it."
)
_CONFIRM_THE_FILE = "Read the problem file, and delete its first line if you agree with it."

#: For each, the question and the cure. A failure's question is worded so that "yes" confirms it.
_WORDS = {
    Unknown.RULE: (
        "Can a legal input break this rule, which every sample keeps: {all}?",
        _EDIT_THE_DRAFT,
    ),
    Unknown.LEGALITY: ("Is this input legal? It must fit {quoted}.", _EDIT_THE_DRAFT),
    Unknown.MODELS_BOTH: (
        "Is this input legal, and this output wrong? Only a model's problem file says so.",
        _CONFIRM_THE_FILE,
    ),
    Unknown.MODELS_INPUT: (
        "Is this input legal? Only a model's problem file says so.",
        _CONFIRM_THE_FILE,
    ),
    Unknown.MODELS_OUTPUT: (
        "Is this output wrong? Only a model's problem file says so.",
        _CONFIRM_THE_FILE,
    ),
    Unknown.OTHER_SOURCE: (
        "Is this input legal? It was saved from another generator or a draft, and nothing here "
        "can check it.",
        "Add --validator, or name the problem's description.",
    ),
    Unknown.DISPUTE: (
        "Does the statement allow this input? The accepted submissions disagree on it: {against}.",
        "If it does not, make the validator refuse it. If it does, correct the side that is wrong.",
    ),
    Unknown.SEVERAL_ANSWERS: (
        "Is this output wrong? It differs from the reference's, but the statement allows several "
        "answers: {quoted}",
        "Add --checker with a program that tells right outputs from wrong ones.",
    ),
    Unknown.OTHER_CHECKER: (
        "Is this output wrong? It differs from the saved answer, but that was saved with {all}.",
        "Add the same --checker.",
    ),
    Unknown.WHO_IS_RIGHT: (
        "Is this output wrong? These give different answers: {against}.",
        "Correct the side that is wrong. --ref names the program to believe.",
    ),
    Unknown.ANSWER_FAULT: (
        "Is this output wrong? The expected one may be, as the reference has a fault at {all}.",
        "Correct that line, or use another reference.",
    ),
    Unknown.LIMIT: (
        "What is the judge's limit? The solution breaks our default, but passes a higher one.",
        "Add --time-limit and --memory-limit.",
    ),
    Unknown.PYPY: (
        "Is it too slow on PyPy too? The package's limit is meant for that, and it ran on CPython.",
        "Install pypy3, or add the --time-limit that holds for CPython.",
    ),
    Unknown.NEAR_LIMIT: (
        "Is the judge as fast as this machine? The solution is so near the limit that one run "
        "fails and another passes.",
        "Make it use less time or memory, or add a higher --time-limit or --memory-limit.",
    ),
    Unknown.NOT_REPEATED: (
        "Does the solution depend on random numbers, the clock or an unset variable? It failed "
        "once on this input, and then passed every time.",
        "Add --cold, so that every run is in a fresh process.",
    ),
    Unknown.NOT_CONFIRMED: (
        "Is it too slow on a quiet machine too? One run broke the limit, and the time ended "
        "before a second.",
        "Run the saved case with `stress replay`, or give it more --time.",
    ),
    Unknown.ANSWERS: (
        "Are its outputs right? There were no answers to compare them with.",
        "Add --ref with a program that can answer these inputs. To judge only crashes and limits, "
        "add --checker none.",
    ),
    Unknown.SAVED_CASES: (
        "Does it pass the {all} saved cases that the time did not allow?",
        "Give it more --time, or run them with `stress replay`.",
    ),
    Unknown.DAMAGED_CASES: (
        "Does it pass the saved cases that are damaged, {quoted}?",
        "Restore their files, or delete them.",
    ),
    Unknown.OWN_TESTS: (
        "Does it pass all the package's tests? The time ended before {all} of them.",
        "Give it more --time, or run them with `stress replay`.",
    ),
    Unknown.PACKAGE: (
        "Does it pass the rest of the package too? {all}",
        "Make the package's tests with its own tools, or name the inputs with --cases or --gen.",
    ),
    Unknown.BOUNDS: (
        "Can the real inputs go beyond these guesses: {quoted}?",
        "Write the draft out with `stress new`, and correct its bounds.",
    ),
    Unknown.MORE_INPUTS: (
        "Does it pass other inputs too? Only {all} different ones were tried.",
        "Give it more --time, or make the inputs smaller or more varied.",
    ),
    Unknown.WHERE: (
        "Does it pass large, varied inputs? `where` refused every random one at {all}.",
        "Draw inputs that always keep the rule, with Custom, Stateful or a family.",
    ),
    Unknown.MAXIMUM: (
        "Does it pass at the maximum size? No such input was run.",
        "Give it more --time, or add --size to say which size you want.",
    ),
}
MOST_SUBJECTS, LONGEST_SUBJECT = 3, 200


def question(doubt: Doubt) -> str:
    subjects = [one_line(each)[:LONGEST_SUBJECT] for each in doubt.subjects]
    return _WORDS[doubt.unknown][0].format(
        all=", ".join(subjects),
        quoted=listed([f'"{each}"' for each in subjects], MOST_SUBJECTS),
        against=" against ".join(subjects),
    )


def cure(doubt: Doubt) -> str:
    reply = " You can also run this in a terminal, and reply there." if doubt.keys else ""
    return _WORDS[doubt.unknown][1] + reply
