"""The form, made from the mechanics' schemas."""
