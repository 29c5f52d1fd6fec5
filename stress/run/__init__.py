"""Build a program once, then run it on many inputs under a judge's limits."""

from stress.run import sandbox, visible
from stress.run.adapt import (
    Example,
    MissingModule,
    adapt,
    build_anywhere,
    lacks_module,
    with_modules,
)
from stress.run.adapt.generators import under_own_name
from stress.run.adaptation import Adaptation
from stress.run.build import build, missing_tool, rebuilt
from stress.run.build.compiling import CompileError, SettingsRefused, run_tool
from stress.run.build.entries import cached, key_of
from stress.run.build.sources import read_sources, with_companions
from stress.run.build.sources.java import STRICT_JUDGE
from stress.run.enclosure import call_enclosed, must_enclose
from stress.run.languages import Language, Toolchain, load_toolchain
from stress.run.literals import constants_in, numbers_in, words_in
from stress.run.outcome import KATTIS_ACCEPTS, KATTIS_REJECTS, Outcome
from stress.run.overflow import (
    Arithmetic,
    Fault,
    faults_in,
    watched_build,
    watched_c_build,
    with_arithmetic,
)
from stress.run.pair import Pair, can_pair
from stress.run.platform.alarms import Overdue, deadline, guarded, ticking
from stress.run.platform.current import Channel, Child, can_fork
from stress.run.platform.processes import die_with_parent, has_busy_descendant
from stress.run.platform.stop_signals import treat_stop_signals_as_ctrl_c
from stress.run.platform.system import visible_cores
from stress.run.program import Program, table_of
from stress.run.runner import Runner, run_cold
from stress.run.server import Request
from stress.run.settings import archive_folders, settings_files, settings_places
from stress.run.speaker import RunLost, Speaker, Ticks, listen
from stress.run.stacks import printing_stacks, stacks_in
from stress.run.survey import Tool, survey
from stress.run.tracing import Tracer, Traces, tracer_for
from stress.run.trusted.backwards import BackwardsValidator, Order, backwards_source
from stress.run.trusted.blame import blame, generous_limits
from stress.run.trusted.generator import Generator, seed_blob, seeded, with_seed
from stress.run.trusted.recording import Choices, Draw, Recording
from stress.run.trusted.reference import LARGE_INPUT_BYTES, Reference
from stress.run.trusted.validator import Validator
from stress.run.variation import Variation
from stress.run.watch import TICK_SECONDS

__all__ = [
    "KATTIS_ACCEPTS",
    "KATTIS_REJECTS",
    "LARGE_INPUT_BYTES",
    "STRICT_JUDGE",
    "TICK_SECONDS",
    "Adaptation",
    "Arithmetic",
    "BackwardsValidator",
    "Channel",
    "Child",
    "Choices",
    "CompileError",
    "Draw",
    "Example",
    "Fault",
    "Generator",
    "Language",
    "MissingModule",
    "Order",
    "Outcome",
    "Overdue",
    "Pair",
    "Program",
    "Recording",
    "Reference",
    "Request",
    "RunLost",
    "Runner",
    "SettingsRefused",
    "Speaker",
    "Ticks",
    "Tool",
    "Toolchain",
    "Tracer",
    "Traces",
    "Validator",
    "Variation",
    "adapt",
    "archive_folders",
    "backwards_source",
    "blame",
    "build",
    "build_anywhere",
    "cached",
    "call_enclosed",
    "can_fork",
    "can_pair",
    "constants_in",
    "deadline",
    "die_with_parent",
    "faults_in",
    "generous_limits",
    "guarded",
    "has_busy_descendant",
    "key_of",
    "lacks_module",
    "listen",
    "load_toolchain",
    "missing_tool",
    "must_enclose",
    "numbers_in",
    "printing_stacks",
    "read_sources",
    "rebuilt",
    "run_cold",
    "run_tool",
    "sandbox",
    "seed_blob",
    "seeded",
    "settings_files",
    "settings_places",
    "stacks_in",
    "survey",
    "table_of",
    "ticking",
    "tracer_for",
    "treat_stop_signals_as_ctrl_c",
    "under_own_name",
    "visible",
    "visible_cores",
    "watched_build",
    "watched_c_build",
    "with_arithmetic",
    "with_companions",
    "with_modules",
    "with_seed",
    "words_in",
]
