"""Reports for people and for programs: the terminal, JSON and a self-contained page."""
