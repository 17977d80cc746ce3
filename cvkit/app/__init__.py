"""From a file to a report folder: `Analysis`, and the command and the form that fill it in."""
