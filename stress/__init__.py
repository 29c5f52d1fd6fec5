"""Stress testing and test generation for competitive programming."""
