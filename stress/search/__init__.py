"""The commands that drive the flow: fuzz, shrink, replay and hunt."""
