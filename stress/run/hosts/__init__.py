"""Code that runs in the processes around a solution.

The Python here starts for every cold run, and may run on PyPy 3.9. So it imports little, and
nothing from `stress`.
"""
