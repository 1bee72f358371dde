"""Everything that draws. Only the Skia back end imports Skia, and nothing here imports pygame."""
