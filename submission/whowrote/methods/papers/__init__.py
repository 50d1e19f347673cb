"""The two published methods that whowrote implements. docs/papers.md compares them with their papers."""
