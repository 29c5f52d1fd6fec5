"""The oracle, solvers and known-wrong solutions of each built-in problem."""
