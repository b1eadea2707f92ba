//! Exam practice: generated problems, questions, marking and progress.
