"""What the view of Any grid asks for, and edits on its board."""
