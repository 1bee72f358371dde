"""Pictures of runs and sweeps that stand by themselves."""
