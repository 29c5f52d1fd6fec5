# expect: OLE
import sys

while True:
    sys.stderr.write("1" * 100_000)
