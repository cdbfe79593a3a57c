"""Runs: snapshots, the training loop, evaluation, the worker and stored models."""
