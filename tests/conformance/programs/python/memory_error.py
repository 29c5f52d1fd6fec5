# expect: MLE
kept = [0] * 10**12
