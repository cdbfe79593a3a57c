"""What people touch: the pages, the editor, the figures, the HTTP routes and the command."""
