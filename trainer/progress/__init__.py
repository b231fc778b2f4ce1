"""What each learner has done, and the page that shows it."""
