"""The sentences that every face says."""
