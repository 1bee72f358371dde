"""Headless runs, sweeps and optimising. It returns arrays and draws nothing."""
