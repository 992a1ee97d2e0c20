"""A generated class: working bots that were made independently, and disguised copies of them."""
