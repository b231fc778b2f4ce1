"""The builder's views."""
