"""The other programs are examined before a solution is blamed, and before it is passed."""
