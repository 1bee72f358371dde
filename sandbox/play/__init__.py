"""Playing a scene in fixed ticks: commands, the timeline, challenges, set-up and replay files."""
