"""The rules and the one engine. Nothing here knows of settings, storage or Qt."""
