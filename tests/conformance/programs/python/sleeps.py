# expect: TLE
import time

time.sleep(30)
