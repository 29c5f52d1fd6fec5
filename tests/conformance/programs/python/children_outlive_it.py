# expect: AC
import os
import time

for child in range(3):
    if os.fork() == 0:
        if child:
            os.setsid()
        time.sleep(30)
        os._exit(0)
print(sum(map(int, input().split())))
