"""Speed, memory and endurance, each beside a baseline from the same run."""
