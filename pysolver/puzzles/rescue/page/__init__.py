"""What the view of Rescue Mission asks for, and edits on its board."""
