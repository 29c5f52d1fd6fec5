"""The `oj` command without its update check, for which it has no option."""

from onlinejudge_command import main, update_checking

update_checking.run = lambda: True
main.main()
