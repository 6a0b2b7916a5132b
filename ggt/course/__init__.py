"""The lessons' parts: exercises, the exam, the contents, and what a host needs at the table."""

from ggt.shown import on_first_use

__all__, __getattr__, __dir__ = on_first_use(
    __name__,
    {
        "tonight": "teach what_happened",
        "contents_screen": "contents doors",
        "exam_screen": "exam",
        "lesson_screens": "arrange guess pick",
    },
)
