"""From polling or the webhook to the handlers, a batch in each commit."""
