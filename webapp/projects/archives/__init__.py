"""A whole project as one zip file, which another installation imports. docs/projects.md describes it."""
