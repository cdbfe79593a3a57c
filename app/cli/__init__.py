"""The `parseloom` command."""
