"""The command line: arguments, files, child processes and progress bars."""
