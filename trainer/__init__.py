"""The trainer: drills, the course, and what each learner has done."""
