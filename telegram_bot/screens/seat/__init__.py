"""What one player reads: in their private chat, or in the answer to their press."""
