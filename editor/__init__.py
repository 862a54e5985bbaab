"""The editor: document, file formats, tools, view and window."""
