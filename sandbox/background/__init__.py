"""Work that goes on beside the caller. Every thread and every process of ours is started here."""
