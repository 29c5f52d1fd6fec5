"""Make candidate tests, find what each one is worth, and choose the best of them."""
