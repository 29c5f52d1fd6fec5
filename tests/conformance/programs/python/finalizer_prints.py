# expect: AC
class Late:
    def __del__(self):
        print(total)


total = sum(map(int, input().split()))
late = Late()
