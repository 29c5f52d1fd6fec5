"""The two counts are consecutive Fibonacci numbers. O(T)."""

import sys


def main() -> None:
    _, *arguments = map(int, sys.stdin.read().split())
    answers = []
    zeros, ones = 1, 0
    for _ in range(max(arguments) + 1):
        answers.append(f"{zeros} {ones}")
        zeros, ones = ones, zeros + ones
    print("\n".join(answers[n] for n in arguments))


if __name__ == "__main__":
    main()
