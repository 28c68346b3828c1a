"""What every layer uses: tables, buffers, hashes, pieces and workers."""
