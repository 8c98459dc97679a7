"""Reads a class list as the window does where the teacher changes nothing in its preview."""

from tutor.classroom.class_list import names_in, read_class_table


def read_class_list(path):
    return names_in(read_class_table(path))
