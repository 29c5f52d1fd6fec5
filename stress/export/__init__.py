"""Choose the tests that fail every wrong solution, measure them, and write them for a judge."""
