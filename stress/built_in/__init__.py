"""The parent of `generators/` and `reference/`, as users give those names to their own files too.

A wheel holds the two folders here. In a checkout they lie beside `stress/`. They must have no
`__init__.py`, or an editable install would make them hide a user's folder of the same name.
"""

from pathlib import Path

if not Path(__file__).with_name("reference").is_dir():
    __path__.append(str(Path(__file__).parents[2]))
