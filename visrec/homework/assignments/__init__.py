"""The steps of each assignment, solved by the classic methods and in the usual wrong ways."""
