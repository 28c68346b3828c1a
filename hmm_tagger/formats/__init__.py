"""Files in and out: containers hold records, readers give passages, and writers add results."""
