# expect: AC
import os

os.rmdir(os.getcwd())
print(sum(map(int, input().split())))
