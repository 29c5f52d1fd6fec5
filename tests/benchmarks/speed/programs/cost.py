"""Usage: OUTPUT COMMAND... Prints the command's seconds and peak megabytes.

A process inherits its parent's peak memory, so the parent is this small script.
"""

import os
import sys
import time

output, *command = sys.argv[1:]
to_file = (os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
started = time.perf_counter()
child = os.posix_spawn(command[0], command, os.environ, file_actions=[to_file])
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - started, usage.ru_maxrss / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
