"""Compares Speedlab's times with other programs'. docs/performance.md has the method."""
