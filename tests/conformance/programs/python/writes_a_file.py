# expect: AC
import os

os.mkdir("notes")
with open("notes/first", "x") as note:
    note.write("seen")
print(sum(map(int, input().split())))
