"""The no-code form, which `cvkit.course.form()` shows."""
