"""Sources of inputs. A new kind is a subclass of Source, and a line in `source_of`."""

from stress.inputs.case import LARGE_BYTES, SMALL_BYTES, Answer, Author, Case, Legality
from stress.inputs.commands import CommandSource
from stress.inputs.constraints import description_within
from stress.inputs.consulting import Shown, shown_by_reference
from stress.inputs.described import DescribedSource, case_of, values_of
from stress.inputs.drafted import DraftedSource
from stress.inputs.fingerprints import version_of
from stress.inputs.generated import EXAMPLE_SEEDS, GeneratedSource
from stress.inputs.packaged import PackagedSource
from stress.inputs.sampling import first_inputs, in_time
from stress.inputs.source import Source
from stress.inputs.validated import ValidatedSource, can_draw, drawing_validator
from stress.job import Programs

__all__ = [
    "EXAMPLE_SEEDS",
    "LARGE_BYTES",
    "SMALL_BYTES",
    "Answer",
    "Author",
    "Case",
    "Legality",
    "Shown",
    "Source",
    "can_draw",
    "case_of",
    "description_within",
    "drawing_validator",
    "first_inputs",
    "in_time",
    "shown_by_reference",
    "source_of",
    "values_of",
    "version_of",
]


def source_of(programs: Programs) -> Source:
    assignment = programs.job.assignment
    if assignment.draft is not None:
        return DraftedSource(programs)
    if assignment.generator is not None:
        return GeneratedSource(programs, assignment.generator)
    if assignment.problem.input is not None:
        return DescribedSource(programs)
    if assignment.known_inputs is not None and assignment.validators:
        return PackagedSource(programs)
    if assignment.generators:
        return CommandSource(programs)
    if validator := drawing_validator(assignment):
        return ValidatedSource(programs, validator)
    return Source(programs)
