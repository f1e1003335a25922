"""The sentences that both interfaces say."""
