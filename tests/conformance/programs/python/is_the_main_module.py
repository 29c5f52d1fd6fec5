# expect: AC
import sys

if __name__ == "__main__" and len(sys.argv) == 1 and sys.modules[__name__].__file__ == __file__:
    print(sum(map(int, input().split())))
