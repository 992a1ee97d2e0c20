"""What the pages and the API read from the store. All of it runs in a worker process."""
