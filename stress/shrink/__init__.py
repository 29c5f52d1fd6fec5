"""Making a failing input simpler while it stays legal and keeps failing."""
