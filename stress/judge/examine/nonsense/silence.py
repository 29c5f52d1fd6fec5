"""A solution that says nothing."""
