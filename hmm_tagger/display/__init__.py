"""Tables, drawings and pages, in which whatever a user wrote stays text."""
