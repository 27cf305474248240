"""Finds, shrinks and names what is wrong with a program. Nothing here runs one or touches a file."""
