"""The workbench, driven in a real Chromium."""
