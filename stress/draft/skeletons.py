"""The start of a checker or an interactor, with the fields named, for the user to fill in."""

from collections.abc import Sequence

from stress.draft.statement.remarks import Remarks


def skeleton(remarks: Remarks, fields: Sequence[str]) -> tuple[str, list[str]]:
    """Return the argument of `Problem` that names the function, and its lines, if one is needed."""
    if remarks.is_interactive:
        return "interactor=interact", [
            f"def interact({', '.join(['solution', *fields])}):",
            '    """INPUT is the hidden data. Return True, or why the solution is wrong."""',
            "    # Talk with solution.send(...), solution.read_int() and solution.queries(...).",
            '    raise NotImplementedError("fill in the function interact")',
        ]
    if remarks.several_answers:
        return "checker=check", [
            "def check(input, output, answer):",
            '    """Several answers are right. Return True, or why this output is not one."""',
            "    values = INPUT.parse(input)",
            *(f'    {name} = values["{name}"]' for name in fields),
            '    raise NotImplementedError("fill in the function check")',
        ]
    return "", []
