# expect: MLE
kept = [b"1" * (size << 10) for size in range(1000, 2000)]
