"""Contacts and impacts, with restitution and friction."""
