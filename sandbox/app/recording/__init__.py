"""Keeping what was played: videos, screenshots, clips, set-ups and replays."""
