"""What the skills are built with. No file here asks a question of its own."""
