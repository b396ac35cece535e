"""The stores, the settings file, and importing and exporting."""
