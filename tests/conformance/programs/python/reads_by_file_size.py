# expect: AC
import os

text = os.read(0, os.fstat(0).st_size)
os.write(1, b"%d" % sum(map(int, text.split())))
