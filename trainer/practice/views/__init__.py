"""The pages of each way to practise."""
