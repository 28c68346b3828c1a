cpdef str text_of(cell)
