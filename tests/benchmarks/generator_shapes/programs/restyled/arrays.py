import sys
from random import Random


def main():
    rng = Random(sys.argv[1])
    n = int(rng.random() * 30) + 1
    coins = [1, *sorted(rng.sample(range(2, 200), n - 1))]
    sys.stdout.write(f"{n} {rng.randrange(1, 300)}\n{' '.join(map(str, coins))}\n")


if __name__ == "__main__":
    main()
