"""What the pages of both apps are made with."""
