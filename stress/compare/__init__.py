"""Decide whether an output is right, given the input and the reference's answer."""

from stress.compare.builtin import escaped, first_difference
from stress.compare.checker import Checker, load_checker
from stress.compare.function import FunctionChecker, load_function
from stress.compare.own_imports import OwnImports
from stress.compare.spec import CheckerSpec, parse_checker, parse_interactor

__all__ = [
    "Checker",
    "CheckerSpec",
    "FunctionChecker",
    "OwnImports",
    "escaped",
    "first_difference",
    "load_checker",
    "load_function",
    "parse_checker",
    "parse_interactor",
]
PUBLIC_MODULES = ("builtin", "remarks", "testlib")
