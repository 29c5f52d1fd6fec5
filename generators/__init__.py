"""The input description and the families of each built-in problem."""
