"""Start the server without importing `stress`, a name that a file of the user's may need."""

import os
import sys

folder = sys.path[0] = os.path.dirname(__file__)
for name in ("_stress_run.scripts", "_stress_run"):
    folder = os.path.dirname(folder)
    sys.modules[name] = type(sys)(name)
    sys.modules[name].__path__ = [folder]

__import__("_stress_run.scripts.child.serve", fromlist=["serve"]).serve()
