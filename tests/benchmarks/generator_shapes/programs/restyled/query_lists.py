import random

q = random.randint(1, 30)
held, lines = [], []
while len(lines) < q:
    kind = random.choice("++-?")
    if kind == "+":
        held.append(random.randint(1, 20))
        lines.append(f"+ {held[-1]}")
    elif kind == "-" and held:
        lines.append(f"- {held.pop(random.randrange(len(held)))}")
    elif kind == "?":
        lines.append("?")
print(q, *lines, sep="\n")
