"""One module for each pass. Each draws any rectangle of the canvas, with the same pixels."""
