"""What people ask a table to do, and who may ask it."""
