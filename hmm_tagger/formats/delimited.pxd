cpdef list plain_cells(str line, str delimiter)
