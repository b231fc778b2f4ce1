"""What draws on all of a learner’s data: the progress page, the export, transfer codes and deleting."""
