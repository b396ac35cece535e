"""The coach in the window: hints, the verdict on a loss, and playing on as practice."""
