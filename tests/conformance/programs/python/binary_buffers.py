# expect: AC
import sys

sys.stdout.buffer.write(b"%d" % sum(map(int, sys.stdin.buffer.read().split())))
