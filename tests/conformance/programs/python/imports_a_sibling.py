# expect: AC
from helpers.adding import add_line

print(add_line())
