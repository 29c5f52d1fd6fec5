"""The generic families: pure functions from a seeded `Random` and a size to a bare shape.

They know nothing of fields. Each module has a registry from an option's name to its function,
and each function is valid at every size from 1 up.
"""
