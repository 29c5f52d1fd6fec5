"""What the reference shows about a draft, before any search: its layout, and how to compare."""

import re
from contextlib import closing
from dataclasses import dataclass

from stress.compare import load_checker
from stress.describe import Format
from stress.errors import DescriptionError
from stress.generate import Recipe, draw
from stress.inputs.drafted import PADDING, DraftedSource
from stress.job import Job, Programs
from stress.run import generous_limits
from stress.verdict import Verdict

#: A layout is tried on so many inputs. A few may crash the reference by their values alone.
PROBES, SLACK = 12, 2
#: The statement gave none, so it is the loosest that judges commonly use.
SAMPLES_TOLERANCE = "float:1e-4"


@dataclass(frozen=True)
class Shown:
    """What the reference shows about a draft. Each part is empty if it changes nothing."""

    layouts: tuple[str, ...] = ()
    checker: str | None = None


def shown_by_reference(job: Job) -> Shown:
    draft, problem = job.assignment.draft, job.assignment.problem
    assert draft
    answers = "".join(sample.answer or "" for sample in draft.samples)
    may_be_looser = problem.checker == "tokens" and re.search(r"[A-Za-z.]", answers)
    with closing(Programs(job)) as programs, closing(_Consulted(programs)) as source:
        layouts = source.layouts_read() if len(draft.layouts) > 1 or draft.has_rivals else []
        is_as_drafted = layouts == [*draft.layouts][:1] and not draft.has_rivals
        checker = source.checker_for_samples() if may_be_looser else None
    return Shown(() if is_as_drafted else tuple(layouts), checker)


class _Consulted(DraftedSource):
    def layouts_read(self) -> list[str]:
        """Return those of the draft's layouts whose inputs the reference reads best, if any.

        Under a wrong layout some inputs are too short, so it crashes or reads past their end.
        """
        misread: dict[str, int] = {}
        for layout, build in self._draft.layouts.items() if self._reference else ():
            description = build()
            if (count := self._misreadings(description) if description else PROBES) is not None:
                misread[layout] = count
            elif not misread:
                return []  # It may be a brute force, which is slow on the right layout too.
            if not self._draft.has_rivals and len(misread) == 1 and sum(misread.values()) <= SLACK:
                break
        least = min(misread.values(), default=0)
        most = least + SLACK * bool(least)
        return [each for each in misread if misread[each] <= most and least <= PROBES // 2]

    def checker_for_samples(self) -> str | None:
        """Name a looser comparison, if only under it the reference gives the samples' answers."""
        if self._reference is None:
            return None
        answers = {each.input.encode(): each.answer for each in self._draft.samples}
        pairs = [
            (run.stdout, answer.encode())
            for text, run in self._sample_runs
            if (answer := answers[text]) and not run.failure
        ]
        for name in ("tokens", "any-case", SAMPLES_TOLERANCE):
            check = load_checker(name, self._programs.job.toolchain).check
            if not any(check(b"", *pair) for pair in pairs):
                return None if name == "tokens" else name
        return None

    def _misreadings(self, description: Format) -> int | None:
        """Return None if the reference hangs."""
        assert self._reference
        runner, count = self._programs.runner(self._reference), 0
        limits = generous_limits(self._small_seconds)
        is_fair = not any(self._reads_on(*run) for run in self._sample_runs)
        for seed in range(PROBES):
            try:
                text = description.write(draw(description, Recipe(seed))).encode()
            except DescriptionError:
                continue
            runs = runner.run_many([text, *[text + PADDING] * is_fair], limits, True)
            if runs[-1].failure is Verdict.TLE:
                return None
            count += bool(runs[-1].failure) or runs[0].stdout != runs[-1].stdout
        return count
