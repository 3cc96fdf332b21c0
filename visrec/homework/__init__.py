"""Homework that checks itself: compare one step of a student's with the classic method."""

from visrec.homework.checker import ASSIGNMENTS, Verdict, check, data, questions

__all__ = ["ASSIGNMENTS", "Verdict", "check", "data", "questions"]
