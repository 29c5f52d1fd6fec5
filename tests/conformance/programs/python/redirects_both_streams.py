# expect: AC
import sys

sys.stdin = open("입력.txt", encoding="utf-8")  # noqa: SIM115  # rejected
sys.stdout = open("result.txt", "w")  # noqa: SIM115  # rejected
print(sum(map(int, input().split())))
