"""What the view of RPG Extreme asks for."""
