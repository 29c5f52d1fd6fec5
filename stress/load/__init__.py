"""From the words on a command line to the problem that they stand for."""
