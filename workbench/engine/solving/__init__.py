"""Answering a rule: enumeration, chains, rolling, sampling, sweeps, odds, traces and provenance."""
