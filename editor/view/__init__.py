"""The document as the renderer sees it."""
