"""What draws on all of a learner’s data: the table’s book, export and import, transfer codes and deleting."""
