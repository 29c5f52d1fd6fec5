"""The side of `Interpreter` that runs in the user's Python, which may be PyPy 3.9.

It uses the standard library alone, and little of that, so that it starts quickly.
"""
