import random
import string

letters = string.ascii_lowercase[: random.choice([2, 3, 26])]
text = "".join(random.choices(letters, k=random.randrange(1, 31)))
pattern = "".join(random.choices(letters, k=random.randint(1, min(len(text), 6))))
print(len(text), len(pattern))
print(text)
print(pattern)
