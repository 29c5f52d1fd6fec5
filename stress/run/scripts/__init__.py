"""The trusted programs around a solution: its generator, reference and validators."""

from stress.run.scripts.generator import Generator
from stress.run.scripts.recording import Choices, Draw, Recording
from stress.run.scripts.reference import Reference
from stress.run.scripts.validator import Validator

__all__ = ["Choices", "Draw", "Generator", "Recording", "Reference", "Validator"]
