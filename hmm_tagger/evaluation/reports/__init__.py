"""Results made readable: as text for a terminal, and as self-contained pages and charts."""
