"""Benchmarks of Cerium beside its peers."""
