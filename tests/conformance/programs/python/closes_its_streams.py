# expect: AC
import os
import sys

print(sum(map(int, input().split())))
sys.stdin.close()
sys.stdout.close()
os.close(2)
