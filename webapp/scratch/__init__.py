"""Real PostgreSQL, Redis and S3 servers that last for one test run or benchmark."""
