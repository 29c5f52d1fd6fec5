"""A search skips a repeated input, so the secret is only the last 20 bits of this."""

import random
import sys

random.seed(sys.argv[1])
print(random.getrandbits(30))
