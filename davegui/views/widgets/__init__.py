"""The widgets that forms promote in Designer."""
