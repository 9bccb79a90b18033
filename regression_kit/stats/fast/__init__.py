"""What makes the definitions quicker, or sees them through hard cases. Tests hold it to them."""
