# expect: AC
import threading
import time


def solve():
    time.sleep(0.02)
    print(sum(map(int, input().split())))


threading.stack_size(1 << 28)
threading.Thread(target=solve).start()
